/* The basic changes to a document's actors, on which the commands build. Each is one step of the history,
 * unless it is part of a step that has begun. An actor is known by its index in the scene that is shown. */
#pragma once

#include "src/document/document.h"

/* NULL if the collider of the actor at @index can be changed, and else a translated sentence on why not. */
const char *cs_edit_explain_lock (CsDocument *document, guint index);

/* A copy of the actor's collider to change and then set; a new one if it has none. */
CsColliderDesc *cs_edit_copy_collider (CsDocument *document, guint index);

/* For a part, every placement of it gets @desc. For an entity it may be NULL. */
void cs_edit_set_collider (CsDocument *document, guint index, CsColliderDesc *desc);

/* Only the entities of a level have poses and bodies to set. */
void cs_edit_set_poses (CsDocument *document, const guint *actors, const CsPose *poses, guint count);
void cs_edit_set_body (CsDocument *document, guint actor, CsBodyDesc body);

/* Takes over @level: a copy of the scene with other actors, names or bodies. The step is called @label. */
void cs_edit_set_level (CsDocument *document, CsScene *level, const char *label);

/* Adds the diagnostics of the shapes with invalid sizes that saving would write. */
void cs_edit_list_invalid (CsDocument *document, CsDiagnostics *diagnostics);
