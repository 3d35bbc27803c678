#include "collision/detect/suggest.h"

#include "collision/detect/detect.h"
#include "collision/detect/dimensions.h"
#include "collision/surface/search.h"

/* A point belongs to a connector if it is this near to its surface. */
#define NEAR 1.5f

/* A face's normal is taken from rays that are this far apart. */
#define SPACING 0.05f

struct CsSuggester {
  CsShell shell;
  GArray *found;
};

CsSuggester *
cs_suggester_new (const CsMesh *mesh)
{
  return g_memdup2 (&(CsSuggester){ cs_shell_new (mesh), cs_detect_connectors (mesh) }, sizeof (CsSuggester));
}

void
cs_suggester_free (CsSuggester *suggester)
{
  cs_shell_clear (&suggester->shell);
  g_array_unref (suggester->found);
  g_free (suggester);
}

/* How far @ray runs to where it enters a mouth of @hole, or infinity. */
static float
enter (const CsConnector *hole, CsRay ray)
{
  CsVec3 axis = cs_connector_direction (hole);
  float slope = cs_vec3_dot (axis, ray.direction);
  CsVec3 mouth = cs_connector_point (hole, slope > 0 ? 0 : hole->length);
  float distance = cs_vec3_dot (cs_vec3_sub (mouth, ray.origin), axis) / slope;

  return cs_connector_is_female (hole) && !(hole->flags & CS_CONNECTOR_AT_PIN_HOLE) &&
             (slope > 0 || cs_connector_is_span (hole)) &&
             cs_vec3_distance (cs_ray_at (ray, distance), mouth) < hole->radius
           ? distance
           : INFINITY;
}

/* How far @point is outside @connector. */
static float
measure_gap (const CsConnector *connector, CsVec3 point)
{
  CsVec3 offset = cs_vec3_sub (point, connector->frame.origin);
  float along = cs_vec3_dot (offset, cs_connector_direction (connector));

  if (cs_connector_is_keyed (connector))
    return cs_vec3_length (offset) - MAX (connector->radius, CS_HALF_STUD);
  return fmaxf (cs_vec3_distance (point, cs_connector_point (connector, along)) - connector->radius,
                fmaxf (-along, along - connector->length));
}

static CsVec3
hit_beside (const CsShell *shell, CsRay ray, CsVec3 aside)
{
  ray.origin = cs_vec3_mul_add (ray.origin, aside, SPACING);
  return cs_ray_at (ray, cs_shell_search ()->cast (shell, ray));
}

/* On a face that is square to the part, it goes to the grid of half studs. */
static gboolean
stand_stud (const CsShell *shell, CsRay ray, CsVec3 point, CsConnector *stud)
{
  CsVec3 across = cs_vec3_normalize (cs_vec3_perpendicular (ray.direction));
  CsVec3 normal = cs_vec3_normalize (
    cs_vec3_cross (cs_vec3_sub (hit_beside (shell, ray, across), point),
                   cs_vec3_sub (hit_beside (shell, ray, cs_vec3_cross (ray.direction, across)), point)));

  normal = cs_vec3_scale (normal, -copysignf (1, cs_vec3_dot (normal, ray.direction)));
  point = cs_vec3_round (point, 20);
  if (cs_vec3_largest (cs_vec3_abs (normal)) > CS_PARALLEL) {
    normal = cs_vec3_round (normal, 1);
    for (int axis = 0; axis < 3; axis++) {
      if (cs_vec3_get (normal, axis) == 0)
        point = cs_vec3_with (point, axis, CS_HALF_STUD * roundf (cs_vec3_get (point, axis) / CS_HALF_STUD));
    }
  }
  *stud = cs_connector_new (CS_CONNECTOR_STUD, CS_SOURCE_GEOMETRY, point, normal);
  return cs_vec3_length (normal) > 0.5f && cs_vec3_is_finite (normal);
}

gboolean
cs_suggester_point (const CsSuggester *suggester, CsRay ray, CsConnector *connector)
{
  float distance = cs_shell_search ()->cast (&suggester->shell, ray), first = distance, nearest = NEAR;
  const CsConnector *entered = NULL, *touched = NULL;

  for (guint i = 0; i < suggester->found->len; i++) {
    const CsConnector *next = &g_array_index (suggester->found, CsConnector, i);

    if (enter (next, ray) < first) {
      first = enter (next, ray);
      entered = next;
    }
    if (isfinite (distance) && fabsf (measure_gap (next, cs_ray_at (ray, distance))) < nearest &&
        !(next->flags & CS_CONNECTOR_AT_PIN_HOLE)) {
      nearest = fabsf (measure_gap (next, cs_ray_at (ray, distance)));
      touched = next;
    }
  }
  if (entered == NULL && touched == NULL)
    return isfinite (distance) && stand_stud (&suggester->shell, ray, cs_ray_at (ray, distance), connector);
  *connector = *(entered != NULL ? entered : touched);
  return TRUE;
}
