#include "src/commands/fit-command.h"

#include "collision/fit/any-size.h"
#include "src/commands/shape-commands.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsScene *scene;
  guint actor;
  CsColliderDesc *made;
} Fitting;

/* The volumes of a trackside object belong to its first actor, and are for all of them. */
static GPtrArray *
list_meshes (const CsScene *scene, guint subject)
{
  GPtrArray *meshes = g_ptr_array_new ();
  guint end = cs_scene_has (scene, CS_TRAIT_VOLUMES) ? scene->actors.len : subject + 1;

  for (guint i = subject; i < end; i++) {
    CsMesh *mesh = cs_scene_get_actor (scene, i)->mesh;

    if (mesh != NULL && mesh->n_faces > 0)
      g_ptr_array_add (meshes, mesh);
  }
  return meshes;
}

gboolean
cs_edit_can_fit_mesh (CsDocument *document)
{
  guint subject = cs_selection_get_subject (cs_document_get_selection (document));
  const CsScene *scene = subject != CS_NO_INDEX ? cs_document_get_analysis (document)->scene : NULL;
  g_autoptr (GPtrArray) meshes = scene != NULL ? list_meshes (scene, subject) : NULL;

  return meshes != NULL && meshes->len > 0 && !cs_scene_has (scene, CS_TRAIT_BUILDING_PARTS) &&
         scene->caps.stores & (CS_STORES_BOX | CS_STORES_VOLUMES) &&
         cs_edit_explain_lock (document, subject) == NULL;
}

static void
run_fitting (gpointer data, CsWork work)
{
  Fitting *fitting = data;
  g_autoptr (GPtrArray) meshes = list_meshes (fitting->scene, fitting->actor);

  fitting->made = cs_fit_any_size ((const CsMesh *const *) meshes->pdata, meshes->len,
                                   fitting->scene->caps.units.up, work.progress);
}

static void
finish_fitting (gpointer task, CsJob *job, gpointer data)
{
  CsDocument *document = g_task_get_source_object (task);
  const Fitting *fitting = data;

  if (cs_selection_get_subject (cs_document_get_selection (document)) != fitting->actor ||
      cs_analysis_get_actor (cs_document_get_analysis (document), fitting->actor)->mesh !=
        cs_scene_get_actor (fitting->scene, fitting->actor)->mesh)
    cs_job_cancel (job);
  if (cs_job_return_if_cancelled (job, task))
    return;
  if (fitting->made->n_shapes == 0) {
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED,
                             _ ("The mesh encloses no space to put a box in."));
    return;
  }
  cs_edit_use_generated (document, fitting->made);
  g_task_return_boolean (task, TRUE);
}

static void
free_fitting (gpointer data)
{
  Fitting *fitting = data;

  cs_scene_unref (fitting->scene);
  g_clear_pointer (&fitting->made, cs_collider_desc_unref);
  g_free (fitting);
}

void
cs_edit_fit_mesh_async (CsDocument *document, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  static const CsJobFuncs funcs = { run_fitting, finish_fitting, free_fitting };
  g_autoptr (GTask) task = g_task_new (document, cancellable, callback, user_data);
  Fitting fitting = { cs_scene_ref (cs_document_get_analysis (document)->scene),
                      cs_selection_get_subject (cs_document_get_selection (document)), NULL };

  cs_job_start_task (cs_document_get_jobs (document), _ ("Generating"), &funcs, task,
                     g_memdup2 (&fitting, sizeof fitting));
}

gboolean
cs_edit_fit_mesh_finish (CsDocument *document, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
