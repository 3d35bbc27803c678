#include "src/paint/collider-surfaces.h"

#include "src/paint/frames.h"
#include "src/render/theme.h"

/* A box in a surface takes twelve times the memory of one that is drawn by itself. */
#define MAX_BOXES 100000u

struct CsColliderSurfaces {
  GHashTable *by_healths; /* The placements of a part share their array of healths */
  guint n_boxes;
};

CsColliderSurfaces *
cs_collider_surfaces_new (void)
{
  CsColliderSurfaces *cache = g_new0 (CsColliderSurfaces, 1);

  cache->by_healths = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_surface_unref);
  return cache;
}

void
cs_collider_surfaces_free (CsColliderSurfaces *cache)
{
  g_hash_table_unref (cache->by_healths);
  g_free (cache);
}

/* From far away, one box around them all will do. */
static void
add_coarser (CsSurface *surface, CsHealth health)
{
  CsTransform frame = cs_aabb_frame (surface->bounds, &CS_TRANSFORM_IDENTITY);

  surface->coarser = cs_surface_new_for_boxes (1);
  surface->coarser->error = cs_vec3_largest (cs_aabb_half (surface->bounds)) / 3;
  cs_surface_add_box (surface->coarser, &frame, cs_health_color (health));
}

CsSurface *
cs_collider_surfaces_get (CsColliderSurfaces *cache, const CsAnalysis *analysis, guint actor)
{
  const CsColliderDesc *desc = cs_analysis_get_actor (analysis, actor)->collider;
  const CsActorHealth *health = cs_health_report_get (analysis->health, actor);
  CsSurface *known = g_hash_table_lookup (cache->by_healths, health->shapes);
  g_autoptr (CsSurface) surface = NULL;

  if (known != NULL || desc == NULL || desc->n_shapes == 0 || desc->n_shapes > MAX_BOXES - cache->n_boxes)
    return known;
  surface = cs_surface_new_for_boxes (desc->n_shapes);
  for (guint i = 0; i < desc->n_shapes; i++) {
    CsTransform frame;

    if (desc->shapes[i].type != CS_SHAPE_BOX)
      return NULL;
    frame = cs_box_get_visible_frame (desc->shapes[i].box, analysis->scene->caps.units);
    if (cs_transform_is_finite (&frame))
      cs_surface_add_box (
        surface, &frame,
        cs_box_shade (cs_health_color (health->shapes[i]), health->shapes[i] == CS_HEALTH_SOLID ? i : 0));
  }
  if (surface->n_boxes > 1)
    add_coarser (surface, health->health);
  cache->n_boxes += desc->n_shapes;
  g_hash_table_insert (cache->by_healths, health->shapes, cs_surface_ref (surface));
  return surface;
}
