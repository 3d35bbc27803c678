/* Every threshold by which a build is judged. Lengths are in LDU, and 2.5 of those make a millimetre. */
#pragma once

#include "collision/joints/seat.h"

/* Its bytes are hashed for the caches, so it has no padding and no pointers. rules.c gives the reason for
 * each default. */
typedef struct {
  CsSeatRules seat;
  float nearly; /* Connectors nearly meet if a move of no more than this would seat them */

  /* The thickness of an overlap. */
  float rounding;     /* Up to this it is none */
  float forgiven;     /* Up to this any two parts may have it */
  float max_snap;     /* Below this a joint that snaps or clamps may, within @snap_reach of its radius */
  float shallow;      /* Up to this a hinge or an interlock may, and elsewhere it may be only a doubt */
  float tooth;        /* Up to this two gears may */
  float thick_enough; /* From this on it is measured no further */
  float snap_reach;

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

  float seating_reach; /* The longest move that is tried to seat a part which is in another's way */
  float floor_play;    /* Parts whose lowest points are this nearly level stand on one floor */
  float unknown_reach; /* A part with no shape may hold what is this near to its origin */
  guint few;           /* More parts than this are never called loose */

  /* A build is a pile, and is not checked, if more pairs of its parts are close than @pairs_of_part for each
   * part and @spare_pairs. Two are close if their own boxes are, however they are turned. The boxes along the
   * world's axes, which make two parts neighbours, swell with a tilt, so those may make @swelling times as
   * many pairs. */
  guint pairs_of_part;
  guint spare_pairs;
  guint swelling;
} CsRules;

extern const CsRules cs_default_rules;
