#include "src/document/volume-commands.h"

#include "collision/shapes/convex.h"
#include "collision/shapes/volume.h"
#include "importers/format/convert.h"
#include "importers/io/limits.h"
#include "src/document/document-private.h"
#include "src/document/shape-commands.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsScene *scene;
  CsLibraryIndex *index;
  char *path; /* NULL for the hull */
  CsColliderDesc *made;
  GError *error;
} Addition;

const CsShape *
cs_document_get_volume (CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  g_autoptr (GArray) shapes = cs_document_list_shapes (document);

  return shapes->len == 1 && cs_scene_has (analysis->scene, CS_TRAIT_VOLUMES)
           ? &cs_analysis_get_actor (analysis, 0)->collider->shapes[g_array_index (shapes, guint, 0)]
           : NULL;
}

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
finish_addition (gpointer owner, CsJob *job, gpointer data)
{
  CsDocument *document = owner;
  const Addition *addition = data;
  g_autoptr (CsColliderDesc) desc = NULL;

  if (cs_job_is_cancelled (job) || document->analysis->scene->bsp_model != addition->scene->bsp_model)
    return;
  desc = cs_document_copy_collider (document, 0);
  if (addition->error != NULL || desc->n_shapes + addition->made->n_shapes > CS_MAX_VOLUMES) {
    g_signal_emit_by_name (document, "failed",
                           addition->error != NULL
                             ? addition->error->message
                             : _ ("That would be more than 50,000 volumes, which is the limit."));
    return;
  }
  for (guint i = 0; i < addition->made->n_shapes; i++)
    cs_collider_desc_add (desc, cs_shape_copy (&addition->made->shapes[i]));
  cs_document_begin_edit (document, _ ("Add Volumes"));
  cs_document_set_collider (document, 0, desc);
  cs_document_select (document, cs_element_for_shape (0, desc->n_shapes - 1));
  cs_document_end_edit (document);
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
cs_document_add_boxes_of (CsDocument *document, const char *path)
{
  static const CsJobFuncs funcs = { run_addition, finish_addition, free_addition };
  Addition *addition;

  if (document->analysis->scene->caps.stores != CS_STORES_VOLUMES)
    return;
  addition = g_new (Addition, 1);
  *addition = (Addition){ cs_scene_ref (document->analysis->scene), cs_library_index_ref (document->index),
                          g_strdup (path), cs_collider_desc_new (NULL), NULL };
  cs_job_start (document->jobs, _ ("Making volumes"), &funcs, document, addition);
}

void
cs_document_add_hull (CsDocument *document)
{
  cs_document_add_boxes_of (document, NULL);
}

void
cs_document_add_plane (CsDocument *document)
{
  CsShape shape = cs_shape_copy (cs_document_get_volume (document));
  CsConvex *volume = &shape.convex;
  guint index = volume->n_planes;

  cs_volume_add_plane (volume, cs_volume_suggest_plane (volume, document->analysis->scene->bsp_model->bounds),
                       index > 0 ? volume->surfaces[index - 1] : CS_SURFACE_HARD);
  cs_document_replace_shape (document, shape, _ ("Add Plane"));
  cs_document_select_plane (document, index);
}

void
cs_document_delete_plane (CsDocument *document)
{
  CsShape shape = cs_shape_copy (cs_document_get_volume (document));

  cs_volume_remove_plane (&shape.convex, cs_document_get_plane (document));
  cs_document_select_plane (document, CS_NO_INDEX);
  cs_document_replace_shape (document, shape, _ ("Delete Plane"));
}

void
cs_document_set_plane (CsDocument *document, CsPlane plane, int surface)
{
  CsShape shape = cs_shape_copy (cs_document_get_volume (document));

  shape.convex.planes[cs_document_get_plane (document)] = plane;
  shape.convex.surfaces[cs_document_get_plane (document)] = surface;
  cs_document_replace_shape (document, shape, _ ("Change Plane"));
}
