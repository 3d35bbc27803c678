/* The sizes of the bricks' own features as LDraw draws them, in LDU, beyond those in joints/connector.h.
 * Every length that the detector tests for is one of these, give or take a margin that is named where it is
 * used. */
#pragma once

#include "collision/joints/connector.h"

#define CS_WALL 4.0f /* The thickness of a wall, and of a brick's top */

/* A pin's collar and lip, and the wider mouth of its hole, are each this long. */
#define CS_COLLAR_LENGTH 2.0f
#define CS_COLLAR_RADIUS 8.0f /* That of the mouth too */
#define CS_LIP_RADIUS 6.5f

/* The shortest cylinder that means anything is a hole through a sheet of metal. Of the others, it is a
 * collar. */
#define CS_MIN_CYLINDER 0.9f

/* Anything thinner than this is a sheet, whose holes take no stud. */
#define CS_MAX_SHEET (CS_PLATE_HEIGHT - 0.1f)

/* An axle is a cross whose arms reach a stud's radius, and have this half width. */
#define CS_ARM_HALF_WIDTH 2.0f

/* Its rounded tip is at most this long. */
#define CS_AXLE_TIP 3.0f

/* What LDraw's numbers may be off by, with their few decimals. */
#define CS_DRAWING_PLAY 0.3f

/* A surface that is meant to be at some radius may be this far off it, since circles are polygons. */
#define CS_RADIUS_PLAY 0.35f

/* Two unit vectors whose product is above this are parallel. It is 2.6 degrees. */
#define CS_PARALLEL 0.999f
