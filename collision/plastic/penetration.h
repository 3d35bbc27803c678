/* How far the plastic of two parts overlaps. */
#pragma once

#include "collision/plastic/crossing.h"

/* A point that is in the plastic of both parts. */
typedef struct {
  CsVec3 point;
  float thickness; /* Of the overlap around it, in the direction in which that is thinnest */
  CsVec3 normal;   /* That direction, as a unit vector. It may point either way */
} CsPenetration;

/* Returns the thickness that a further penetration must exceed to be of interest, or infinity to stop. */
typedef float (*CsPenetrationFunc) (const CsPenetration *penetration, const CsCrossing *crossing,
                                    gpointer user_data);

/* Visits a penetration for each crossing at which the overlap is thicker than @least. For a part that is
 * buried in the other, the crossing is NULL. */
void cs_foreach_penetration (const CsPlasticPair *pair, float least, CsPenetrationFunc func,
                             gpointer user_data);

/* The first penetration that is thicker than @least. Returns FALSE if there is none. */
gboolean cs_find_penetration (const CsPlasticPair *pair, float least, CsPenetration *penetration);

/* How far the moving part must go along the unit vector @direction, at least, before it has left the piece of
 * the fixed part that it shares at @point. */
float cs_measure_way_out (const CsPlasticPair *pair, CsVec3 point, CsVec3 direction);

/* Whether @point is in @plastic, by the rays that confirm a penetration. */
gboolean cs_plastic_contains (const CsPlastic *plastic, CsVec3 point);
