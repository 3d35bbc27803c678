/* Where a plane cuts the plastic of a part. */
#pragma once

#include "collision/plastic/plastic.h"
#include "collision/shapes/shape.h"

/* A new mesh in the part's space. Its two-sided faces fill the plastic on @plane, whose normal has unit
 * length. Its edges are where that meets the air. */
CsMesh *cs_plastic_cut (const CsPlastic *plastic, CsPlane plane);
