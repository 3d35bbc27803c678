/* Finds where a mesh has facets around an axis at the radius of a stud or of a bar. */
#pragma once

#include "collision/detect/gauge.h"

typedef struct {
  CsTransform frame; /* It starts at the origin, and runs along -Y */
  float length;
  float radius;
  gboolean is_bore; /* The air is on the inside */
} CsCylinder;

/* An array of CsCylinder. One may be only part of a circle, such as a rounded edge. */
GArray *cs_find_cylinders (const CsMesh *mesh, const CsShell *shell);
