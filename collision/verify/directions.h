/* Moves in a builder's measures. Every result is translated and newly allocated. */
#pragma once

#include "collision/math/vec3.h"

/* @length, in LDU, as "2 plates" if it @is_height, and else as "half a stud". One that is no round number of
 * those stays in LDU. */
char *cs_describe_distance (float length, gboolean is_height);

/* "one plate up and half a stud to the left", for one who looks at the model's front, which faces -Z. */
char *cs_describe_move (CsVec3 move);
