#include "collision/detect/gauge.h"

#include "collision/surface/search.h"

/* Rays start this far off their place, so that none runs exactly along an edge between two triangles. */
#define NUDGE cs_vec3 (0.0031f, 0.0017f, 0.0023f)

/* From a table rather than from cosf(), whose last bit differs between systems. */
static float
cosine (int spoke)
{
  static const float quarter[] = { 1,           0.98078528f, 0.92387953f,
                                   0.83146961f, 0.70710678f, 0.55557023f,
                                   0.38268343f, 0.19509032f, 0 };
  int folded = spoke % CS_SPOKES > CS_SPOKES / 2 ? CS_SPOKES - spoke % CS_SPOKES : spoke % CS_SPOKES;

  return folded > CS_SPOKES / 4 ? -quarter[CS_SPOKES / 2 - folded] : quarter[folded];
}

CsVec3
cs_gauge_spoke (const CsGauge *gauge, int spoke)
{
  return cs_transform_vector (&gauge->frame, cs_vec3 (cosine (spoke), 0, cosine (spoke + 3 * CS_SPOKES / 4)));
}

static float
cast (const CsGauge *gauge, CsVec3 origin, CsVec3 direction)
{
  return cs_shell_search ()->cast (gauge->shell, (CsRay){ cs_vec3_add (origin, NUDGE), direction });
}

CsVec3
cs_gauge_point (const CsGauge *gauge, float depth)
{
  return cs_vec3_mul_add (gauge->frame.origin, gauge->frame.axes[1], -depth);
}

CsGauge
cs_gauge_reversed (CsGauge gauge, float depth)
{
  gauge.frame.origin = cs_gauge_point (&gauge, depth);
  gauge.frame.axes[1] = cs_vec3_neg (gauge.frame.axes[1]);
  gauge.frame.axes[2] = cs_vec3_neg (gauge.frame.axes[2]);
  return gauge;
}

CsRing
cs_gauge_bore (const CsGauge *gauge, float depth, CsSpokes spokes)
{
  CsRing ring;

  for (int i = 0; i < CS_SPOKES; i++)
    ring.distances[i] =
      spokes >> i & 1 ? cast (gauge, cs_gauge_point (gauge, depth), cs_gauge_spoke (gauge, i)) : NAN;
  return ring;
}

CsRing
cs_gauge_rod (const CsGauge *gauge, float depth, float from, CsSpokes spokes)
{
  CsRing ring;

  for (int i = 0; i < CS_SPOKES; i++) {
    CsVec3 outwards = cs_gauge_spoke (gauge, i);

    ring.distances[i] =
      spokes >> i & 1 ? from - cast (gauge, cs_vec3_mul_add (cs_gauge_point (gauge, depth), outwards, from),
                                     cs_vec3_neg (outwards))
                      : NAN;
  }
  return ring;
}

CsRing
cs_gauge_lengthwise (const CsGauge *gauge, float depth, float radius, CsSpokes spokes)
{
  CsRing ring;

  for (int i = 0; i < CS_SPOKES; i++)
    ring.distances[i] =
      spokes >> i & 1
        ? cast (gauge, cs_vec3_mul_add (cs_gauge_point (gauge, depth), cs_gauge_spoke (gauge, i), radius),
                cs_vec3_neg (gauge->frame.axes[1]))
        : NAN;
  return ring;
}

float
cs_gauge_axis (const CsGauge *gauge, float depth)
{
  return cast (gauge, cs_gauge_point (gauge, depth), cs_vec3_neg (gauge->frame.axes[1]));
}

CsSpokes
cs_ring_between (const CsRing *ring, float low, float high)
{
  CsSpokes spokes = 0;

  for (int i = 0; i < CS_SPOKES; i++)
    spokes |= (CsSpokes) (ring->distances[i] >= low && ring->distances[i] <= high) << i;
  return spokes;
}

int
cs_spokes_widest_gap (CsSpokes spokes)
{
  int widest = 0;

  for (int i = 0, gap = 0; i < 2 * CS_SPOKES; i++) {
    gap++;
    widest = MAX (widest, gap);
    if (spokes >> i % CS_SPOKES & 1)
      gap = 0;
  }
  return widest;
}
