/* Works out, on a worker, the files that put a part into Studio's CustomParts. */
#pragma once

#include "src/document/save.h"

/* The result is a CsSave that is yet to be run. It has @part as it is now, with any unsaved edits. */
void cs_install_prepare_async (GListStore *jobs, CsLibraryIndex *index, const CsActor *part,
                               const char *folder, GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer user_data);
CsSave *cs_install_prepare_finish (GAsyncResult *result, GError **error);
