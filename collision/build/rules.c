#include "collision/build/rules.h"

const CsRules cs_default_rules = {
  .seat = {
    .play = 1,              /* People and editors place parts by whole LDU */
    .min_alignment = 0.99f, /* 8 degrees */
    .min_grip = 1,          /* The least that whole LDU can tell from none */
    .same_radius = 0.3f,    /* The rounding */
  },
  .nearly = CS_STUD_HEIGHT + 0.25f, /* A brick that lies on the studs that it should be on */
  .tight = 0.5f, /* The play of a real joint, which is 0.2 mm */

  .rounding = 0.3f,  /* Matrices have three decimals, and circles are polygons */
  .forgiven = 1.25f, /* Real parts are smaller than LDraw's, and have play */
  .max_snap = 1.9f,  /* Just below the 2 of a misplaced part */
  .max_grasp = 2.1f, /* The lip of a ball's socket, which LDraw draws as if no ball were in it */
  .shallow = 2.6f,   /* LDraw draws some shapes only this truly */
  .rubber = 3,       /* Three quarters of a small tyre's wall */
  .tooth = 3.8f,     /* Few builders turn each gear to its exact mesh */
  .thick_enough = 3.9f, /* Beyond every threshold, and within the thickness of a wall */
  .snap_reach = 2.5f, /* The lip of a pin, and the jaws of a clip */

  .springy = 6, /* Less than a plate is high: a leaf bends past a stud, and not through a plate */
  .cord = 6,    /* Less than a hose is wide, so one may miss its way but not lie in a wall */
  .cloth = 8,   /* LDraw has it flat or in one fold, and it drapes over a plate */
  .tooth_length = 6, /* With the play at its root */

  .distortion = 0.045f, /* Matrices of two decimals in several submodels come to 4% */
  .sloppiness = 0.015f, /* One such matrix comes to 1% */

  .square = 0.9995f, /* 1.8 degrees */
  .max_play = 2.5f,  /* Such parts hang on a joint that turns, and were posed by eye */

  .same_place = 0.6f, /* Twice the rounding */
  .contact_gap = 1,   /* As the play of a seat */

  .wiggle = 3,          /* Less than a wall is thick, so that a part does not pass through one */
  .sliding_play = 0.4f, /* Just above the rounding, since the lip of a ball's socket is shallow */

  .nudge = 3.5f,          /* Short of a whole stud's height inside a wall */
  .seating_reach = 14.5f, /* Half a stud along two axes, or a plate's height */
  .far_reach = 20.5f,     /* A whole stud */

  .floor_play = 4.5f, /* A baseplate is 4 thick, and figures beside it are often level with its top */
  .low_flight = 30,   /* A brick with its studs */
  .few = 4,

  .display_parts = 16, /* A small vehicle */
  .display_gap = 48,   /* Two bricks. Anything nearer looks like a storey that has lost its place */

  .unknown_reach = 60,   /* Three studs */
  .unknown_height = 244, /* The tallest supports have ten bricks */
  .unknown_width = 480,  /* Half of the largest baseplate */

  .pairs_of_part = 40, /* Several times what a dense model has */
  .spare_pairs = 5000, /* So that any hundred parts can be checked */
  .swelling = 40, /* It only bounds the memory */
};
