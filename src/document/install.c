#include "src/document/install.h"

#include "importers/catalog/install.h"
#include "src/library/part-preview.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsScene *part;
  CsSave *save;
  GError *error;
} Install;

static void
run_install (gpointer data, CsWork work)
{
  Install *install = data;
  CsSave *save = install->save;
  const CsActor *part = cs_scene_get_actor (install->part, 0);
  g_autofree char *root = cs_library_root_of (save->custom_parts);
  g_autoptr (GArray) files = cs_install_list_files (save->index, part, root, work.progress, &install->error);

  for (guint i = 0; files != NULL && i < files->len; i++) {
    const CsInstallFile *file = &g_array_index (files, CsInstallFile, i);

    cs_save_add (save, part->name, CS_ATTACHMENT_GEOMETRY, file->path, file->contents, NULL);
    g_array_index (save->files, CsSaveFile, i).placed = TRUE;
  }
}

static void
finish_install (gpointer task, CsJob *job, gpointer data)
{
  Install *install = data;

  if (cs_job_return_if_cancelled (job, task))
    return;
  if (install->error != NULL)
    g_task_return_error (task, g_steal_pointer (&install->error));
  else
    g_task_return_pointer (task, cs_save_ref (install->save), (GDestroyNotify) cs_save_unref);
}

static void
free_install (gpointer data)
{
  Install *install = data;

  cs_scene_unref (install->part);
  cs_save_unref (install->save);
  g_clear_error (&install->error);
  g_free (install);
}

void
cs_install_prepare_async (GListStore *jobs, CsLibraryIndex *index, const CsActor *part, const char *folder,
                          GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_install, finish_install, free_install };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Install install = { cs_part_scene_new (part, part->collider), cs_save_new (index), NULL };

  install.save->custom_parts = g_strdup (folder);
  cs_job_start_task (jobs, _ ("Installing"), &funcs, task, g_memdup2 (&install, sizeof install));
}

CsSave *
cs_install_prepare_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
