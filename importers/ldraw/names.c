#include "importers/ldraw/names.h"

#include <string.h>

static const char *
skip (const char *text, const char *prefix)
{
  return g_str_has_prefix (text, prefix) ? text + strlen (prefix) : text;
}

const char *
cs_ldraw_strip_folder (const char *key)
{
  const char *inside = skip (skip (key, "ldraw/"), "unofficial/");

  return g_str_has_prefix (inside, "parts/") || g_str_has_prefix (inside, "p/") ? strchr (inside, '/') + 1
                                                                                : key;
}

char *
cs_ldraw_plain_name (const char *key)
{
  const char *name = cs_ldraw_strip_folder (key);

  return g_str_has_suffix (name, "tex.dat")
           ? g_strdup_printf ("%.*s.dat", (int) (strlen (name) - strlen ("tex.dat")), name)
           : g_strdup (name);
}

gsize
cs_ldraw_measure_number (const char *key)
{
  gsize prefix = g_ascii_isalpha (key[0]) ? 1 : 0, n_digits = strspn (key + prefix, "0123456789");

  return n_digits > 0 ? prefix + n_digits : 0;
}
