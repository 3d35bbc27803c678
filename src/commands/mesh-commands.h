/* Changes to the sources of the selected static mesh. Each is one step of the history. */
#pragma once

#include "src/commands/edit.h"

/* Reads the file in the background, and adds it. It counts as cancelled if another shape is selected by then.
 */
void cs_edit_add_mesh_source_async (CsDocument *document, const char *path, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data);
gboolean cs_edit_add_mesh_source_finish (CsDocument *document, GAsyncResult *result, GError **error);

void cs_edit_remove_mesh_source (CsDocument *document, guint index);
