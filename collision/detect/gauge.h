/* Feels a part's surface with rays around an axis. The axis is a frame's -Y, and depths are measured along
 * it. */
#pragma once

#include "collision/surface/shell.h"

/* A ring has this many spokes, from the frame's X towards its Z. A set of them is a bit for each. */
#define CS_SPOKES 32

typedef guint32 CsSpokes;

#define CS_ALL_SPOKES 0xffffffffu
#define CS_EIGHT_SPOKES 0x11111111u
#define CS_SQUARE_SPOKES 0x01010101u /* Along X and Z */
#define CS_DIAGONAL_SPOKES 0x10101010u

typedef struct {
  const CsShell *shell;
  CsTransform frame;
} CsGauge;

/* A distance for each spoke; NaN for one that was not measured. */
typedef struct {
  float distances[CS_SPOKES];
} CsRing;

/* The same axis the other way round, starting at @depth. */
CsGauge cs_gauge_reversed (CsGauge gauge, float depth);

CsVec3 cs_gauge_point (const CsGauge *gauge, float depth);

/* The direction of @spoke. */
CsVec3 cs_gauge_spoke (const CsGauge *gauge, int spoke);

/* How far it is from the axis at @depth to the first surface along each of @spokes. */
CsRing cs_gauge_bore (const CsGauge *gauge, float depth, CsSpokes spokes);

/* The radius of the first surface that is met at @depth on the way in from the radius @from. */
CsRing cs_gauge_rod (const CsGauge *gauge, float depth, float from, CsSpokes spokes);

/* How far rays run along the axis that start at @depth and @radius. */
CsRing cs_gauge_lengthwise (const CsGauge *gauge, float depth, float radius, CsSpokes spokes);

/* How far the axis itself is clear from @depth on. */
float cs_gauge_axis (const CsGauge *gauge, float depth);

/* The spokes whose distance is from @low to @high. */
CsSpokes cs_ring_between (const CsRing *ring, float low, float high);

static inline int
cs_spokes_count (CsSpokes spokes)
{
  return __builtin_popcount (spokes);
}

static inline CsSpokes
cs_spokes_turned (CsSpokes spokes, int steps)
{
  return steps == 0 ? spokes : spokes << steps | spokes >> (CS_SPOKES - steps);
}

/* The most steps from one of @spokes to the next. More than half a turn means that they hold nothing. */
int cs_spokes_widest_gap (CsSpokes spokes);
