#include "src/commands/mesh-commands.h"

#include "importers/formats.h"
#include "src/commands/shape-commands.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsLibraryIndex *index;
  char *path;
  CsColliderDesc *desc; /* The collider that the mesh was chosen for; may be NULL */
  CsScene *holder;      /* The file as a scene of its own */
} Choice;

/* NULL unless one static mesh is selected. */
static const CsStaticMesh *
get_selected (CsDocument *document)
{
  const CsShape *shape = cs_selection_get_shape (cs_document_get_selection (document));

  return shape != NULL && shape->type == CS_SHAPE_MESH ? &shape->mesh : NULL;
}

static CsColliderDesc *
get_collider (CsDocument *document)
{
  return cs_analysis_get_actor (cs_document_get_analysis (document),
                                cs_selection_get_subject (cs_document_get_selection (document)))
    ->collider;
}

static void
change_sources (CsDocument *document, CsMesh *added, guint removed, const char *label)
{
  const CsStaticMesh *mesh = get_selected (document);
  g_autofree CsMesh **sources = g_new (CsMesh *, mesh->n_sources + 1);
  guint count = 0;

  for (guint i = 0; i < mesh->n_sources; i++) {
    if (i != removed)
      sources[count++] = mesh->sources[i];
  }
  if (added != NULL)
    sources[count++] = added;
  cs_edit_replace_shape (document, cs_shape_mesh (sources, count), label);
}

static void
read_choice (gpointer data, CsWork work)
{
  Choice *choice = data;

  choice->holder = cs_import_mesh (
    (CsImport){ .index = choice->index, .detail = CS_DETAIL_FULL, .work = work }, choice->path);
}

static void
finish_choice (gpointer task, CsJob *job, gpointer data)
{
  CsDocument *document = g_task_get_source_object (task);
  const Choice *choice = data;
  CsMesh *mesh = cs_scene_get_actor (choice->holder, 0)->mesh;
  const CsDiagnostics *problems = &mesh->source->base.problems;

  if (get_selected (document) == NULL || get_collider (document) != choice->desc)
    cs_job_cancel (job);
  if (cs_job_return_if_cancelled (job, task))
    return;

  if (mesh->n_faces == 0 && problems->len > 0) {
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s: %s", mesh->source->description,
                             problems->items[0]->message);
    return;
  }
  change_sources (document, mesh, CS_NO_INDEX, _ ("Add Mesh"));
  g_task_return_boolean (task, TRUE);
}

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  cs_library_index_unref (choice->index);
  g_clear_pointer (&choice->desc, cs_collider_desc_unref);
  g_clear_pointer (&choice->holder, cs_scene_unref);
  g_free (choice->path);
  g_free (choice);
}

void
cs_edit_add_mesh_source_async (CsDocument *document, const char *path, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { read_choice, finish_choice, free_choice };
  g_autoptr (GTask) task = g_task_new (document, cancellable, callback, user_data);
  Choice choice = { .index = cs_library_index_ref (cs_loader_get_index (cs_document_get_loader (document))),
                    .path = g_strdup (path) };

  if (get_selected (document) != NULL)
    choice.desc = cs_collider_desc_ref (get_collider (document));
  cs_job_start_task (cs_document_get_jobs (document), _ ("Reading the mesh"), &funcs, task,
                     g_memdup2 (&choice, sizeof choice));
}

gboolean
cs_edit_add_mesh_source_finish (CsDocument *document, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
cs_edit_remove_mesh_source (CsDocument *document, guint index)
{
  if (get_selected (document) != NULL)
    change_sources (document, NULL, index, _ ("Remove Mesh"));
}
