/* LDraw has the origin at the foot of the top studs, in the middle of the part, and has all studs on a grid
 * of half studs. */
#include "importers/conversion/steps.h"

#define UPRIGHT 0.999f

/* Which connector the grid goes by: the higher the better. */
static int
rank (const CsConnector *connector)
{
  CsVec3 direction = cs_connector_direction (connector);

  if (cs_connector_is_node (connector) && direction.y < -UPRIGHT &&
      !(connector->flags & CS_CONNECTOR_AT_PIN_HOLE))
    return connector->kind == CS_CONNECTOR_STUD ? 3 : 2;
  return cs_connector_is_span (connector) && cs_vec3_largest (cs_vec3_abs (direction)) > UPRIGHT;
}

/* The point that is nearest to @wanted of those that are whole half studs from @anchor. */
static float
snap (float wanted, float anchor)
{
  return anchor + CS_HALF_STUD * roundf ((wanted - anchor) / CS_HALF_STUD);
}

CsVec3
cs_find_part_origin (CsAabb bounds, CsConnectors connectors)
{
  CsVec3 origin = cs_vec3_with (cs_aabb_center (bounds), 1, bounds.min.y), anchor;
  const CsConnector *best = NULL;

  for (const CsConnector *next = connectors.items; next < connectors.items + connectors.len; next++) {
    if (rank (next) > (best != NULL ? rank (best) : 0) ||
        (best != NULL && rank (next) == rank (best) && next->frame.origin.y < best->frame.origin.y - 1))
      best = next;
  }
  if (best == NULL)
    return origin;
  anchor = best->frame.origin;

  /* A part that has only holes and pins is centred on them, as a beam is. */
  if (rank (best) == 1) {
    origin = cs_aabb_center (bounds);
    for (int axis = 0; axis < 3; axis++) {
      if (fabsf (cs_vec3_get (cs_connector_direction (best), axis)) < UPRIGHT)
        origin = cs_vec3_with (origin, axis, snap (cs_vec3_get (origin, axis), cs_vec3_get (anchor, axis)));
    }
    return origin;
  }

  /* A tile or a slope that has no stud is whole plates high. */
  if (best->kind != CS_CONNECTOR_STUD)
    anchor.y -= CS_PLATE_HEIGHT * roundf ((anchor.y - bounds.min.y) / CS_PLATE_HEIGHT);
  return cs_vec3 (snap (origin.x, anchor.x), anchor.y, snap (origin.z, anchor.z));
}
