/* The inside of ColliderscopeVerdict. The command line prints and draws the review. */
#pragma once

#include "collision/verify/review.h"
#include "src/api/boundary.h"

struct ColliderscopeVerdict {
  CsReview *review;
  double seconds; /* That the check took, without reading */
  char *headline;
  ColliderscopeFinding *findings; /* One for each diagnostic of the review */
};
