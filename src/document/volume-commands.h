/* What the user can do to the collision volumes of an object. Each is one step of its history. */
#pragma once

#include "src/document/editing.h"

/* The selected volume, if there is exactly one. */
const CsShape *cs_document_get_volume (CsDocument *document);

/* These two work in the background, and add to the volumes that there are. If one fails, so does the
 * document. The second gives a volume for each box of the collider or scene at @path. */
void cs_document_add_hull (CsDocument *document);
void cs_document_add_boxes_of (CsDocument *document, const char *path);

/* Adds a plane to the selected volume, and selects it. */
void cs_document_add_plane (CsDocument *document);

/* These are for the selected plane. */
void cs_document_delete_plane (CsDocument *document);
void cs_document_set_plane (CsDocument *document, CsPlane plane, int surface);
