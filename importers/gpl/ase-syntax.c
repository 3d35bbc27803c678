#include "importers/gpl/ase-syntax.h"

#include "importers/io/limits.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

CsAseScanner
cs_ase_scanner_begin (CsText text)
{
  return (CsAseScanner){ .at = text.data, .end = text.data + text.len, .line = 1 };
}

void
cs_ase_scanner_clear (CsAseScanner *scanner)
{
  g_clear_error (&scanner->error);
}

void
cs_ase_scanner_fail (CsAseScanner *scanner, guint line, const char *format, ...)
{
  va_list args;

  if (scanner->error != NULL)
    return;
  va_start (args, format);
  scanner->error = g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, args);
  va_end (args);
  scanner->error_line = line;
}

/* Takes the text up to the next keyword or brace. A backslash is no escape, and a string ends with its
 * line. */
static CsText
take_arguments (CsAseScanner *scanner)
{
  const char *start = scanner->at;
  gboolean is_quoted = FALSE;

  for (; scanner->at < scanner->end; scanner->at++) {
    char c = *scanner->at;
    gboolean ends_line = cs_text_ends_line (scanner->at, scanner->end);

    if (!is_quoted && (c == '*' || c == '{' || c == '}'))
      break;
    is_quoted = !ends_line && is_quoted != (c == '"');
    scanner->line += ends_line;
  }
  return cs_text_trim ((CsText){ start, (gsize) (scanner->at - start) });
}

static void
read_item (CsAseScanner *scanner, CsAseItem *item)
{
  const char *start = ++scanner->at;

  while (scanner->at < scanner->end && (g_ascii_isalnum (*scanner->at) || *scanner->at == '_'))
    scanner->at++;
  item->keyword = (CsText){ start, (gsize) (scanner->at - start) };
  item->line = scanner->line;
  item->arguments = take_arguments (scanner);
  item->has_block = scanner->at < scanner->end && *scanner->at == '{';
  scanner->at += item->has_block;
  scanner->depth += (guint) item->has_block;
  if (scanner->depth <= CS_MAX_SYNTAX_DEPTH)
    return;
  g_set_error (&scanner->error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
               _ ("Blocks are nested more than %u deep, which is the limit"), CS_MAX_SYNTAX_DEPTH);
  scanner->error_line = item->line;
}

gboolean
cs_ase_scanner_next (CsAseScanner *scanner, CsAseItem *item)
{
  if (scanner->error != NULL)
    return FALSE;

  /* Text that belongs to no keyword is a comment. */
  take_arguments (scanner);
  if (scanner->at == scanner->end) {
    if (scanner->depth > 0)
      cs_ase_scanner_fail (scanner, scanner->line, _ ("The file is cut off: it ends inside a block"));
    return FALSE;
  }
  if (*scanner->at == '*') {
    read_item (scanner, item);
    return scanner->error == NULL;
  }
  if (*scanner->at == '{' || scanner->depth == 0)
    cs_ase_scanner_fail (scanner, scanner->line, _ ("Expected a keyword, but found “%c”"), *scanner->at);
  else
    scanner->depth--;
  scanner->at++;
  return FALSE;
}

void
cs_ase_scanner_skip (CsAseScanner *scanner, const CsAseItem *item)
{
  guint depth = scanner->depth;
  CsAseItem inner;

  while (item->has_block && scanner->depth >= depth && scanner->error == NULL)
    cs_ase_scanner_next (scanner, &inner);
}

gboolean
cs_ase_item_starts (const CsAseItem *item, const char *prefix)
{
  return item->keyword.len >= strlen (prefix) &&
         g_ascii_strncasecmp (item->keyword.data, prefix, strlen (prefix)) == 0;
}

gboolean
cs_ase_item_is (const CsAseItem *item, const char *keyword)
{
  return item->keyword.len == strlen (keyword) && cs_ase_item_starts (item, keyword);
}

static void
refuse_argument (CsAseScanner *scanner, const CsAseItem *item, CsText field, const char *expected)
{
  g_autofree char *keyword = cs_text_excerpt (item->keyword);
  g_autofree char *found = cs_text_excerpt (field);

  if (field.len > 0)
    cs_ase_scanner_fail (scanner, item->line, _ ("Expected %s after *%s, but found “%s”"), expected, keyword,
                         found);
  else
    cs_ase_scanner_fail (scanner, item->line, _ ("Expected %s after *%s, but it has too few"), expected,
                         keyword);
}

/* A colon ends a field too: "12:", "A:3". */
static CsText
take_field (CsAseItem *item)
{
  CsText *rest = &item->arguments, field;

  do {
    gsize length = 0;

    *rest = cs_text_trim (*rest);
    while (length < rest->len && rest->data[length] != ':' && !g_ascii_isspace (rest->data[length]))
      length++;
    field = (CsText){ rest->data, length };
    length += length < rest->len;
    *rest = (CsText){ rest->data + length, rest->len - length };
  } while (field.len == 1 && g_ascii_isalpha (*field.data) && rest->data[-1] == ':');
  return field;
}

gint64
cs_ase_take_integer (CsAseScanner *scanner, CsAseItem *item)
{
  CsText field = take_field (item), rest = field;
  gint64 value = 0;

  if (!cs_text_take_integer (&rest, &value))
    refuse_argument (scanner, item, field, _ ("a whole number"));
  return value;
}

void
cs_ase_take_floats (CsAseScanner *scanner, CsAseItem *item, float *values, guint count)
{
  for (guint i = 0; i < count; i++) {
    CsText field = take_field (item), rest = field;

    if (cs_text_take_floats (&rest, &values[i], 1) != 1 || !isfinite (values[i])) {
      values[i] = 0;
      refuse_argument (scanner, item, field, _ ("a finite number"));
    }
  }
}

char *
cs_ase_item_dup_string (const CsAseItem *item)
{
  CsText text = item->arguments;
  const char *end = text.len > 1 && *text.data == '"' ? memchr (text.data + 1, '"', text.len - 1) : NULL;

  return cs_text_to_utf8 (end != NULL ? (CsText){ text.data + 1, (gsize) (end - text.data - 1) } : text);
}
