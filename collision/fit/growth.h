/* Grows a box inside a part's mesh, until a triangle stops each of its faces. */
#pragma once

#include "collision/surface/search.h"

/* A growing box. */
typedef struct {
  CsBox box;
  CsVec3 margin; /* How far it stays from the triangles, along each of its axes */
} CsGrowingBox;

/* A bit for each face, numbered as for cs_box_move_face(). */
typedef enum {
  CS_FACES_X = 0x03,
  CS_FACES_Y = 0x0c,
  CS_FACES_Z = 0x30,
  CS_FACES_ALL = 0x3f,
} CsFaces;

/* Nudges @sprout out of any margin that it is in, without passing a triangle. Returns FALSE if there is no
 * room nearby. */
gboolean cs_growing_box_depenetrate (CsGrowingBox *sprout, const CsShell *shell);

/* Moves @faces outwards together, each as far as it can go. */
void cs_growing_box_grow (CsGrowingBox *sprout, const CsShell *shell, CsFaces faces);
