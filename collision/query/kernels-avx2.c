#include "collision/query/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

/* Only these functions are compiled for AVX2, so the program still starts on any x86-64. */
#define AVX2 __attribute__ ((target ("avx2")))

/* Eight 3D vectors, one in each lane. */
typedef struct {
  __m256 x, y, z;
} Vec3x8;

AVX2 static inline __m256
overlaps_along (const CsTreeNode *node, int axis, float low, float high)
{
  return _mm256_and_ps (_mm256_cmp_ps (_mm256_loadu_ps (node->min[axis]), _mm256_set1_ps (high), _CMP_LE_OQ),
                        _mm256_cmp_ps (_mm256_set1_ps (low), _mm256_loadu_ps (node->max[axis]), _CMP_LE_OQ));
}

AVX2 static guint
overlapping_lanes (const CsTreeNode *node, const CsAabb *bounds)
{
  __m256 xy = _mm256_and_ps (overlaps_along (node, 0, bounds->min.x, bounds->max.x),
                             overlaps_along (node, 1, bounds->min.y, bounds->max.y));

  return (guint) _mm256_movemask_ps (
    _mm256_and_ps (xy, overlaps_along (node, 2, bounds->min.z, bounds->max.z)));
}

AVX2 static inline Vec3x8
shuffle (Vec3x8 v, __m256i order)
{
  return (Vec3x8){ _mm256_permutevar8x32_ps (v.x, order), _mm256_permutevar8x32_ps (v.y, order),
                   _mm256_permutevar8x32_ps (v.z, order) };
}

AVX2 static inline __m256
abs_dot (Vec3x8 a, CsVec3 b)
{
  return _mm256_andnot_ps (_mm256_set1_ps (-0.0f), a.x * b.x + a.y * b.y + a.z * b.z);
}

/* The overlaps along the cross products of eight pairs of edges. */
AVX2 static inline __m256
overlaps (Vec3x8 u, Vec3x8 v, const CsVec3 edges[6], CsVec3 offset)
{
  const __m256 infinity = _mm256_set1_ps (INFINITY);
  Vec3x8 axis = { u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x };
  __m256 squared = axis.x * axis.x + axis.y * axis.y + axis.z * axis.z;
  __m256 counts = _mm256_and_ps (_mm256_cmp_ps (squared, _mm256_set1_ps (CS_SHORTEST_AXIS), _CMP_GT_OQ),
                                 _mm256_cmp_ps (squared, infinity, _CMP_LT_OQ));
  __m256 overlap = -abs_dot (axis, offset);

  for (int k = 0; k < 6; k++)
    overlap += abs_dot (axis, edges[k]);
  return _mm256_min_ps (_mm256_blendv_ps (infinity, overlap / _mm256_sqrt_ps (squared), counts), infinity);
}

AVX2 static float
box_depth (const CsTransform *a, const CsTransform *b)
{
  const CsVec3 e[] = { a->axes[0], a->axes[1], a->axes[2], b->axes[0], b->axes[1], b->axes[2] };
  const Vec3x8 edges = {
    { e[0].x, e[1].x, e[2].x, e[3].x, e[4].x, e[5].x },
    { e[0].y, e[1].y, e[2].y, e[3].y, e[4].y, e[5].y },
    { e[0].z, e[1].z, e[2].z, e[3].z, e[4].z, e[5].z },
  };
  CsVec3 offset = cs_vec3_sub (b->origin, a->origin);
  __m256 first = overlaps (shuffle (edges, _mm256_setr_epi32 (0, 0, 0, 0, 0, 1, 1, 1)),
                           shuffle (edges, _mm256_setr_epi32 (1, 2, 3, 4, 5, 2, 3, 4)), e, offset);
  __m256 second = overlaps (shuffle (edges, _mm256_setr_epi32 (1, 2, 2, 2, 3, 3, 4, 4)),
                            shuffle (edges, _mm256_setr_epi32 (5, 3, 4, 5, 4, 5, 5, 5)), e, offset);
  __m256 least = _mm256_min_ps (first, second);
  __m128 four = _mm_min_ps (_mm256_castps256_ps128 (least), _mm256_extractf128_ps (least, 1));
  __m128 two = _mm_min_ps (four, _mm_movehl_ps (four, four));

  return MIN (two[0], two[1]);
}

const CsKernels *
cs_kernels_avx2 (void)
{
  static const CsKernels kernels = { "AVX2", overlapping_lanes, box_depth };

  return __builtin_cpu_supports ("avx2") ? &kernels : NULL;
}

#else

const CsKernels *
cs_kernels_avx2 (void)
{
  return NULL;
}

#endif
