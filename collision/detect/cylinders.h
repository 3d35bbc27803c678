/* Finds where a mesh has facets around an axis at the radius of a stud or of a bar. */
#pragma once

#include "collision/detect/gauge.h"

typedef struct {
  CsTransform frame; /* It starts at the origin, and runs along -Y */
  float length;
  float radius;
  gboolean is_bore; /* The air is on the inside */
} CsCylinder;

static inline CsVec3
cs_cylinder_get_middle (const CsCylinder *cylinder)
{
  return cs_transform_point (&cylinder->frame, cs_vec3 (0, -cylinder->length / 2, 0));
}

/* An array of CsCylinder. One may be only part of a circle, such as a rounded edge. */
GArray *cs_find_cylinders (const CsMesh *mesh, const CsShell *shell);

/* Whether the air is on the inside of the surface that lies at each of @outwards from @middle, a point of its
 * axis. */
gboolean cs_cylinder_is_bore (const CsShell *shell, CsVec3 middle, CsVec3 axis, const CsVec3 outwards[3]);
