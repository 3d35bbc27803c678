/* Every threshold by which a build is judged. Lengths are in LDU, and 2.5 of those make a millimetre. */
#pragma once

#include "collision/joints/seat.h"

/* Its bytes are hashed for the caches, so it has no padding and no pointers. rules.c gives the reason for
 * each default. */
typedef struct {
  CsSeatRules seat;
  float nearly; /* Connectors nearly meet if a move of no more than this would seat them */
  float tight;  /* A stud, a pin or an axle may be this far off its seat, besides the rounding of the file */

  /* The thickness of an overlap. */
  float rounding;     /* Up to this it is none */
  float forgiven;     /* Up to this any two parts may have it */
  float max_snap;     /* Below this a joint that snaps or clamps may, within @snap_reach of its radius */
  float max_grasp;    /* Up to this a hinge, a ball or an interlock may */
  float shallow;      /* Up to this it may be only a doubt */
  float rubber;       /* Up to this rubber may */
  float tooth;        /* Up to this two gears may */
  float thick_enough; /* From this on it is measured no further */
  float snap_reach;

  /* The clearance of an overlap, up to which a soft part gives way. */
  float springy;
  float cord;
  float cloth;
  float tooth_length; /* And up to which two gears would mesh */

  /* A part is distorted if its matrix stretches or shears it by more than the share @distortion; or by more
   * than @sloppiness, if that changes its length by more than @nearly. */
  float distortion;
  float sloppiness;

  /* Parts are posed if an axis of one has a cosine below @square with each of the other's. They may then
   * overlap by as much as a move of @max_play undoes. */
  float square;
  float max_play;

  float same_place;  /* Two placements of one part that differ by less are copies */
  float contact_gap; /* Parts that are no farther apart touch */

  /* Parts interlock if a move of @wiggle meets an overlap thicker than @sliding_play, both ways on two axes.
   */
  float wiggle;
  float sliding_play;

  float nudge;         /* A part in another's way is only misaligned if a move of up to this would seat it */
  float seating_reach; /* The longest move that is tried first to seat a part */
  float far_reach;     /* The longest that is tried after that, apart from those straight up or down */

  float floor_play; /* A figure, or a piece beside a baseplate, stands on the floor if it is this near */
  float
    low_flight; /* A loose part beside the model that is no higher than this was only laid out carelessly */
  guint few;    /* More parts than this are a piece of their own, and no stray parts */

  /* A piece in the air may be a model on display if it has this many parts, and is this far above the rest.
   */
  guint display_parts;
  float display_gap;

  /* A part with no shape may hold what is within @unknown_reach of its origin, and what is up to
   * @unknown_height above or below. What is level with its origin may stand on it up to @unknown_width away.
   */
  float unknown_reach;
  float unknown_height;
  float unknown_width;

  /* A build is a pile, and is not checked, if more pairs of its parts are close than @pairs_of_part for each
   * part and @spare_pairs. Two are close if their own boxes are, however they are turned. The boxes along the
   * world's axes, which make two parts neighbours, swell with a tilt, so those may make @swelling times as
   * many pairs. */
  guint pairs_of_part;
  guint spare_pairs;
  guint swelling;
} CsRules;

extern const CsRules cs_default_rules;
