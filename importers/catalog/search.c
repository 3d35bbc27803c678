#include "importers/catalog/search.h"

#include "importers/io/text.h"

#include <string.h>

/* Appends @text with single spaces, and none around an x between two numbers. */
static void
append_joined (GString *out, const char *text)
{
  for (const char *p = text; *p != '\0'; p++) {
    const char *next = p + strspn (p, " \t");
    gboolean after_digit = out->len > 0 && g_ascii_isdigit (out->str[out->len - 1]);

    if (after_digit && *next == 'x' && g_ascii_isdigit (next[1 + strspn (next + 1, " \t")])) {
      g_string_append_c (out, 'x');
      p = next + strspn (next + 1, " \t");
    } else if (next > p) {
      g_string_append_c (out, ' ');
      p = next - 1;
    } else {
      g_string_append_c (out, *p);
    }
  }
}

char *
cs_search_text (const CsPart *part)
{
  g_autofree char *both = g_strconcat (part->name, " ", part->description, NULL);
  g_autofree char *folded = cs_text_fold_string (both);
  GString *text = g_string_sized_new (strlen (folded));

  /* Joining only removes spaces, so every single word is still there to be found. */
  append_joined (text, folded);
  return g_string_free (text, FALSE);
}

GStrv
cs_search_words (const char *query)
{
  g_autofree char *folded = cs_text_fold_name (cs_text_trim (cs_text_from_string (query)));
  g_autoptr (GString) joined = g_string_new (NULL);

  append_joined (joined, folded);
  return g_strsplit (joined->str, " ", -1);
}

gboolean
cs_search_matches (const char *text, const char *const *words)
{
  for (; *words != NULL; words++) {
    gboolean is_excluded = (*words)[0] == '-' && (*words)[1] != '\0';

    if ((strstr (text, *words + is_excluded) != NULL) == is_excluded)
      return FALSE;
  }
  return TRUE;
}
