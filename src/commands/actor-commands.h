/* What the user can do to the selected actors of a level. Each is one step of its history. */
#pragma once

#include "src/commands/edit.h"

/* The indices, as guint, of the selected actors that have no selected ancestor. The others move with them. */
GArray *cs_edit_list_top_actors (CsDocument *document);

/* A static box at @position, which is then selected. */
void cs_edit_add_actor (CsDocument *document, CsVec3 position);

/* Duplicating and deleting include the descendants of the selected actors. */
void cs_edit_duplicate_actors (CsDocument *document);
void cs_edit_delete_actors (CsDocument *document);

void cs_edit_rename_actor (CsDocument *document, const char *name);

/* NULL if the selected actors can be dropped, and else a translated sentence on what is lacking. */
char *cs_edit_explain_drop (CsDocument *document);

/* Returns how many of the selected actors have nothing below, and so stay where they are. */
guint cs_edit_drop (CsDocument *document);
