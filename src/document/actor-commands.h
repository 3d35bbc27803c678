/* What the user can do to the selected actors of a level. Each is one step of its history. */
#pragma once

#include "src/document/editing.h"

/* The indices of those that have no selected ancestor. The others move with them. */
GArray *cs_document_list_top_actors (CsDocument *document);

/* A static box at @position, which is then selected. */
void cs_document_add_actor (CsDocument *document, CsVec3 position);

/* Both take the descendants along. */
void cs_document_duplicate_actors (CsDocument *document);
void cs_document_delete_actors (CsDocument *document);

void cs_document_rename_actor (CsDocument *document, const char *name);

/* NULL if the selected actors can be dropped, and else a translated sentence on what is lacking. */
char *cs_document_explain_drop (CsDocument *document);

/* Returns how many of them have nothing below, and so stay where they are. */
guint cs_document_drop (CsDocument *document);
