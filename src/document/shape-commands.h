/* What the user can do to the selected shapes of a document. Each is one step of its history. */
#pragma once

#include "src/document/editing.h"

/* The indices of the subject's selected shapes. An actor of a level that has only one need not select it. */
GArray *cs_document_list_shapes (CsDocument *document);

/* Adds a box to the subject, and selects it. */
void cs_document_add_shape (CsDocument *document);
void cs_document_duplicate_shapes (CsDocument *document);
void cs_document_delete_shapes (CsDocument *document);

/* Across the plane through the actor's origin that is at right angles to @axis. */
void cs_document_mirror_shapes (CsDocument *document, int axis);

/* These two are for a single shape. The second takes over what @shape owns. */
void cs_document_convert_shape (CsDocument *document, CsShapeType type);
void cs_document_replace_shape (CsDocument *document, CsShape shape, const char *label);

void cs_document_set_switches (CsDocument *document, gboolean enabled, gboolean trigger);

/* Any repair but generating, which the user previews first. */
void cs_document_repair (CsDocument *document, CsElement culprit, CsRepair repair);

/* Gives the subject the boxes of @generated in place of its own. */
void cs_document_use_generated (CsDocument *document, const CsColliderDesc *generated);
