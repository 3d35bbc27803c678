#include "collision/build/proximity.h"

#include "collision/plastic/penetration.h"
#include "collision/surface/skin.h"

/* A smaller gap is the rounding of a place to the thousandths that are shown. */
#define NO_GAP 0.004f

CsProbeBody
cs_probe_body_new_part (CsBuildCache *cache, const CsMesh *mesh, CsConnectors connectors)
{
  return (CsProbeBody){ cs_build_cache_get_type (cache, mesh, connectors), 0, cs_skin_new (mesh) };
}

CsProbeBody
cs_probe_body_new_ball (float radius)
{
  CsShape ball = cs_shape_sphere (cs_vec3_splat (0), radius);

  return (CsProbeBody){ NULL, radius, cs_collider_new (&ball, 1, (CsShapeRules){ .allows_points = TRUE }) };
}

CsProbeBody
cs_probe_body_copy (const CsProbeBody *body)
{
  return (CsProbeBody){ body->type, body->radius, body->skin != NULL ? cs_collider_ref (body->skin) : NULL };
}

void
cs_probe_body_clear (CsProbeBody *body)
{
  g_clear_pointer (&body->skin, cs_collider_unref);
}

static gboolean
parts_intersect (CsBuildCache *cache, const CsProbeBody bodies[2], const CsTransform places[2])
{
  g_autoptr (CsBuild) build = cs_build_new (cache);
  CsNeighbours neighbours;

  for (guint i = 0; i < 2; i++)
    cs_build_place (build, i, &(CsPlacedPart){ bodies[i].type, places[i] }, 0);
  cs_build_update (build, (CsWork){ .n_threads = 1 });
  neighbours = cs_build_get_neighbours (build, 0);
  return neighbours.len > 0 &&
         cs_contact_intersects (neighbours.items->contact, cs_build_cache_get_rules (cache));
}

/* How far the ball reaches into the part. */
static float
measure_ball_depth (const CsProbeBody bodies[2], const CsTransform places[2])
{
  g_auto (CsProbeBody) centre = cs_probe_body_new_ball (0);
  float distance = cs_pair_gap (&(CsPlacedCollider){ bodies[0].skin, places[0] },
                                &(CsPlacedCollider){ centre.skin, places[1] }, INFINITY);
  CsTransform inverse;

  return cs_transform_invert (&places[0], &inverse) &&
             cs_plastic_contains (&bodies[0].type->plastic, cs_transform_point (&inverse, places[1].origin))
           ? bodies[1].radius + distance
           : bodies[1].radius - distance;
}

CsProximity
cs_measure_proximity (CsBuildCache *cache, const CsProbeBody bodies[2], const CsTransform places[2])
{
  float gap;

  if (bodies[1].type == NULL)
    gap = -measure_ball_depth (bodies, places);
  else if (parts_intersect (cache, bodies, places))
    gap = -INFINITY;
  else
    gap = cs_pair_gap (&(CsPlacedCollider){ bodies[0].skin, places[0] },
                       &(CsPlacedCollider){ bodies[1].skin, places[1] }, INFINITY);
  if (-gap > cs_build_cache_get_rules (cache)->rounding)
    return (CsProximity){ CS_PARTS_INTERSECT, 0 };
  return gap > NO_GAP ? (CsProximity){ CS_PARTS_APART, gap } : (CsProximity){ CS_PARTS_TOUCH, 0 };
}
