/* Generating boxes for the rendered mesh of a level's actor, or of a trackside object. */
#pragma once

#include "src/commands/edit.h"

gboolean cs_edit_can_fit_mesh (CsDocument *document);

/* Generates in the background, and gives the boxes to the subject in place of its shapes, as one step of the
 * history. It counts as cancelled if another actor is selected by then. */
void cs_edit_fit_mesh_async (CsDocument *document, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
gboolean cs_edit_fit_mesh_finish (CsDocument *document, GAsyncResult *result, GError **error);
