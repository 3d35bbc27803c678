#include "src/library/part-preview.h"

#include "importers/ldraw/caps.h"

CsScene *
cs_part_scene_new (const CsActor *actor, CsColliderDesc *collider)
{
  CsScene *scene = cs_scene_new (&cs_ldraw_part_caps, actor->name, actor->mesh->source->base.file);

  scene->description = cs_scene_intern (scene, actor->mesh->source->description);
  cs_scene_add_actor (scene, &(CsActor){ .name = actor->name,
                                         .transform = CS_TRANSFORM_IDENTITY,
                                         .mesh = actor->mesh,
                                         .paint = CS_PAINT_DEFAULT,
                                         .is_part = TRUE,
                                         .collider = collider,
                                         .connectors = actor->connectors });
  return scene;
}

gboolean
cs_part_preview_init (CsDrawable *preview, const CsActor *actor, CsColliderDesc *collider, CsWork work)
{
  g_autoptr (CsScene) scene = cs_part_scene_new (actor, collider);

  if (!cs_drawable_init (preview, scene, work))
    return FALSE;
  if (cs_scene_can_show_fit (scene))
    preview->fit = cs_fit_map_new (actor->mesh, collider, work.progress);
  return TRUE;
}
