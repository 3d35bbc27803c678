/* Changes to one shape. They round what they work out, and leave alone the numbers that they need not touch.
 */
#pragma once

#include "collision/shapes/shape.h"

/* No edit makes a size smaller than this. */
#define CS_LEAST_SIZE 0.001f

/* The box that the shape just fills, with a capsule's Y along its length. It is always valid: @usual_size
 * stands in for a size that is not. */
CsBox cs_shape_envelope (const CsShape *shape, float usual_size);

/* A box, sphere or capsule that takes up about as much as @envelope. */
CsShape cs_shape_from_envelope (CsShapeType type, const CsBox *envelope);

/* @motion may turn, mirror and shift. A static mesh stays where its sources are. */
void cs_shape_move (CsShape *shape, const CsTransform *motion);

/* Moves a face of the envelope outwards. A radius grows on every side, and the other faces stay. */
void cs_shape_resize (CsShape *shape, int face, float distance);

/* Makes a box's sizes positive, and its axes perpendicular unit vectors. */
void cs_box_repair (CsBox *box, CsFaults faults);

/* @after without the noise of arithmetic: as @before where it hardly differs, and else rounded. */
CsVec3 cs_vec3_tidy (CsVec3 before, CsVec3 after);
