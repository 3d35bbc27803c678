#include "collision/surface/search.h"

#include "collision/query/kernels.h"
#include "collision/surface/lanes.h"

#define ALWAYS_INLINE static inline __attribute__ ((always_inline))

/* Stands in for a speed of zero, so that nothing is divided by it. */
#define STILL 1e-20f

/* The stack of nodes to visit, with the one that is reached soonest on top. */
typedef struct {
  gint32 nodes[CS_TREE_STACK];
  float times[CS_TREE_STACK];
  guint len;
} Waiting;

ALWAYS_INLINE void
wait_for_root (Waiting *waiting, const CsTree *tree)
{
  waiting->nodes[0] = 0;
  waiting->times[0] = -INFINITY;
  waiting->len = tree->n_nodes > 0;
}

ALWAYS_INLINE void
wait_for (Waiting *waiting, const CsTreeNode *node, guint lanes, CsLanes times)
{
  const guint first = waiting->len;

  while (lanes != 0) {
    guint lane = cs_take_lane (&lanes), i = waiting->len++;

    for (; i > first && waiting->times[i - 1] < times[lane]; i--) {
      waiting->nodes[i] = waiting->nodes[i - 1];
      waiting->times[i] = waiting->times[i - 1];
    }
    waiting->nodes[i] = node->children[lane];
    waiting->times[i] = times[lane];
  }
}

ALWAYS_INLINE float
inverse (float speed)
{
  return 1 / (fabsf (speed) > STILL ? speed : STILL);
}

/* Möller and Trumbore's test. Edges count for both their triangles, so that no ray slips between them. */
ALWAYS_INLINE guint
hit_triangles (const CsShellLeaves *leaves, CsRay ray, CsLanes *distances, CsLanes *facing)
{
  CsLanes3 corner = cs_lanes3_load (leaves->corners[0]), direction = cs_lanes3_splat (ray.direction);
  CsLanes3 first = cs_lanes3_sub (cs_lanes3_load (leaves->corners[1]), corner);
  CsLanes3 second = cs_lanes3_sub (cs_lanes3_load (leaves->corners[2]), corner);
  CsLanes3 offset = cs_lanes3_sub (cs_lanes3_splat (ray.origin), corner);
  CsLanes3 p = cs_lanes3_cross (direction, second), q = cs_lanes3_cross (offset, first);
  CsLanes scale = 1 / cs_lanes3_dot (first, p);
  CsLanes u = cs_lanes3_dot (offset, p) * scale, v = cs_lanes3_dot (direction, q) * scale;
  CsLanes least = cs_lanes_min (cs_lanes_min (u, v), 1 - u - v);

  *distances = cs_lanes3_dot (second, q) * scale;
  *facing = scale;
  return cs_lanes_less (cs_lanes_splat (-1e-5f), least) & cs_lanes_less (cs_lanes_splat (0), *distances);
}

ALWAYS_INLINE guint
hit_bounds (const CsTreeNode *node, CsVec3 origin, CsVec3 slowness, float limit, CsLanes *enter)
{
  CsLanes leave = cs_lanes_splat (limit);

  *enter = cs_lanes_splat (0);
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; axis++) {
    float from = cs_vec3_get (origin, axis), factor = cs_vec3_get (slowness, axis);

    *enter =
      cs_lanes_max (*enter, (cs_lanes_load (factor > 0 ? node->min[axis] : node->max[axis]) - from) * factor);
    leave =
      cs_lanes_min (leave, (cs_lanes_load (factor > 0 ? node->max[axis] : node->min[axis]) - from) * factor);
  }
  return cs_lanes_less (*enter, leave * 1.00001f);
}

typedef enum {
  TRACE_ANY,
  TRACE_NEAREST,
  TRACE_SIGNED,
} Trace;

/* One triangle of a shell. */
typedef struct {
  const CsShellLeaves *leaves;
  guint lane;
} Blocker;

/* With TRACE_ANY, it sets @blocker to the triangle that it meets. */
ALWAYS_INLINE float
trace (const CsShell *shell, CsRay ray, Trace wanted, Blocker *blocker)
{
  CsVec3 slowness = { inverse (ray.direction.x), inverse (ray.direction.y), inverse (ray.direction.z) };
  float nearest = INFINITY;
  gboolean is_front = FALSE;
  Waiting waiting;

  for (wait_for_root (&waiting, &shell->tree); waiting.len-- > 0;) {
    const CsTreeNode *node = &shell->tree.nodes[waiting.nodes[waiting.len]];
    const CsShellLeaves *leaves = &shell->leaves[waiting.nodes[waiting.len]];
    CsLanes enter, distances, facing;
    guint lanes = hit_bounds (node, ray.origin, slowness, nearest, &enter);

    if (lanes & leaves->lanes) {
      for (guint hits = hit_triangles (leaves, ray, &distances, &facing) & lanes & leaves->lanes;
           hits != 0;) {
        guint lane = cs_take_lane (&hits);

        if (wanted == TRACE_ANY) {
          *blocker = (Blocker){ leaves, lane };
          return 0;
        }
        if (wanted == TRACE_SIGNED && distances[lane] < nearest)
          is_front = facing[lane] > 0;
        nearest = MIN (nearest, distances[lane]);
      }
    }

    /* Any triangle will do to stop a ray, and sorting would cost more than it saves. */
    for (lanes &= ~leaves->lanes; wanted == TRACE_ANY && lanes != 0;)
      waiting.nodes[waiting.len++] = node->children[cs_take_lane (&lanes)];
    wait_for (&waiting, node, lanes, enter);
  }
  return is_front ? -nearest : nearest;
}

static gboolean
escapes (const CsShell *shell, CsRay ray)
{
  return trace (shell, ray, TRACE_ANY, &(Blocker){ 0 }) > 0;
}

/* The sky directions in which @blocker stands from @point. They are within the planes through the point and
 * each edge. */
ALWAYS_INLINE CsSkyRays
cast_shadow (const CsSky *sky, Blocker blocker, CsVec3 point)
{
  CsVec3 to[3], normals[3];
  CsSkyRays shadow = 0;
  float volume;

  for (int i = 0; i < 3; i++)
    to[i] = cs_vec3_sub (cs_shell_leaves_get_corner (blocker.leaves, blocker.lane, i), point);
  volume = cs_vec3_dot (cs_vec3_cross (to[0], to[1]), to[2]);
  for (int i = 0; i < 3; i++)
    normals[i] = cs_vec3_scale (cs_vec3_cross (to[i], to[(i + 1) % 3]), volume);
  for (guint i = 0; i < CS_SKY_RAYS / CS_TREE_WIDTH; i++) {
    CsLanes3 directions = cs_lanes3_load (sky->groups[i]);
    CsLanes least = cs_lanes_min (
      cs_lanes_min (cs_lanes3_along (directions, normals[0]), cs_lanes3_along (directions, normals[1])),
      cs_lanes3_along (directions, normals[2]));

    shadow |= (CsSkyRays) cs_lanes_less (cs_lanes_splat (0), least) << (i * CS_TREE_WIDTH);
  }
  return shadow;
}

/* A triangle that stops one ray is near, and so stops many of the others. Those need no tracing. */
static CsSkyRays
find_escapes (const CsShell *shell, CsVec3 point, CsSkyRays rays, guint n_needed)
{
  const CsSky *sky = cs_sky ();
  CsSkyRays found = 0;

  while (n_needed > 0 && cs_sky_rays_count (rays) >= n_needed) {
    guint index = (guint) __builtin_ctzll (rays), lane = index % CS_TREE_WIDTH;
    const float (*group)[CS_TREE_WIDTH] = sky->groups[index / CS_TREE_WIDTH];
    Blocker blocker = { 0 };

    rays &= rays - 1;
    trace (shell, (CsRay){ point, { group[0][lane], group[1][lane], group[2][lane] } }, TRACE_ANY, &blocker);
    if (blocker.leaves != NULL) {
      rays &= ~cast_shadow (sky, blocker, point);
    } else {
      found |= (CsSkyRays) 1 << index;
      n_needed--;
    }
  }
  return found;
}

static float
cast (const CsShell *shell, CsRay ray)
{
  return trace (shell, ray, TRACE_NEAREST, NULL);
}

static float
cast_signed (const CsShell *shell, CsRay ray)
{
  return trace (shell, ray, TRACE_SIGNED, NULL);
}

/* A node's bounds as seen from a box: their centres from its centre, and their half sizes. */
typedef struct {
  CsLanes3 offset;
  CsLanes3 half;
  guint used;
} Relative;

ALWAYS_INLINE Relative
relate (const CsTreeNode *node, const CsBox *box)
{
  CsLanes3 min = cs_lanes3_load (node->min), max = cs_lanes3_load (node->max);
  CsLanes3 half = cs_lanes3_scale (cs_lanes3_sub (max, min), cs_lanes_splat (0.5f));

  return (Relative){ cs_lanes3_sub (cs_lanes3_sub (max, half), cs_lanes3_splat (box->center)), half,
                     cs_lanes_less (cs_lanes_splat (-1), half.x) };
}

/* A growing box, projected onto one direction. */
typedef struct {
  CsVec3 direction;
  float extent;
  float slowness[2];
} Gauge;

static Gauge
gauge_new (const CsBoxExpansion *swell, CsVec3 direction)
{
  const CsVec3 *axes = swell->box.axes;
  CsVec3 local = { cs_vec3_dot (direction, axes[0]), cs_vec3_dot (direction, axes[1]),
                   cs_vec3_dot (direction, axes[2]) };
  CsVec3 ahead = cs_vec3_max (local, cs_vec3_splat (0)), behind = cs_vec3_sub (ahead, local);

  return (Gauge){
    direction,
    cs_vec3_dot (cs_vec3_abs (local), swell->box.half_extents) +
      cs_vec3_length (cs_vec3_mul (local, swell->margin)),
    { inverse (cs_vec3_dot (ahead, swell->speeds[0]) + cs_vec3_dot (behind, swell->speeds[1])),
      inverse (cs_vec3_dot (ahead, swell->speeds[1]) + cs_vec3_dot (behind, swell->speeds[0])) },
  };
}

/* The time at which the growing box reaches the intervals from @low to @high along the gauge's direction, or
 * minus the depth if it overlaps them already. Sets @side to -1 or 1, for the side that they are on. */
ALWAYS_INLINE CsLanes
gauge_time (const Gauge *gauge, CsLanes low, CsLanes high, CsLanes *side)
{
  const CsLanes zero = { 0 };
  CsLanes gap = cs_lanes_max (low, -high) - gauge->extent;
  CsLanes slowness =
    cs_lanes_if_less (low, -high, cs_lanes_splat (gauge->slowness[0]), cs_lanes_splat (gauge->slowness[1]));

  *side = cs_lanes_if_less (low, -high, zero - 1, zero + 1);
  return cs_lanes_if_less (gap, zero, gap, gap * slowness);
}

/* For eight triangles, the separating axis that lasts longest so far. */
typedef struct {
  CsLanes3 corners[3]; /* From the box's centre, along its axes */
  CsLanes time;
  CsLanes3 direction;
} Separation;

ALWAYS_INLINE void
keep_later (Separation *best, CsLanes time, CsLanes3 direction)
{
  best->direction.x = cs_lanes_if_less (best->time, time, direction.x, best->direction.x);
  best->direction.y = cs_lanes_if_less (best->time, time, direction.y, best->direction.y);
  best->direction.z = cs_lanes_if_less (best->time, time, direction.z, best->direction.z);
  best->time = cs_lanes_max (time, best->time);
}

/* Along @axis, two of a triangle's corners always coincide, so @a and @b stand for all three. An axis of no
 * length gives NaN, which is never later. */
ALWAYS_INLINE void
try_axis (Separation *best, const CsBoxExpansion *swell, CsLanes3 axis, CsLanes3 a, CsLanes3 b)
{
  const CsLanes zero = { 0 };
  CsLanes from = cs_lanes3_dot (axis, a), to = cs_lanes3_dot (axis, b);
  CsLanes scale =
    cs_lanes_if_less (from, -to, zero - 1, zero + 1) / cs_lanes_sqrt (cs_lanes3_dot (axis, axis));
  CsLanes3 unit = cs_lanes3_scale (axis, scale), size = cs_lanes3_abs (unit);
  CsLanes3 margin = { unit.x * swell->margin.x, unit.y * swell->margin.y, unit.z * swell->margin.z };
  CsLanes gap = cs_lanes_min (from * scale, to * scale) - cs_lanes3_along (size, swell->box.half_extents) -
                cs_lanes_sqrt (cs_lanes3_dot (margin, margin));
  CsLanes speed = 0.5f * (cs_lanes3_along (size, cs_vec3_add (swell->speeds[1], swell->speeds[0])) +
                          cs_lanes3_along (unit, cs_vec3_sub (swell->speeds[1], swell->speeds[0])));

  keep_later (best, cs_lanes_if_less (gap, zero, gap, gap / cs_lanes_max (speed, zero + STILL)), unit);
}

/* A triangle is met when the last of its 13 separating axes closes. */
static CsObstacle
meet_triangles (const CsShellLeaves *leaves, guint lanes, const CsBoxExpansion *swell, const Gauge *gauges,
                CsObstacle first)
{
  const CsLanes zero = { 0 }, limit = cs_lanes_splat (first.time);
  Separation best = { .time = cs_lanes_splat (-INFINITY) };
  const CsLanes3 *p = best.corners;
  CsLanes along[3][3], side;

  for (int i = 0; i < 3; i++) {
    CsLanes3 offset =
      cs_lanes3_sub (cs_lanes3_load (leaves->corners[i]), cs_lanes3_splat (swell->box.center));

    for (int axis = 0; axis < 3; axis++)
      along[axis][i] = cs_lanes3_along (offset, swell->box.axes[axis]);
    best.corners[i] = (CsLanes3){ along[0][i], along[1][i], along[2][i] };
  }
  for (int axis = 0; axis < 3; axis++) {
    const CsLanes *v = along[axis];
    CsLanes time = gauge_time (&gauges[axis], cs_lanes_min (cs_lanes_min (v[0], v[1]), v[2]),
                               cs_lanes_max (cs_lanes_max (v[0], v[1]), v[2]), &side);

    keep_later (&best, time, cs_lanes3_scale (cs_lanes3_splat (cs_vec3_unit (axis)), side));
  }
  if ((lanes &= cs_lanes_less (best.time, limit)) != 0)
    try_axis (&best, swell, cs_lanes3_cross (cs_lanes3_sub (p[1], p[0]), cs_lanes3_sub (p[2], p[0])), p[0],
              p[0]);

  for (int i = 0; i < 3 && (lanes &= cs_lanes_less (best.time, limit)) != 0; i++) {
    CsLanes3 edge = cs_lanes3_sub (p[(i + 1) % 3], p[i]), opposite = p[(i + 2) % 3];

    try_axis (&best, swell, (CsLanes3){ zero, edge.z, -edge.y }, p[i], opposite);
    try_axis (&best, swell, (CsLanes3){ -edge.z, zero, edge.x }, p[i], opposite);
    try_axis (&best, swell, (CsLanes3){ edge.y, -edge.x, zero }, p[i], opposite);
  }
  while (lanes != 0) {
    guint lane = cs_take_lane (&lanes);

    if (best.time[lane] < first.time)
      first = (CsObstacle){ best.time[lane],
                            { best.direction.x[lane], best.direction.y[lane], best.direction.z[lane] } };
  }
  return first;
}

static CsObstacle
swell_box (const CsShell *shell, const CsBoxExpansion *swell, CsObstacle first)
{
  Gauge gauges[6];
  int n_gauges = 3;
  Waiting waiting;

  for (int i = 0; i < 3; i++) {
    const CsVec3 *axes = swell->box.axes;
    CsVec3 local = { cs_vec3_get (axes[0], i), cs_vec3_get (axes[1], i), cs_vec3_get (axes[2], i) };

    gauges[i] = gauge_new (swell, axes[i]);
    if (cs_vec3_largest (cs_vec3_abs (local)) < 1)
      gauges[n_gauges++] = gauge_new (swell, cs_vec3_unit (i));
  }

  for (wait_for_root (&waiting, &shell->tree); waiting.len-- > 0;) {
    const CsTreeNode *node = &shell->tree.nodes[waiting.nodes[waiting.len]];
    const CsShellLeaves *leaves = &shell->leaves[waiting.nodes[waiting.len]];
    CsLanes times = cs_lanes_splat (-INFINITY), side;
    Relative bounds;
    guint lanes;

    if (waiting.times[waiting.len] >= first.time)
      continue;
    bounds = relate (node, &swell->box);
    for (int i = 0; i < n_gauges; i++) {
      CsLanes middle = cs_lanes3_along (bounds.offset, gauges[i].direction);
      CsLanes half = cs_lanes3_along (bounds.half, cs_vec3_abs (gauges[i].direction));

      times = cs_lanes_max (times, gauge_time (&gauges[i], middle - half, middle + half, &side));
    }
    lanes = bounds.used & cs_lanes_less (times, cs_lanes_splat (first.time));
    if (lanes & leaves->lanes)
      first = meet_triangles (leaves, lanes & leaves->lanes, swell, gauges, first);
    wait_for (&waiting, node, lanes & ~leaves->lanes, times);
  }
  return first;
}

static guint
gather (const CsTree *points, const CsBox *box, float reach, guint *items)
{
  gint32 stack[CS_TREE_STACK];
  guint n_waiting = points->n_nodes > 0, n_items = 0;

  for (stack[0] = 0; n_waiting > 0;) {
    const CsTreeNode *node = &points->nodes[stack[--n_waiting]];
    Relative bounds = relate (node, box);
    CsLanes squared = { 0 };

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
      CsLanes gap = cs_lanes_abs (cs_lanes3_along (bounds.offset, box->axes[i])) -
                    cs_lanes3_along (bounds.half, cs_vec3_abs (box->axes[i])) -
                    cs_vec3_get (box->half_extents, i);

      gap = cs_lanes_max (gap, cs_lanes_splat (0));
      squared += gap * gap;
    }
    for (guint lanes = bounds.used & cs_lanes_less (squared, cs_lanes_splat (reach * reach)); lanes != 0;) {
      gint32 child = node->children[cs_take_lane (&lanes)];

      if (child >= 0)
        stack[n_waiting++] = child;
      else
        items[n_items++] = (guint) ~child;
    }
  }
  return n_items;
}

#ifdef CS_LANES_AVX2

const CsShellSearch cs_shell_search_avx2 = { escapes, find_escapes, cast, cast_signed, swell_box, gather };

#else

static const CsShellSearch portable = { escapes, find_escapes, cast, cast_signed, swell_box, gather };

const CsShellSearch *
cs_shell_search (void)
{
#ifdef CS_HAVE_AVX2
  if (cs_kernels () != cs_kernels_portable ())
    return &cs_shell_search_avx2;
#endif
  return &portable;
}

#endif
