/* Editing one shape. Results are rounded, and the numbers that an edit does not affect stay exactly as they
 * were. */
#pragma once

#include "collision/shapes/shape.h"

/* No edit makes a size smaller than this. */
#define CS_LEAST_SIZE 0.001f

/* The shape's envelope: the box that the shape just fills, with a capsule's Y along its length. It is always
 * valid: @usual_size stands in for a size that is not. */
CsBox cs_shape_envelope (const CsShape *shape, float usual_size);

/* A box, sphere or capsule that roughly fills @envelope. */
CsShape cs_shape_from_envelope (CsShapeType type, const CsBox *envelope);

/* Applies @motion, which may rotate, mirror and translate. A static mesh does not move. */
void cs_shape_move (CsShape *shape, const CsTransform *motion);

/* Moves a face of the shape's envelope outwards by @distance; faces are numbered as for cs_box_move_face(). A
 * box's other faces stay, while a radius grows on every side. */
void cs_shape_resize (CsShape *shape, int face, float distance);

/* Makes a box's sizes positive, and its axes perpendicular unit vectors. */
void cs_box_repair (CsBox *box, CsFaults faults);

/* @after without floating-point noise: each coordinate is that of @before if it hardly differs, and is else
 * rounded. */
CsVec3 cs_vec3_tidy (CsVec3 before, CsVec3 after);
