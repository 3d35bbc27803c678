#include "src/library/mesh-import.h"

#include "importers/formats.h"
#include "importers/io/file.h"
#include "importers/library/library-list.h"
#include "src/library/part-preview.h"

#include <glib/gi18n-lib.h>

typedef struct {
  char *path;
  CsMeshReading reading;
  gboolean replaces;
  CsMeshImport *import;
  GError *error;
} Request;

CsMeshImport *
cs_mesh_import_ref (CsMeshImport *import)
{
  return g_atomic_rc_box_acquire (import);
}

static void
clear_import (gpointer data)
{
  CsMeshImport *import = data;

  g_clear_pointer (&import->part, cs_mesh_part_free);
  cs_drawable_clear (&import->preview);
  cs_drawable_clear (&import->brick);
}

void
cs_mesh_import_unref (CsMeshImport *import)
{
  g_atomic_rc_box_release_full (import, clear_import);
}

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  g_free (request->path);
  g_clear_pointer (&request->import, cs_mesh_import_unref);
  g_clear_error (&request->error);
}

static void
run_read (gpointer data, CsWork work)
{
  Request *request = data;
  CsMeshImport *import = request->import = g_atomic_rc_box_new0 (CsMeshImport);
  g_autoptr (CsLibraryIndex) sample = cs_library_index_new ();
  g_autofree char *name = g_strdup_printf ("%u %u", request->reading.unit, request->reading.up);
  g_autoptr (CsScene) scene = NULL, brick = NULL;

  import->part = cs_mesh_part_new (request->path, request->reading, work.progress, &request->error);
  if (import->part == NULL)
    return;

  /* Each reading has a name of its own, so that a view frames it anew. */
  scene = cs_part_scene_new (
    &(CsActor){ .name = name, .mesh = import->part->mesh, .connectors = import->part->connectors }, NULL);
  cs_library_index_fall_back_on_sample (sample);
  brick = cs_import_part (
    (CsImport){ .index = sample, .detail = CS_DETAIL_FULL, .work = work, .fill_connectors = TRUE }, "3005",
    &request->error);
  if (brick != NULL && cs_drawable_init (&import->preview, scene, work))
    cs_drawable_init (&import->brick, brick, work);
}

static void
finish_read (gpointer task, CsJob *job, gpointer data)
{
  Request *request = data;

  if (cs_job_return_if_cancelled (job, task))
    return;
  if (request->error != NULL)
    g_task_return_error (task, g_steal_pointer (&request->error));
  else
    g_task_return_pointer (task, g_steal_pointer (&request->import), (GDestroyNotify) cs_mesh_import_unref);
}

void
cs_mesh_import_read_async (GListStore *jobs, const char *mesh, CsMeshReading reading,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_read, finish_read, free_request };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  cs_job_start_task (jobs, _ ("Importing the mesh"), &funcs, task,
                     g_memdup2 (&(Request){ .path = g_strdup (mesh), .reading = reading }, sizeof (Request)));
}

static gpointer
write_part (gpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  g_autoptr (GBytes) contents = cs_mesh_part_write (request->import->part, request->path);
  g_autofree char *folder = g_path_get_dirname (request->path);

  if (!request->replaces && cs_file_test (request->path, G_FILE_TEST_EXISTS)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS, request->path);
    return NULL;
  }
  return cs_file_make_folder (folder, error) && cs_file_write (request->path, contents, error)
           ? g_strdup (request->path)
           : NULL;
}

void
cs_mesh_import_write_async (GListStore *jobs, CsMeshImport *import, const char *path, gboolean replaces,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobCall call = { write_part, free_request, g_free };

  cs_job_call_async (
    jobs, _ ("Importing the mesh"), &call,
    g_memdup2 (
      &(Request){ .path = g_strdup (path), .replaces = replaces, .import = cs_mesh_import_ref (import) },
      sizeof (Request)),
    callback, user_data);
}
