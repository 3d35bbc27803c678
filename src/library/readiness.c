#include "src/library/readiness.h"

#include "importers/catalog/install.h"
#include "importers/library/custom-parts.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsLibraryIndex *index;
  CsScene *scene;
  char *folder;
  CsReadiness *result;
} Check;

void
cs_readiness_free (CsReadiness *readiness)
{
  g_clear_pointer (&readiness->matings, g_array_unref);
  g_free (readiness);
}

static void
free_check (gpointer data)
{
  g_autofree Check *check = data;

  cs_library_index_unref (check->index);
  cs_scene_unref (check->scene);
  g_free (check->folder);
  g_clear_pointer (&check->result, cs_readiness_free);
}

static void
run_check (gpointer data, CsWork work)
{
  Check *check = data;
  const CsActor *part = cs_scene_get_actor (check->scene, 0);
  g_auto (CsCustomParts) studios = cs_custom_parts_find (NULL);
  g_autoptr (CsInstall) install = cs_install_new (
    check->index, part, check->folder != NULL ? check->folder : studios.root, work.progress, NULL);

  check->result->matings = cs_try_connectors (check->index, part, work);
  check->result->is_installed = install != NULL;
  for (guint i = 0; install != NULL && i < install->files->len; i++)
    check->result->is_installed &= cs_install_keeps (install, i);
}

static void
finish_check (gpointer task, CsJob *job, gpointer data)
{
  if (!cs_job_return_if_cancelled (job, task))
    g_task_return_pointer (task, g_steal_pointer (&((Check *) data)->result),
                           (GDestroyNotify) cs_readiness_free);
}

void
cs_readiness_check_async (GListStore *jobs, CsLibraryIndex *index, CsScene *scene, const char *folder,
                          GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_check, finish_check, free_check };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Check check = { cs_library_index_ref (index), cs_scene_ref (scene), g_strdup (folder),
                  g_new0 (CsReadiness, 1) };

  cs_job_start_task (jobs, _ ("Trying the connectors"), &funcs, task, g_memdup2 (&check, sizeof check));
}
