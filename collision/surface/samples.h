/* Points that are spread evenly over a part's triangles. */
#pragma once

#include "collision/shapes/mesh.h"

typedef struct {
  CsVec3 point;
  CsVec3 normal; /* By the winding, which may be wrong */
  guint face;
} CsSample;

double cs_mesh_area (const CsMesh *mesh);

/* The centre of gravity of the surface, whose @area must be above zero. */
CsVec3 cs_mesh_surface_centre (const CsMesh *mesh, double area);

/* A new array of @count samples, each of which stands for the same area. The mesh's area must be above
 * zero. */
CsSample *cs_mesh_sample (const CsMesh *mesh, guint count);

/* The corner of @face that lies opposite its shortest edge. */
int cs_face_apex (const CsFace *face);
