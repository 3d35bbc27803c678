/* What the user can do to the selected shapes of a document. Each is one step of its history. */
#pragma once

#include "src/commands/edit.h"

/* Adds a box to the subject, and selects it. */
void cs_edit_add_shape (CsDocument *document);
void cs_edit_duplicate_shapes (CsDocument *document);
void cs_edit_delete_shapes (CsDocument *document);

/* Across the plane through the actor's origin that is at right angles to @axis. */
void cs_edit_mirror_shapes (CsDocument *document, int axis);

/* Converting and replacing need exactly one selected shape. Replacing takes over what @shape owns. */
void cs_edit_convert_shape (CsDocument *document, CsShapeType type);
void cs_edit_replace_shape (CsDocument *document, CsShape shape, const char *label);

void cs_edit_set_switches (CsDocument *document, gboolean enabled, gboolean trigger);

/* Carries out any repair but CS_REPAIR_GENERATE, which the user previews first. */
void cs_edit_repair (CsDocument *document, CsElement culprit, CsRepair repair);

/* Gives the subject the boxes of @generated in place of its own. */
void cs_edit_use_generated (CsDocument *document, const CsColliderDesc *generated);
