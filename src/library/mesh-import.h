/* Importing a mesh as a part, on a worker. */
#pragma once

#include "importers/conversion/mesh-part.h"
#include "src/jobs/job.h"
#include "src/paint/drawable.h"

/* Counted by reference. */
typedef struct {
  CsMeshPart *part;
  CsDrawable preview;
  CsDrawable brick; /* The sample's 1 x 1, for scale */
} CsMeshImport;

CsMeshImport *cs_mesh_import_ref (CsMeshImport *import);
void cs_mesh_import_unref (CsMeshImport *import);

/* g_task_propagate_pointer() has a new CsMeshImport. */
void cs_mesh_import_read_async (GListStore *jobs, const char *mesh, CsMeshReading reading,
                                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* g_task_propagate_pointer() has a copy of @path. Unless it @replaces, a file that is there gives
 * G_IO_ERROR_EXISTS. */
void cs_mesh_import_write_async (GListStore *jobs, CsMeshImport *import, const char *path, gboolean replaces,
                                 GAsyncReadyCallback callback, gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMeshImport, cs_mesh_import_unref)
