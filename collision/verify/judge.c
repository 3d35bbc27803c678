#include "collision/verify/judge.h"

#include "collision/plastic/penetration.h"

/* A matrix that turns no axis further than this from an axis has no rounding in it. */
#define EXACT 1e-5f

/* The search for a pivot gives up after this many steps. */
#define PIVOT_STEPS 12

float
cs_measure_strain (const CsTransform *transform)
{
  CsVec3 lengths = cs_transform_lengths (transform);
  float strain = cs_vec3_largest (cs_vec3_abs (cs_vec3_sub (lengths, cs_vec3_splat (1))));

  for (int axis = 0; axis < 3; axis++)
    strain = fmaxf (strain, fabsf (cs_vec3_dot (transform->axes[axis], transform->axes[(axis + 1) % 3])));
  return strain;
}

/* How far the rounding of the line that places @transform in the group @parent may have moved @point. */
static float
measure_rounding (const CsPairCase *pair, const CsTransform *transform, guint parent, CsVec3 point)
{
  CsTransform inverse, own = *transform;
  float tilt = 0;

  if (parent > 0 && cs_transform_invert (&pair->groups[parent - 1].transform, &inverse))
    own = cs_transform_compose (&inverse, transform);
  for (int axis = 0; axis < 3; axis++)
    tilt = fmaxf (tilt, cs_vec3_distance (own.axes[axis], cs_vec3_nearest_axis (own.axes[axis])));
  return tilt < EXACT ? 0
                      : cs_rounding_measure (pair->rounding.place) +
                          fmaxf (cs_rounding_measure (pair->rounding.turn), cs_measure_strain (&own)) *
                            cs_vec3_distance (point, transform->origin);
}

static gboolean
is_in_group (const CsGroup *groups, const CsActor *actor, guint group)
{
  guint around = actor->group;

  while (around > group)
    around = groups[around - 1].parent;
  return around == group;
}

/* The sum over the lines that place the part on @side and not the other. */
static float
sum_rounding (const CsPairCase *pair, int side, CsVec3 point)
{
  guint group = pair->actors[side]->group;
  float sum =
    measure_rounding (pair, side == 0 ? &pair->parts.a.transform : &pair->parts.b.transform, group, point);

  for (; !is_in_group (pair->groups, pair->actors[1 - side], group); group = pair->groups[group - 1].parent)
    sum += measure_rounding (pair, &pair->groups[group - 1].transform, pair->groups[group - 1].parent, point);
  return sum;
}

static gboolean
is_off_its_seat (const CsPairCase *pair, const CsPartContact *contact, const CsRules *rules)
{
  const CsPlacedPart *a = &pair->parts.a, *b = &pair->parts.b;
  CsVec3 between;

  if (contact->offset <= rules->tight || cs_material_is_soft (cs_actor_get_material (pair->actors[0])) ||
      cs_material_is_soft (cs_actor_get_material (pair->actors[1])))
    return FALSE;
  between = cs_aabb_center (cs_aabb_intersection (cs_aabb_transform (a->type->bounds, &a->transform),
                                                  cs_aabb_transform (b->type->bounds, &b->transform)));
  return contact->offset > rules->tight + sum_rounding (pair, 0, between) + sum_rounding (pair, 1, between);
}

/* Whether the motion from @designed to @actual leaves some point within @bounds where it is. */
static gboolean
is_turn_within (const CsTransform *designed, const CsTransform *actual, CsAabb bounds, float play)
{
  CsVec3 point = cs_aabb_center (bounds);
  CsTransform inverse, motion;

  if (!cs_transform_invert (designed, &inverse))
    return FALSE;
  motion = cs_transform_compose (actual, &inverse);
  for (int i = 0; i < PIVOT_STEPS; i++) {
    CsVec3 shift = cs_vec3_sub (cs_transform_point (&motion, point), point);
    CsVec3 slope = cs_vec3_sub (cs_transform_transposed (&motion, shift), shift);
    CsVec3 change = cs_vec3_sub (cs_transform_vector (&motion, slope), slope);

    if (cs_vec3_length (shift) <= play)
      return cs_transform_determinant (&motion) > 0;

    /* Steepest descent on the square of the shift. */
    point = cs_vec3_mul_add (point, slope,
                             -cs_vec3_dot (slope, slope) / fmaxf (cs_vec3_dot (change, change), 1e-12f));
    point = cs_vec3_min (cs_vec3_max (point, bounds.min), bounds.max);
  }
  return FALSE;
}

static guint
find_first_fit (const GArray *fits, const CsDesignedFit *wanted)
{
  guint low = 0, high = fits->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (cs_compare_designed_fits (&g_array_index (fits, CsDesignedFit, middle), wanted) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* How thick the overlap of the two is in the shortcut that they lie as; negative if there is none. Parts that
 * studs join there, or that do not touch, are only neighbours in it. */
static float
measure_designed_overlap (const CsPairCase *pair)
{
  const GArray *fits = pair->fits;
  CsPlacedPair parts = pair->parts;
  guint first = pair->actors[0]->mould, second = pair->actors[1]->mould;
  CsDesignedFit wanted = { .moulds = { MIN (first, second), MAX (first, second) } };
  float thickness = -1;

  if (first > second)
    parts = (CsPlacedPair){ parts.cache, parts.b, parts.a };
  for (guint i = fits != NULL ? find_first_fit (fits, &wanted) : 0;
       fits != NULL && i < fits->len &&
       cs_compare_designed_fits (&g_array_index (fits, CsDesignedFit, i), &wanted) == 0;
       i++) {
    const CsTransform *pose = &g_array_index (fits, CsDesignedFit, i).pose;
    CsPlacedPair designed = { parts.cache, { parts.a.type, CS_TRANSFORM_IDENTITY }, { parts.b.type, *pose } };
    CsAabb own = parts.a.type->bounds, theirs = cs_aabb_transform (parts.b.type->bounds, pose);
    const CsPartContact *contact;
    CsPlasticPair actual;

    if (!cs_aabb_overlaps (own, theirs) || !cs_pair_plastics (&actual, &parts.a, &parts.b) ||
        !is_turn_within (pose, &actual.placement, cs_aabb_intersection (own, theirs),
                         cs_build_cache_get_rules (parts.cache)->same_place))
      continue;
    contact = cs_placed_pair_get_contact (&designed);
    if (!contact->is_duplicate && (contact->n_joints == 0 || contact->joint > CS_CONNECTOR_POST) &&
        cs_placed_pair_get_touch (&designed, contact) != CS_TOUCH_NONE)
      thickness = fmaxf (thickness, fmaxf (contact->overlap.thickness, contact->flex.thickness));
  }
  return thickness;
}

gboolean
cs_judge_interlock (const CsPairCase *pair, CsTouch touch)
{
  if (touch != CS_TOUCH_LOOSE)
    return touch == CS_TOUCH_INTERLOCK;
  return (cs_actor_get_material (pair->actors[0]) == CS_MATERIAL_MAGNET &&
          cs_actor_get_material (pair->actors[1]) == CS_MATERIAL_MAGNET) ||
         measure_designed_overlap (pair) >= 0;
}

/* A segment is too short for its clearance to tell that the cord runs through a wall, but then its middle is
 * in the wall. That of a tube may be in what the tube is pushed onto. */
static gboolean
runs_through (const CsPlacedPart *cord, const CsPlacedPart *wall, gboolean is_thick)
{
  const CsPlastic *own = &cord->type->plastic;
  CsPlasticPair pair;

  return cs_pair_plastics (&pair, wall, cord) &&
         cs_plastic_contains (pair.fixed, cs_transform_point (&pair.placement, own->centre)) &&
         (is_thick || cs_plastic_contains (own, own->centre));
}

/* Rubber is stretched over what is within it, as a tyre over its rim. Anything else only dents it, and a thin
 * wall may not cut deeper than a thick one. */
static gboolean
is_squeezed (const CsPlacedPair *parts, const CsPlacedPart *rubber, const CsPlacedPart *other,
             float thickness, const CsRules *rules)
{
  CsPlasticPair pair;

  return thickness <= rules->rubber && cs_pair_plastics (&pair, rubber, other) &&
         (cs_aabb_overlaps (
            pair.fixed->shell.bounds,
            cs_aabb_around (cs_transform_point (&pair.placement, pair.moving->centre), cs_vec3_splat (0))) ||
          cs_placed_pair_get_contact (parts)->n_joints > 0 ||
          cs_vec3_length (cs_placed_pair_get_parting (parts, cs_vec3_splat (0))) <=
            rules->rubber + rules->forgiven);
}

static gboolean
gives_way (const CsPairCase *pair, float thickness, const CsRules *rules)
{
  const CsPlacedPair *parts = &pair->parts;
  const float depths[CS_N_MATERIALS] = { [CS_MATERIAL_SPRINGY] = rules->springy,
                                         [CS_MATERIAL_CORD] = rules->cord,
                                         [CS_MATERIAL_CLOTH] = rules->cloth };
  CsPartMaterial a = cs_actor_get_material (pair->actors[0]), b = cs_actor_get_material (pair->actors[1]);
  gboolean is_thick = thickness > rules->forgiven;

  /* Of two cords, or a cord and a leaf, one can always go round the other. */
  if (depths[a] > 0 && depths[b] > 0 && (a != CS_MATERIAL_SPRINGY || b != a))
    return TRUE;
  if ((a == CS_MATERIAL_CORD && runs_through (&parts->a, &parts->b, is_thick)) ||
      (b == CS_MATERIAL_CORD && runs_through (&parts->b, &parts->a, is_thick)))
    return FALSE;
  if (!is_thick || (a == CS_MATERIAL_RUBBER && is_squeezed (parts, &parts->a, &parts->b, thickness, rules)) ||
      (b == CS_MATERIAL_RUBBER && is_squeezed (parts, &parts->b, &parts->a, thickness, rules)))
    return TRUE;
  return depths[a] + depths[b] > 0 &&
         cs_vec3_length (cs_placed_pair_get_parting (parts, cs_vec3_splat (0))) <= depths[a] + depths[b];
}

/* A joint that turns is drawn true to one angle at best. At others it may catch by as much as it can rattle,
 * which a half that is turned into the other cannot. */
static gboolean
has_play (const CsPlacedPair *parts, float thickness, const CsRules *rules)
{
  return thickness <= rules->shallow &&
         cs_vec3_length (cs_placed_pair_get_parting (parts, cs_vec3_splat (0))) <= rules->max_play;
}

/* Teeth that miss their gaps are no deeper in each other than they are long. The halves of a ratchet are
 * joined. */
static gboolean
would_mesh (const CsPlacedPair *parts, const CsPartContact *contact, float thickness, const CsRules *rules)
{
  return thickness <= rules->tooth &&
         (contact->n_joints > 0 ||
          cs_vec3_length (cs_placed_pair_get_parting (parts, cs_vec3_splat (0))) <= rules->tooth_length);
}

static CsJudgement
judge_overlap (const CsPairCase *pair, const CsPartContact *contact, const CsRules *rules)
{
  const CsPlacedPair *parts = &pair->parts;
  CsPartMaterial a = cs_actor_get_material (pair->actors[0]), b = cs_actor_get_material (pair->actors[1]);
  float thickness = fmaxf (contact->overlap.thickness, contact->flex.thickness);
  float designed = thickness > rules->forgiven ? measure_designed_overlap (pair) : -1;
  CsExcuse excuse = contact->overlap.thickness > 0 ? contact->overlap.excuse : contact->flex.excuse;

  if (designed >= 0 && (thickness <= designed + rules->forgiven || has_play (parts, thickness, rules)))
    return (CsJudgement){ CS_CONFLICT_NONE, CS_EXCUSE_DESIGN };
  if (cs_material_is_soft (a) || cs_material_is_soft (b)) {
    excuse = gives_way (pair, thickness, rules) ? CS_EXCUSE_SOFT : CS_EXCUSE_NONE;
  } else if (designed >= 0 && excuse != CS_EXCUSE_SNAP) {
    /* A shortcut shows what its hinge needs, so anything more is one half turned into the other. */
    excuse = CS_EXCUSE_NONE;
  } else if (excuse == CS_EXCUSE_NONE && a == CS_MATERIAL_GEAR && b == a &&
             would_mesh (parts, contact, thickness, rules)) {
    excuse = CS_EXCUSE_TEETH;
  }
  return (CsJudgement){ excuse == CS_EXCUSE_NONE ? CS_CONFLICT_OVERLAP : CS_CONFLICT_NONE, excuse };
}

CsJudgement
cs_judge_pair (const CsPairCase *pair, const CsPartContact *contact)
{
  const CsRules *rules = cs_build_cache_get_rules (pair->parts.cache);
  CsJudgement judged = { 0 };

  if (contact->overlap.thickness + contact->flex.thickness > 0)
    judged = judge_overlap (pair, contact, rules);
  if (judged.conflict == CS_CONFLICT_NONE && judged.excuse != CS_EXCUSE_DESIGN &&
      is_off_its_seat (pair, contact, rules))
    judged.conflict = CS_CONFLICT_OFFSET;
  return judged;
}
