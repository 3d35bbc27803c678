/* Comparing file names, and changing their extensions. */
#include "importers/io/text.h"

#include <string.h>

char *
cs_text_fold_name (CsText name)
{
  char *folded = g_malloc (name.len + 1);
  gboolean ascii = TRUE;

  for (gsize i = 0; i < name.len; i++) {
    char c = name.data[i];

    ascii &= (guchar) c < 0x80;
    folded[i] = (char) (c == '\\' ? '/' : c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c);
  }
  folded[name.len] = '\0';

  if (!ascii) {
    g_autofree char *valid = cs_text_to_utf8 ((CsText){ folded, name.len });
    g_autofree char *lower = g_utf8_casefold (valid, -1);

    g_free (folded);
    folded = g_utf8_normalize (lower, -1, G_NORMALIZE_NFC);
  }
  return folded;
}

gboolean
cs_name_has_suffix (const char *name, const char *suffix)
{
  gsize len = strlen (name), suffix_len = strlen (suffix);

  return len >= suffix_len && g_ascii_strcasecmp (name + len - suffix_len, suffix) == 0;
}

char *
cs_name_with_suffix (const char *path, const char *suffix)
{
  g_autofree char *name = g_path_get_basename (path);
  char *dot =
    cs_name_has_suffix (name, ".scn.ron") ? name + strlen (name) - strlen (".scn.ron") : strrchr (name, '.');

  if (dot != NULL)
    *dot = '\0';
  return g_strconcat (name, suffix, NULL);
}

gboolean
cs_name_is_zip (const char *name)
{
  return cs_name_has_suffix (name, ".zip") || cs_name_has_suffix (name, ".csl");
}
