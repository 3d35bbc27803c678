/* Searching parts by the words of their names and descriptions. */
#pragma once

#include "importers/catalog/catalog.h"

/* A new string that queries are matched against: the part's name and description, case-folded, with "2 x 4"
 * joined to "2x4". */
char *cs_search_text (const CsPart *part);

/* Splits what was typed into case-folded words. A size such as "2 x 4" stays together as one. */
GStrv cs_search_words (const char *query);

/* Whether @text contains every word, but none of those that follow a minus sign. */
gboolean cs_search_matches (const char *text, const char *const *words);
