/* Every search here has two levels. The outer collider's tree gives its primitives that come near the inner
 * collider at all, and each of those searches the inner tree. Trees are searched in their own space, and
 * primitives are tested in the world's, so a placement may scale, shear or mirror. */
#include "collision/query/pair.h"

/* Bounds grow by this share of the two colliders' size, to cover the rounding of the maps. */
#define MARGIN 1e-5f

#define EVERYWHERE cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1e30f))

typedef struct {
  const CsCollider *collider;
  /* Relative to the outer collider's origin, to stay accurate far from the world's. */
  CsTransform transform;
  CsTransform inverse;
  gboolean invertible;
} Side;

typedef struct {
  Side outer;
  Side inner;
  float margin;
  guint current;      /* The index of the outer primitive that is being tested */
  CsPrimitive placed; /* The outer primitive that is being tested, transformed */

  CsOverlapFunc func;
  gpointer user_data;
  gboolean swapped;

  float best; /* The least gap or distance so far */
  float to_outer;
  float to_inner;
  CsVec3 direction;
  CsHit hit;
  gboolean has_hit;
} Search;

static void
set_side (Side *side, const CsPlacedCollider *placed, CsVec3 origin)
{
  side->collider = placed->collider;
  side->transform = placed->transform;
  side->transform.origin = cs_vec3_sub (placed->transform.origin, origin);
  side->invertible = cs_transform_invert (&side->transform, &side->inverse);
}

static float
reach_of (const Side *side)
{
  CsAabb bounds = cs_aabb_transform (side->collider->bounds, &side->transform);

  return cs_vec3_largest (cs_vec3_max (cs_vec3_abs (bounds.min), cs_vec3_abs (bounds.max)));
}

static void
begin (Search *search, const CsPlacedCollider *outer, const CsPlacedCollider *inner)
{
  set_side (&search->outer, outer, outer->transform.origin);
  set_side (&search->inner, inner, outer->transform.origin);
  search->margin = MARGIN * (reach_of (&search->outer) + reach_of (&search->inner));
}

static CsPrimitive
place (const Side *side, guint primitive)
{
  return cs_primitive_place (&side->collider->primitives[primitive], &side->transform);
}

static CsAabb
with_margin (const Search *search, const Side *side, CsAabb bounds)
{
  CsVec3 margin = cs_transform_extent (&side->inverse, cs_vec3_splat (search->margin));

  return (CsAabb){ cs_vec3_sub (bounds.min, margin), cs_vec3_add (bounds.max, margin) };
}

/* The inner collider's bounds in the outer tree's space. If the outer transform is singular, its whole tree
 * is searched. */
static CsAabb
inner_seen_by_outer (const Search *search)
{
  CsTransform relative;

  if (!search->outer.invertible)
    return EVERYWHERE;
  relative = cs_transform_compose (&search->outer.inverse, &search->inner.transform);
  return with_margin (search, &search->outer, cs_aabb_transform (search->inner.collider->bounds, &relative));
}

/* Makes an outer primitive the current one, and returns its bounds in the inner tree's space. */
static CsAabb
enter (Search *search, guint primitive)
{
  CsPrimitive seen;

  search->current = primitive;
  search->placed = place (&search->outer, primitive);
  if (!search->inner.invertible)
    return EVERYWHERE;
  seen = cs_primitive_place (&search->placed, &search->inner.inverse);
  return with_margin (search, &search->inner, cs_primitive_bounds (&seen));
}

static gboolean
overlap_inner (guint primitive, gpointer user_data)
{
  const Search *search = user_data;
  CsPrimitive placed = place (&search->inner, primitive);
  CsOverlap overlap = { .depth = cs_primitive_depth (&search->placed, &placed) };

  overlap.primitives[search->swapped] = search->current;
  overlap.primitives[!search->swapped] = primitive;
  return !(overlap.depth >= 0) || search->func (overlap, search->user_data);
}

static gboolean
overlap_outer (guint primitive, gpointer user_data)
{
  Search *search = user_data;

  return cs_tree_query (&search->inner.collider->tree, enter (search, primitive), overlap_inner, search);
}

void
cs_pair_foreach_overlap (const CsPlacedCollider *a, const CsPlacedCollider *b, CsOverlapFunc func,
                         gpointer user_data)
{
  Search search;

  search.func = func;
  search.user_data = user_data;
  search.swapped = b->collider->n_primitives < a->collider->n_primitives;
  begin (&search, search.swapped ? b : a, search.swapped ? a : b);
  cs_tree_query (&search.outer.collider->tree, inner_seen_by_outer (&search), overlap_outer, &search);
}

static gboolean
keep_deepest (CsOverlap overlap, gpointer user_data)
{
  CsOverlap *deepest = user_data;

  if (overlap.depth > deepest->depth)
    *deepest = overlap;
  return TRUE;
}

gboolean
cs_pair_overlap (const CsPlacedCollider *a, const CsPlacedCollider *b, CsOverlap *deepest)
{
  CsOverlap found = { .depth = -1 };

  cs_pair_foreach_overlap (a, b, keep_deepest, &found);
  if (found.depth >= 0)
    *deepest = found;
  return found.depth >= 0;
}

CsContact
cs_pair_describe (const CsPlacedCollider *a, const CsPlacedCollider *b, CsOverlap overlap)
{
  Search search;
  CsPrimitive first, second;
  CsContact contact;

  begin (&search, a, b);
  first = place (&search.outer, overlap.primitives[0]);
  second = place (&search.inner, overlap.primitives[1]);
  contact = cs_primitive_contact (&first, &second);
  contact.point = cs_vec3_add (contact.point, a->transform.origin);
  return contact;
}

/* No length in the world is more than this many times as long in the tree's space: Gershgorin's bound on the
 * inverse, which is 1 for a rigid placement. */
static float
stretch_of (const Side *side)
{
  float most = 0;

  for (int i = 0; i < 3 && side->invertible; i++) {
    CsVec3 row = cs_vec3_abs (cs_transform_transposed (&side->inverse, side->inverse.axes[i]));

    most = fmaxf (most, row.x + row.y + row.z);
  }
  return side->invertible ? sqrtf (most) : 1;
}

/* The distance that is left to search, in a tree's space. It is negative, which ends the search, once the gap
 * is zero. */
static float
gap_left (const Search *search, float stretch)
{
  return search->best > 0 ? search->best * stretch : -1;
}

static float
gap_inner (guint primitive, float max_distance, gpointer user_data)
{
  Search *search = user_data;
  CsPrimitive placed = place (&search->inner, primitive);

  search->best = fminf (search->best, fmaxf (-cs_primitive_contact (&search->placed, &placed).depth, 0));
  return gap_left (search, search->to_inner);
}

static float
gap_outer (guint primitive, float max_distance, gpointer user_data)
{
  Search *search = user_data;

  cs_tree_query_near (&search->inner.collider->tree, enter (search, primitive),
                      gap_left (search, search->to_inner), gap_inner, search);
  return gap_left (search, search->to_outer);
}

float
cs_pair_gap (const CsPlacedCollider *a, const CsPlacedCollider *b, float max_gap)
{
  Search search = { .best = max_gap };

  begin (&search, a, b);
  search.to_outer = stretch_of (&search.outer);
  search.to_inner = stretch_of (&search.inner);
  cs_tree_query_near (&a->collider->tree, inner_seen_by_outer (&search), max_gap * search.to_outer, gap_outer,
                      &search);
  return search.best;
}

static float
cast_inner (guint primitive, float max_distance, gpointer user_data)
{
  Search *search = user_data;
  CsPrimitive placed = place (&search->inner, primitive);

  if (cs_primitive_cast (&search->placed, search->direction, search->best, &placed, &search->hit)) {
    search->has_hit = TRUE;
    search->best = search->hit.distance;
  }
  return search->has_hit ? gap_left (search, 1) : search->best;
}

static void
cast_bounds (Search *search, const Side *side, CsAabb bounds, CsVec3 direction, CsTreeCastFunc func)
{
  CsRay ray = { cs_aabb_center (bounds),
                side->invertible ? cs_transform_vector (&side->inverse, direction) : cs_vec3_splat (0) };

  cs_tree_cast (&side->collider->tree, ray, cs_aabb_half (bounds), search->best, func, search);
}

static float
cast_outer (guint primitive, float max_distance, gpointer user_data)
{
  Search *search = user_data;

  cast_bounds (search, &search->inner, enter (search, primitive), search->direction, cast_inner);
  return search->has_hit ? gap_left (search, 1) : search->best;
}

gboolean
cs_pair_cast (const CsPlacedCollider *moving, CsVec3 direction, float max_distance,
              const CsPlacedCollider *target, CsHit *hit)
{
  Search search = { .best = max_distance, .direction = direction };

  begin (&search, moving, target);
  cast_bounds (&search, &search.outer, inner_seen_by_outer (&search), cs_vec3_neg (direction), cast_outer);
  if (search.has_hit)
    *hit = search.hit;
  return search.has_hit;
}
