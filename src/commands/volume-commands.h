/* What the user can do to the collision volumes of an object. Each is one step of its history. */
#pragma once

#include "src/commands/edit.h"

/* Adds a volume for each box of the collider or scene at @path, or for NULL, the convex hull of the meshes.
 * It works in the background, and counts as cancelled if something else is open by then. */
void cs_edit_add_volumes_async (CsDocument *document, const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
gboolean cs_edit_add_volumes_finish (CsDocument *document, GAsyncResult *result, GError **error);

/* Adds a plane to the selected volume, and selects it. */
void cs_edit_add_plane (CsDocument *document);

/* Deleting and setting act on the selected plane, so there must be one. */
void cs_edit_delete_plane (CsDocument *document);
void cs_edit_set_plane (CsDocument *document, CsPlane plane, int surface);
