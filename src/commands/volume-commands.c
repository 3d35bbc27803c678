#include "src/commands/volume-commands.h"

#include "collision/shapes/convex.h"
#include "collision/shapes/volume.h"
#include "importers/format/convert.h"
#include "importers/io/limits.h"
#include "src/commands/shape-commands.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsScene *scene;
  CsLibraryIndex *index;
  char *path; /* NULL for the hull */
  CsColliderDesc *made;
  GError *error;
} Addition;

static void
make_hull (Addition *addition)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (CsVec3));
  CsShape hull;

  for (guint i = 0; i < addition->scene->actors.len; i++) {
    const CsMesh *mesh = cs_scene_get_actor (addition->scene, i)->mesh;

    for (guint k = 0; mesh != NULL && k < mesh->n_faces; k++)
      g_array_append_vals (points, mesh->faces[k].points, 3);
  }
  hull = cs_shape_hull ((const CsVec3 *) points->data, points->len);
  cs_collider_desc_add (addition->made, hull);
  if (hull.convex.n_planes == 0)
    g_set_error (&addition->error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The mesh is flat, or its hull would have more than %d planes. Use its box."),
                 CS_MAX_PLANES);
}

static void
make_boxes (Addition *addition, CsWork work)
{
  g_autoptr (CsScene) source =
    cs_import_file ((CsImport){ .index = addition->index, .detail = CS_DETAIL_MEASURE, .work = work },
                    addition->path, &addition->error);

  for (guint i = 0; source != NULL && i < source->actors.len && addition->made->n_shapes <= CS_MAX_VOLUMES;
       i++) {
    g_autoptr (GArray) frames = cs_actor_list_boxes (source, cs_scene_get_actor (source, i),
                                                     addition->scene->caps.units, &(CsOutput){ 0 });

    for (guint k = 0; k < frames->len; k++)
      cs_collider_desc_add (addition->made, cs_volume_from_frame (&g_array_index (frames, CsTransform, k)));
  }
  if (source != NULL && addition->made->n_shapes == 0)
    g_set_error (&addition->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” has no boxes."), source->name);
}

static void
run_addition (gpointer data, CsWork work)
{
  Addition *addition = data;

  if (addition->path != NULL)
    make_boxes (addition, work);
  else
    make_hull (addition);
}

static void
finish_addition (gpointer task, CsJob *job, gpointer data)
{
  CsDocument *document = g_task_get_source_object (task);
  Addition *addition = data;
  const CsScene *scene = cs_document_get_analysis (document)->scene;
  g_autoptr (CsColliderDesc) desc = NULL;

  if (!(scene->caps.stores & CS_STORES_VOLUMES) || scene->bsp_model != addition->scene->bsp_model)
    cs_job_cancel (job);
  if (cs_job_return_if_cancelled (job, task))
    return;

  desc = cs_edit_copy_collider (document, 0);
  if (addition->error == NULL && desc->n_shapes + addition->made->n_shapes > CS_MAX_VOLUMES)
    g_set_error_literal (&addition->error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                         _ ("That would be more than 50,000 volumes, which is the limit."));
  if (addition->error != NULL) {
    g_task_return_error (task, g_steal_pointer (&addition->error));
    return;
  }
  for (guint i = 0; i < addition->made->n_shapes; i++)
    cs_collider_desc_add (desc, cs_shape_copy (&addition->made->shapes[i]));
  cs_editor_begin (cs_document_get_editor (document), _ ("Add Volumes"));
  cs_edit_set_collider (document, 0, desc);
  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, desc->n_shapes - 1));
  cs_editor_end (cs_document_get_editor (document));
  g_task_return_boolean (task, TRUE);
}

static void
free_addition (gpointer data)
{
  Addition *addition = data;

  cs_scene_unref (addition->scene);
  cs_library_index_unref (addition->index);
  cs_collider_desc_unref (addition->made);
  g_clear_error (&addition->error);
  g_free (addition->path);
  g_free (addition);
}

void
cs_edit_add_volumes_async (CsDocument *document, const char *path, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_addition, finish_addition, free_addition };
  g_autoptr (GTask) task = g_task_new (document, cancellable, callback, user_data);
  Addition addition = { cs_scene_ref (cs_document_get_analysis (document)->scene),
                        cs_library_index_ref (cs_loader_get_index (cs_document_get_loader (document))),
                        g_strdup (path), cs_collider_desc_new (NULL), NULL };

  cs_job_start_task (cs_document_get_jobs (document), _ ("Making volumes"), &funcs, task,
                     g_memdup2 (&addition, sizeof addition));
}

gboolean
cs_edit_add_volumes_finish (CsDocument *document, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
cs_edit_add_plane (CsDocument *document)
{
  CsShape shape = cs_shape_copy (cs_selection_get_volume (cs_document_get_selection (document)));
  CsConvex *volume = &shape.convex;
  guint index = volume->n_planes;

  cs_volume_add_plane (
    volume, cs_volume_suggest_plane (volume, cs_document_get_analysis (document)->scene->bsp_model->bounds),
    index > 0 ? volume->surfaces[index - 1] : CS_SURFACE_HARD);
  cs_edit_replace_shape (document, shape, _ ("Add Plane"));
  cs_selection_set_plane (cs_document_get_selection (document), index);
}

void
cs_edit_delete_plane (CsDocument *document)
{
  CsShape shape = cs_shape_copy (cs_selection_get_volume (cs_document_get_selection (document)));

  cs_volume_remove_plane (&shape.convex, cs_selection_get_plane (cs_document_get_selection (document)));
  cs_selection_set_plane (cs_document_get_selection (document), CS_NO_INDEX);
  cs_edit_replace_shape (document, shape, _ ("Delete Plane"));
}

void
cs_edit_set_plane (CsDocument *document, CsPlane plane, int surface)
{
  CsShape shape = cs_shape_copy (cs_selection_get_volume (cs_document_get_selection (document)));

  shape.convex.planes[cs_selection_get_plane (cs_document_get_selection (document))] = plane;
  shape.convex.surfaces[cs_selection_get_plane (cs_document_get_selection (document))] = surface;
  cs_edit_replace_shape (document, shape, _ ("Change Plane"));
}
