#include "src/paint/section.h"

#include "collision/plastic/cross-section.h"
#include "importers/check/check.h"

/* In LDU. */
#define SETBACK 0.03f

void
cs_picture_add_cap (CsPicture *picture, const CsActor *part, CsPlane section, CsPaint paint)
{
  CsVec3 normal = cs_transform_transposed (&part->transform, section.normal);
  float scale = 1 / cs_vec3_length (normal);
  CsPlane own = { cs_vec3_scale (normal, scale),
                  scale * (cs_plane_distance (section, part->transform.origin) + SETBACK) };
  g_autoptr (CsBuildCache) cache = NULL;
  g_autoptr (CsMesh) cap = NULL;
  g_autoptr (CsSurface) surface = NULL;

  if (part->mesh->n_faces == 0 ||
      !(fabsf (cs_plane_distance (own, cs_aabb_center (part->mesh->bounds))) <
        cs_vec3_dot (cs_aabb_half (part->mesh->bounds), cs_vec3_abs (own.normal))))
    return;
  cache = cs_check_ref_cache ();
  cap = cs_plastic_cut (
    &cs_build_cache_get_type (cache, part->mesh, cs_connector_set_get_all (part->connectors))->plastic, own);
  cap->bounds = part->mesh->bounds;
  surface = cs_surface_new (cap);
  cs_picture_add_finished (picture, surface, &part->transform, paint, CS_FINISH_SOLID);
}

CsPlane
cs_section_new (int axis, float position, CsVec3 towards_viewer, CsAabb bounds)
{
  float sign = cs_vec3_get (towards_viewer, axis) >= 0 ? 1 : -1;

  /* Parts are full of faces at round positions, and one that lay in the plane would flicker. */
  float nudge = 1e-4f * cs_vec3_largest (cs_aabb_half (bounds));

  return (CsPlane){ cs_vec3_scale (cs_vec3_unit (axis), sign), nudge - sign * position };
}
