#include "importers/syntax/error.h"

#include "importers/io/limits.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void
cs_syntax_error_expected (CsText text, const char *place, const char *expected, guint *line, GError **error)
{
  CsText rest = { place, (gsize) (text.data + text.len - place) };
  g_autofree char *found = cs_text_excerpt (cs_text_take_field (&rest));
  guint column;

  cs_text_locate (text, place, line, &column);
  if (place == text.data + text.len)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("Expected %s on line %u, column %u, but the file ends"), expected, *line, column);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("Expected %s on line %u, column %u, but found “%s”"), expected, *line, column, found);
}

void
cs_syntax_error_too_large (CsText text, const char *place, guint depth, guint *line, GError **error)
{
  guint column;

  cs_text_locate (text, place, line, &column);
  if (depth > CS_MAX_SYNTAX_DEPTH)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("On line %u, column %u, values are nested more than %u deep, which is the limit"), *line,
                 column, CS_MAX_SYNTAX_DEPTH);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("By line %u, column %u, there are more than %u values, which is the limit"), *line,
                 column, CS_MAX_SYNTAX_VALUES);
}

gboolean
cs_syntax_check_for_zeros (CsText text, guint *line, GError **error)
{
  const char *zero = memchr (text.data, '\0', text.len);

  if (zero != NULL)
    cs_syntax_error_expected (text, zero, _ ("text without zero bytes"), line, error);
  return zero == NULL;
}
