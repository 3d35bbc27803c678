#include "collision/scene/format-options.h"

#include <string.h>

GStrv
cs_format_options_list (CsFormatOptions options)
{
  return g_strsplit (cs_format_options_to_string (options), " ", -1);
}

gboolean
cs_format_options_has (CsFormatOptions options, const char *name)
{
  g_auto (GStrv) names = options.names != NULL ? cs_format_options_list (options) : NULL;

  return names != NULL && g_strv_contains ((const char *const *) names, name);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

CsFormatOptions
cs_format_options_with (CsFormatOptions options, const char *name, gboolean on)
{
  g_auto (GStrv) before = cs_format_options_list (options);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *joined = NULL;

  for (char *const *other = before; *other != NULL; other++) {
    if (on ? strncmp (*other, name, strcspn (name, ":") + 1) != 0 : !g_str_equal (*other, name))
      g_ptr_array_add (names, *other);
  }
  if (on)
    g_ptr_array_add (names, (gpointer) name);
  g_ptr_array_sort (names, compare_names);
  joined = names->len > 0 ? g_strjoinv (" ", (GStrv) names->pdata) : NULL;
  return (CsFormatOptions){ g_intern_string (joined) };
}

char *
cs_format_option_with_value (const char *name, const char *value)
{
  g_autofree char *escaped = g_uri_escape_string (value, NULL, FALSE);

  return g_strconcat (name, ":", escaped, NULL);
}

char *
cs_format_options_dup_value (CsFormatOptions options, const char *name)
{
  g_auto (GStrv) names = cs_format_options_list (options);

  for (char *const *other = names; *other != NULL; other++) {
    if (g_str_has_prefix (*other, name) && (*other)[strlen (name)] == ':')
      return g_uri_unescape_string (*other + strlen (name) + 1, NULL);
  }
  return NULL;
}

/* @a with every name of @b switched on or off. */
static CsFormatOptions
switch_all (CsFormatOptions a, CsFormatOptions b, gboolean on)
{
  g_auto (GStrv) names = cs_format_options_list (b);

  for (char *const *name = names; *name != NULL; name++)
    a = cs_format_options_with (a, *name, on);
  return a;
}

CsFormatOptions
cs_format_options_union (CsFormatOptions a, CsFormatOptions b)
{
  return switch_all (a, b, TRUE);
}

CsFormatOptions
cs_format_options_without (CsFormatOptions a, CsFormatOptions b)
{
  return switch_all (a, b, FALSE);
}
