/* Finding parts by words. */
#pragma once

#include "importers/catalog/catalog.h"

/* The text that queries are matched against: name and description, folded, with "2 x 4" also as "2x4". */
char *cs_search_text (const CsPart *part);

/* Splits what was typed into folded words. A size such as "2 x 4" stays together as one. */
GStrv cs_search_words (const char *query);

/* Whether @text contains every word. */
gboolean cs_search_matches (const char *text, const char *const *words);
