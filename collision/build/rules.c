#include "collision/build/rules.h"

const CsRules cs_default_rules = {
  .seat = {
    .play = 1,              /* People and editors place parts by whole LDU */
    .min_alignment = 0.99f, /* 8 degrees */
    .min_grip = 1,
    .same_radius = 0.3f,
  },
  .nearly = CS_STUD_HEIGHT + 0.25f, /* A brick that lies on the studs that it should be on */

  .rounding = 0.3f,  /* Matrices have three decimals, and circles are polygons */
  .forgiven = 1.25f, /* Real parts are smaller than LDraw's, and have play */
  .max_snap = 1.9f,  /* Just below the 2 of a misplaced part */
  .shallow = 2.6f,   /* LDraw draws some shapes only this truly, and few hinges with their play */
  .tooth = 3.8f,     /* Few builders turn each gear to its exact mesh */
  .thick_enough = 3.9f, /* Beyond every threshold, and within the thickness of a wall */
  .snap_reach = 2.5f, /* The lip of a pin, and the jaws of a clip */

  .square = 0.9995f, /* 1.8 degrees */
  .max_play = 2.5f,  /* Such parts hang on a joint that turns, and were posed by eye */

  .same_place = 0.6f,
  .contact_gap = 1,

  .wiggle = 3,          /* Less than a wall is thick, so that a part does not pass through one */
  .sliding_play = 0.6f, /* Twice the rounding */

  .seating_reach = 14.5f, /* Half a stud along two axes, or a plate's height */
  .floor_play = 8.5f,     /* A baseplate is 4 thick, and a plate 8 */
  .unknown_reach = 60,    /* Three studs */
  .few = 4,               /* More may be a figure or a vehicle of their own */

  .pairs_of_part = 40, /* Several times what a dense model has */
  .spare_pairs = 5000, /* So that any hundred parts can be checked */
  .swelling = 40, /* It only bounds the memory */
};
