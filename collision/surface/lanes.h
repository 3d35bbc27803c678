/* SIMD vectors of eight floats, for search.c. That file is compiled twice: plainly, and with CS_LANES_AVX2.
 * Both builds do the same operations, so they give the same bits. */
#pragma once

#include "collision/query/tree.h"

#include <string.h>

#ifdef CS_LANES_AVX2
#include <immintrin.h>
#endif

typedef float CsLanes __attribute__ ((vector_size (4 * CS_TREE_WIDTH)));

typedef struct {
  CsLanes x, y, z;
} CsLanes3;

static inline CsLanes
cs_lanes_splat (float v)
{
  return (CsLanes){ v, v, v, v, v, v, v, v };
}

static inline CsLanes
cs_lanes_load (const float values[CS_TREE_WIDTH])
{
  CsLanes lanes;

  memcpy (&lanes, values, sizeof lanes);
  return lanes;
}

/* @yes where @a < @b, and @no elsewhere. */
static inline CsLanes
cs_lanes_if_less (CsLanes a, CsLanes b, CsLanes yes, CsLanes no)
{
#ifdef CS_LANES_AVX2
  return _mm256_blendv_ps (no, yes, _mm256_cmp_ps (a, b, _CMP_LT_OQ));
#else
  for (int i = 0; i < CS_TREE_WIDTH; i++)
    no[i] = a[i] < b[i] ? yes[i] : no[i];
  return no;
#endif
}

/* A bit for each lane where @a < @b. */
static inline guint
cs_lanes_less (CsLanes a, CsLanes b)
{
#ifdef CS_LANES_AVX2
  return (guint) _mm256_movemask_ps (_mm256_cmp_ps (a, b, _CMP_LT_OQ));
#else
  guint bits = 0;

  for (int i = 0; i < CS_TREE_WIDTH; i++)
    bits |= (guint) (a[i] < b[i]) << i;
  return bits;
#endif
}

static inline CsLanes
cs_lanes_min (CsLanes a, CsLanes b)
{
#ifdef CS_LANES_AVX2
  return _mm256_min_ps (a, b);
#else
  return cs_lanes_if_less (a, b, a, b);
#endif
}

static inline CsLanes
cs_lanes_max (CsLanes a, CsLanes b)
{
#ifdef CS_LANES_AVX2
  return _mm256_max_ps (a, b);
#else
  return cs_lanes_if_less (b, a, a, b);
#endif
}

static inline CsLanes
cs_lanes_sqrt (CsLanes a)
{
#ifdef CS_LANES_AVX2
  return _mm256_sqrt_ps (a);
#else
  for (int i = 0; i < CS_TREE_WIDTH; i++)
    a[i] = sqrtf (a[i]);
  return a;
#endif
}

static inline CsLanes
cs_lanes_abs (CsLanes a)
{
  return cs_lanes_max (a, -a);
}

static inline CsLanes3
cs_lanes3_splat (CsVec3 v)
{
  return (CsLanes3){ cs_lanes_splat (v.x), cs_lanes_splat (v.y), cs_lanes_splat (v.z) };
}

static inline CsLanes3
cs_lanes3_load (const float values[3][CS_TREE_WIDTH])
{
  return (CsLanes3){ cs_lanes_load (values[0]), cs_lanes_load (values[1]), cs_lanes_load (values[2]) };
}

static inline CsLanes3
cs_lanes3_sub (CsLanes3 a, CsLanes3 b)
{
  return (CsLanes3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline CsLanes3
cs_lanes3_scale (CsLanes3 a, CsLanes factor)
{
  return (CsLanes3){ a.x * factor, a.y * factor, a.z * factor };
}

static inline CsLanes3
cs_lanes3_abs (CsLanes3 a)
{
  return (CsLanes3){ cs_lanes_abs (a.x), cs_lanes_abs (a.y), cs_lanes_abs (a.z) };
}

static inline CsLanes
cs_lanes3_dot (CsLanes3 a, CsLanes3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline CsLanes
cs_lanes3_along (CsLanes3 a, CsVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline CsLanes3
cs_lanes3_cross (CsLanes3 a, CsLanes3 b)
{
  return (CsLanes3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}
