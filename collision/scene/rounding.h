/* How a model's file has rounded the numbers of the lines that turn their parts by odd angles. */
#pragma once

#include "collision/math/transform.h"

/* A float does not tell more decimals than this apart. */
#define CS_MAX_DECIMALS 4

/* In decimals. */
typedef struct {
  int place;
  int turn;
} CsRounding;

/* That of a file with no lines. A matrix with fewer than three decimals shows its rounding by not being a
 * rotation. */
#define CS_ROUNDING_COARSEST ((CsRounding){ 0, 3 })

#define CS_ROUNDING_FINEST ((CsRounding){ CS_MAX_DECIMALS, CS_MAX_DECIMALS })

/* That of a file which also has a line with @transform. A number such as 0.8 may be exact, so the longest of
 * any line tell how the file was written. */
CsRounding cs_rounding_refine (CsRounding rounding, const CsTransform *transform);

/* How far a point may be from where it is after each coordinate was rounded to @decimals. */
float cs_rounding_measure (int decimals);
