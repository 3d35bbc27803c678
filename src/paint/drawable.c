#include "src/paint/drawable.h"

gboolean
cs_drawable_init (CsDrawable *drawable, CsScene *scene, CsWork work)
{
  *drawable = (CsDrawable){ .analysis = cs_analysis_new_with_fit (scene, work) };
  if (drawable->analysis != NULL)
    drawable->surfaces = cs_scene_surfaces_new (scene, work);
  return drawable->surfaces != NULL;
}

void
cs_drawable_clear (CsDrawable *drawable)
{
  g_clear_pointer (&drawable->analysis, cs_analysis_unref);
  g_clear_pointer (&drawable->surfaces, cs_scene_surfaces_unref);
  g_clear_pointer (&drawable->fit, cs_fit_map_unref);
  g_clear_pointer (&drawable->review, cs_review_unref);
}

gboolean
cs_scene_can_show_fit (const CsScene *scene)
{
  return cs_scene_has (scene, CS_TRAIT_SINGLE_PART) && cs_scene_get_actor (scene, 0)->mesh->n_faces > 0;
}

gboolean
cs_drawable_has_current_fit (const CsDrawable *drawable)
{
  return drawable->fit != NULL &&
         drawable->fit->desc == cs_analysis_get_actor (drawable->analysis, 0)->collider;
}
