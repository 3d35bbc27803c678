/* A crossing says only that two faces meet. Rays from the wedge behind it tell whether that is plastic of
 * both parts, and how thick it is there. */
#include "collision/plastic/penetration.h"

#include "collision/surface/search.h"

/* Thickness is measured no farther than this from a crossing, in LDU. */
#define MAX_LEAD 6.0f

/* Rays start this far off their place, so that none runs exactly along an edge between two triangles. */
#define NUDGE cs_vec3 (0.0013f, 0.0007f, 0.0011f)

typedef struct {
  const CsPlasticPair *pair;
  float least;
  CsPenetrationFunc func;
  gpointer user_data;
  gboolean has_crossing;
} Search;

/* Where rays from one point leave one part. From within the plastic none escapes, and most meet the back of a
 * face. Not all do: LDraw leaves faces inside its parts, such as the top of a brick under each stud. */
typedef struct {
  int n_escaped;
  int n_fronts;
} Tally;

static float
cast (const CsPlasticPair *pair, gboolean at_moving, CsVec3 origin, CsVec3 direction, Tally *tally)
{
  CsRay ray = { cs_vec3_add (origin, NUDGE), direction };
  float distance;

  if (at_moving)
    ray = (CsRay){ cs_transform_point (&pair->inverse, ray.origin),
                   cs_transform_vector (&pair->inverse, direction) };
  distance = cs_shell_search ()->cast_signed (&(at_moving ? pair->moving : pair->fixed)->shell, ray);
  tally->n_escaped += isinf (distance) != 0;
  tally->n_fronts += distance < 0;
  return fabsf (distance);
}

static gboolean
is_outside (Tally tally)
{
  return tally.n_escaped > 0 || tally.n_fronts > 2;
}

/* How far it is from @origin along @direction to the surface of either part. */
static float
cast_at_both (const CsPlasticPair *pair, CsVec3 origin, CsVec3 direction, Tally tallies[2])
{
  return fminf (cast (pair, FALSE, origin, direction, &tallies[0]),
                cast (pair, TRUE, origin, direction, &tallies[1]));
}

/* Completes @found from its point. Returns FALSE if that is not in both parts, or the overlap is too thin. */
static gboolean
measure (const Search *search, const CsVec3 directions[3], Tally tallies[2], CsPenetration *found)
{
  for (int i = 0; i < 3; i++) {
    float chord = cast_at_both (search->pair, found->point, directions[i], tallies) +
                  cast_at_both (search->pair, found->point, cs_vec3_neg (directions[i]), tallies);

    if (!(chord > search->least) || is_outside (tallies[0]) || is_outside (tallies[1]))
      return FALSE;
    if (chord < found->thickness) {
      found->thickness = chord;
      found->normal = directions[i];
    }
  }
  return TRUE;
}

static gboolean
visit_crossing (const CsCrossing *crossing, gpointer user_data)
{
  Search *search = user_data;
  const CsVec3 *normals = crossing->normals;
  CsVec3 line = cs_vec3_normalize (cs_vec3_sub (crossing->ends[1], crossing->ends[0]));
  CsVec3 inwards = cs_vec3_normalize (cs_vec3_neg (cs_vec3_add (normals[0], normals[1])));
  CsVec3 start =
    cs_vec3_mul_add (crossing->ends[0], cs_vec3_sub (crossing->ends[1], crossing->ends[0]), 0.47f);
  CsVec3 directions[] = { normals[0], normals[1], line };
  CsPenetration found = { .normal = inwards };
  Tally tallies[2] = { 0 };

  search->has_crossing = TRUE;
  start = cs_vec3_mul_add (start, normals[0], -0.01f);
  found.thickness = cast_at_both (search->pair, start, inwards, tallies);
  if (!(found.thickness > search->least) || is_outside (tallies[0]) || is_outside (tallies[1]))
    return TRUE;
  found.point = cs_vec3_mul_add (start, inwards, fminf (found.thickness / 2, MAX_LEAD));
  if (fabsf (cs_vec3_dot (normals[0], normals[1])) > 0.8f)
    directions[1] = cs_vec3_cross (normals[0], line);
  if (measure (search, directions, tallies, &found))
    search->least = search->func (&found, crossing, search->user_data);
  return search->least < INFINITY;
}

/* A point in the plastic of @plastic, under the middle of one of its triangles. */
static CsVec3
find_inner_point (const CsPlastic *plastic)
{
  const CsShellLeaves *leaves = &plastic->shell.leaves[plastic->shell.tree.n_nodes - 1];
  guint lane = (guint) __builtin_ctz (leaves->lanes);
  CsFace face = { 0 };
  CsRay ray = { 0 };

  for (int i = 0; i < 3; i++) {
    face.points[i] =
      cs_vec3 (leaves->corners[i][0][lane], leaves->corners[i][1][lane], leaves->corners[i][2][lane]);
    ray.origin = cs_vec3_mul_add (ray.origin, face.points[i], 1.0f / 3);
  }
  ray.direction = cs_vec3_normalize (cs_vec3_neg (cs_face_cross (&face)));
  ray.origin = cs_ray_at (ray, 0.01f);
  return cs_ray_at (ray, fminf (cs_shell_search ()->cast (&plastic->shell, ray) / 2, MAX_LEAD));
}

/* Without a crossing, the plastic overlaps only if all of one part is in the other. */
static void
visit_buried (const Search *search)
{
  const CsPlasticPair *pair = search->pair;
  CsAabb fixed = pair->fixed->shell.bounds, moving = pair->moving->shell.bounds;
  CsPenetration found = { .thickness = INFINITY };

  if (cs_aabb_protrusion (fixed, cs_aabb_transform (moving, &pair->placement)) < CS_TOUCH_DEPTH)
    found.point = cs_transform_point (&pair->placement, find_inner_point (pair->moving));
  else if (cs_aabb_protrusion (moving, cs_aabb_transform (fixed, &pair->inverse)) < CS_TOUCH_DEPTH)
    found.point = find_inner_point (pair->fixed);
  else
    return;
  if (measure (search, CS_TRANSFORM_IDENTITY.axes, (Tally[2]){ 0 }, &found))
    search->func (&found, NULL, search->user_data);
}

void
cs_foreach_penetration (const CsPlasticPair *pair, float least, CsPenetrationFunc func, gpointer user_data)
{
  Search search = { pair, least, func, user_data, FALSE };

  cs_crossing_search ()->visit_all (pair, visit_crossing, &search);
  if (!search.has_crossing && !cs_plastic_is_empty (pair->fixed) && !cs_plastic_is_empty (pair->moving))
    visit_buried (&search);
}

static float
keep_first (const CsPenetration *penetration, const CsCrossing *crossing, gpointer user_data)
{
  *(CsPenetration *) user_data = *penetration;
  return INFINITY;
}

gboolean
cs_find_penetration (const CsPlasticPair *pair, float least, CsPenetration *penetration)
{
  penetration->thickness = 0;
  cs_foreach_penetration (pair, least, keep_first, penetration);
  return penetration->thickness > 0;
}

float
cs_measure_way_out (const CsPlasticPair *pair, CsVec3 point, CsVec3 direction)
{
  Tally tally = { 0 };
  float way =
    cast (pair, FALSE, point, direction, &tally) + cast (pair, TRUE, point, cs_vec3_neg (direction), &tally);

  return isfinite (way) ? way : 0;
}

gboolean
cs_plastic_contains (const CsPlastic *plastic, CsVec3 point)
{
  Tally tally = { 0 };

  for (int i = 0; i < 6; i++)
    cast (&(CsPlasticPair){ .fixed = plastic }, FALSE, point,
          cs_vec3_scale (cs_vec3_unit (i % 3), i < 3 ? 1 : -1), &tally);
  return !is_outside (tally);
}
