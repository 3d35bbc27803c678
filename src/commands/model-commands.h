/* What the user can do to the parts of a model. Each is one step of the history, unless it is part of a step
 * that has begun. */
#pragma once

#include "collision/scene/model-edit.h"
#include "src/document/document.h"

/* NULL if @actor can be moved and removed; else a translated sentence on why not. */
char *cs_edit_explain_placement (const CsScene *model, guint actor);

/* The part that is selected as a whole, if it can be moved and removed; else CS_NO_INDEX. */
guint cs_edit_get_movable_part (CsDocument *document);

/* Where @actor is in its own submodel, as its line says. */
CsTransform cs_edit_get_placement (const CsScene *model, guint actor);

/* Goes on with @edited, which is an edited copy of the editor's scene. */
void cs_edit_use_model (CsDocument *document, CsScene *edited, const char *label);

/* Goes on from @model, which is the editor's scene or was so when the step began, with @lines, an array of
 * CsLineEdit, carried out. */
void cs_edit_change_lines (CsDocument *document, CsScene *model, const GArray *lines, const char *label);

/* Likewise, with @actor after @motion. That is in the space of the actor's submodel. */
void cs_edit_move_part (CsDocument *document, CsScene *model, guint actor, const CsTransform *motion,
                        const char *label);
