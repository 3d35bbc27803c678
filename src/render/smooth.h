/* Smooth shading: finds which faces of a mesh form one curved surface, and their shared normals. */
#pragma once

#include "collision/shapes/mesh.h"

/* Corners are numbered three to a face. Those of one group share a place and a normal. */
typedef struct {
  guint *groups;   /* For each corner, the corner that leads its group */
  CsVec3 *normals; /* For each leading corner; of unit length, but of either sign */
} CsSmoothing;

/* Faces join across a contour line, and across a shallow bend that no edge line marks. */
CsSmoothing cs_smoothing_new (const CsMesh *mesh);
void cs_smoothing_clear (CsSmoothing *smoothing);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsSmoothing, cs_smoothing_clear)
