#include "importers/gpl/object-file.h"

#include "collision/shapes/convex.h"
#include "collision/shapes/volume.h"
#include "importers/format/convert.h"
#include "importers/io/limits.h"

#include <glib/gi18n-lib.h>

void
cs_object_begin (CsScene *level, const char *description)
{

  level->description = cs_scene_intern (level, description);
  level->bsp_model = cs_bsp_model_new ();
}

void
cs_object_add_actor (CsScene *level, const char *name, guint line, CsMesh *mesh)
{
  if (mesh != NULL)
    mesh->source->embedded = mesh->source->whole = TRUE;
  cs_level_add (level, &(CsActor){ .name = name != NULL ? name : level->name,
                                   .mesh = mesh,
                                   .paint = CS_PAINT_DEFAULT,
                                   .file = level->file,
                                   .line = line,
                                   .pose = CS_POSE_IDENTITY });
}

void
cs_object_set_volumes (CsScene *level, CsColliderDesc *volumes)
{
  cs_bsp_model_measure (level->bsp_model);
  for (guint i = 0; i < volumes->n_shapes; i++)
    cs_volume_update_sign (&volumes->shapes[i].convex, level->bsp_model->bounds);
  if (level->actors.len == 0)
    cs_object_add_actor (level, NULL, 0, NULL);
  if (volumes->n_shapes > 0)
    cs_collider_desc_set (&cs_scene_edit_actor (level, 0)->collider, volumes);
}

gboolean
cs_object_check_volumes (guint64 count, GError **error)
{
  if (count <= CS_MAX_VOLUMES)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
               _ ("There are more than %u volumes, which is the limit"), CS_MAX_VOLUMES);
  return FALSE;
}

/* Adds nothing once the soup has too many polygons for a tree. */
static void
add_placed (CsSoup *soup, const CsScene *scene, const CsScenery *placed)
{
  CsTransform placement = cs_units_convert (scene->caps.units, CS_OBJECT_UNITS);

  placement = cs_transform_compose (&placement, &placed->transform);
  if (placed->mesh != NULL && soup->n_polygons <= CS_BSP_MAX_POLYGONS)
    cs_soup_add_mesh (soup, placed->mesh, &placement, placed->paint);
}

CsBsp *
cs_scene_build_bsp (const CsScene *scene, CsBspPlanes planes, CsWork work, GError **error)
{
  g_auto (CsSoup) soup = { 0 };
  CsBsp *bsp;

  for (guint i = 0; scene->bsp_model == NULL && i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);

    add_placed (&soup, scene, &(CsScenery){ actor->mesh, actor->transform, actor->paint, 0 });
  }
  for (guint i = 0; i < scene->n_scenery; i++)
    add_placed (&soup, scene, &scene->scenery[i]);
  bsp = cs_bsp_new (scene->bsp_model != NULL ? &scene->bsp_model->soup : &soup, planes, work);
  if (bsp == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, cs_bsp_explain_limits ());
  return bsp;
}
