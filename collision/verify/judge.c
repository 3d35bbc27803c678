#include "collision/verify/judge.h"

#include "collision/plastic/penetration.h"
#include "collision/scene/model-edit.h"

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
measure_rounding (const CsScene *scene, const CsTransform *transform, guint parent, CsVec3 point)
{
  CsTransform space = cs_model_get_space (scene, parent), inverse, own;
  float tilt = 0;

  own = cs_transform_invert (&space, &inverse) ? cs_transform_compose (&inverse, transform) : *transform;
  for (int axis = 0; axis < 3; axis++)
    tilt = fmaxf (tilt, cs_vec3_distance (own.axes[axis], cs_vec3_nearest_axis (own.axes[axis])));
  return tilt < EXACT ? 0
                      : scene->rounding.place + fmaxf (scene->rounding.turn, cs_measure_strain (&own)) *
                                                  cs_vec3_distance (point, transform->origin);
}

/* The sum over the lines that place @actor and not @other. */
static float
sum_rounding (const CsScene *scene, guint actor, guint other, CsVec3 point)
{
  const CsActor *part = cs_scene_get_actor (scene, actor);
  float sum = measure_rounding (scene, &part->transform, part->group, point);

  for (guint i = part->group; i > 0; i = scene->groups[i - 1].parent) {
    const CsGroup *group = &scene->groups[i - 1];

    if (other - group->first_actor < group->n_actors)
      break;
    sum += measure_rounding (scene, &group->transform, group->parent, point);
  }
  return sum;
}

static gboolean
is_off_its_seat (const CsModelBuild *build, const guint actors[2], const CsPartContact *contact)
{
  CsAabb a = cs_model_build_get_bounds (build, actors[0]), b = cs_model_build_get_bounds (build, actors[1]);
  CsVec3 between = cs_aabb_center (cs_aabb_intersection (a, b));

  return contact->offset > build->rules->tight &&
         !cs_material_is_soft (cs_model_build_get_material (build, actors[0])) &&
         !cs_material_is_soft (cs_model_build_get_material (build, actors[1])) &&
         contact->offset > build->rules->tight + sum_rounding (build->scene, actors[0], actors[1], between) +
                             sum_rounding (build->scene, actors[1], actors[0], between);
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

/* How thick the overlap of @parts is in the shortcut that they lie as; negative if there is none. Parts that
 * studs join there, or that do not touch, are only neighbours in it. */
static float
measure_designed_overlap (const CsModelBuild *build, const guint actors[2], CsPlacedPair parts)
{
  const GArray *fits = build->scene->fits;
  guint first = cs_scene_get_actor (build->scene, actors[0])->mould,
        second = cs_scene_get_actor (build->scene, actors[1])->mould;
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
                         build->rules->same_place))
      continue;
    contact = cs_placed_pair_get_contact (&designed);
    if (!contact->is_duplicate && (contact->n_joints == 0 || contact->joint > CS_CONNECTOR_POST) &&
        cs_placed_pair_get_touch (&designed, contact) != CS_TOUCH_NONE)
      thickness = fmaxf (thickness, fmaxf (contact->overlap.thickness, contact->flex.thickness));
  }
  return thickness;
}

gboolean
cs_pair_is_designed (const CsModelBuild *build, const guint actors[2])
{
  return measure_designed_overlap (build, actors, cs_model_build_pair_up (build, actors[0], actors[1])) >= 0;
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

static gboolean
gives_way (const CsModelBuild *build, const guint actors[2], const CsPlacedPair *parts, float thickness)
{
  const CsRules *rules = build->rules;
  const float depths[CS_N_MATERIALS] = { [CS_MATERIAL_SPRINGY] = rules->springy,
                                         [CS_MATERIAL_CORD] = rules->cord,
                                         [CS_MATERIAL_CLOTH] = rules->cloth };
  CsPartMaterial a = cs_model_build_get_material (build, actors[0]),
                 b = cs_model_build_get_material (build, actors[1]);
  gboolean is_thick = thickness > rules->forgiven;

  /* Of two cords, or a cord and a leaf, one can always go round the other. */
  if (depths[a] > 0 && depths[b] > 0 && (a != CS_MATERIAL_SPRINGY || b != a))
    return TRUE;
  if ((a == CS_MATERIAL_CORD && runs_through (&parts->a, &parts->b, is_thick)) ||
      (b == CS_MATERIAL_CORD && runs_through (&parts->b, &parts->a, is_thick)))
    return FALSE;
  if (!is_thick || ((a == CS_MATERIAL_RUBBER || b == CS_MATERIAL_RUBBER) && thickness <= rules->rubber))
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

static gboolean
has_stud_joint (const CsPartContact *contact)
{
  return contact->n_joints > 0 && contact->joint <= CS_CONNECTOR_POST;
}

/* Whether studs join both @actors to one part. No hinge is between them then, which could have been posed. */
static gboolean
share_a_base (const CsModelBuild *build, const guint actors[2])
{
  CsNeighbours a = cs_build_get_neighbours (build->parts, build->ids[actors[0]]),
               b = cs_build_get_neighbours (build->parts, build->ids[actors[1]]);

  for (guint i = 0, k = 0; i < a.len; i++) {
    while (k < b.len && b.items[k].id < a.items[i].id)
      k++;
    if (k < b.len && b.items[k].id == a.items[i].id && has_stud_joint (a.items[i].contact) &&
        has_stud_joint (b.items[k].contact))
      return TRUE;
  }
  return FALSE;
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
judge_overlap (const CsModelBuild *build, const guint actors[2], const CsPlacedPair *parts,
               const CsPartContact *contact)
{
  const CsRules *rules = build->rules;
  CsPartMaterial a = cs_model_build_get_material (build, actors[0]),
                 b = cs_model_build_get_material (build, actors[1]);
  float thickness = fmaxf (contact->overlap.thickness, contact->flex.thickness);
  float designed = thickness > rules->forgiven ? measure_designed_overlap (build, actors, *parts) : -1;
  CsExcuse excuse = contact->overlap.thickness > 0 ? contact->overlap.excuse : contact->flex.excuse;

  if (designed >= 0 && (thickness <= designed + rules->forgiven || has_play (parts, thickness, rules)))
    return (CsJudgement){ CS_CONFLICT_NONE, CS_EXCUSE_DESIGN };
  if (cs_material_is_soft (a) || cs_material_is_soft (b)) {
    excuse = gives_way (build, actors, parts, thickness) ? CS_EXCUSE_SOFT : CS_EXCUSE_NONE;
  } else if (designed >= 0 ? excuse != CS_EXCUSE_SNAP
                           : excuse == CS_EXCUSE_POSE && share_a_base (build, actors)) {
    /* A shortcut shows what its hinge needs, so anything more is one half turned into the other. */
    excuse = CS_EXCUSE_NONE;
  } else if (excuse == CS_EXCUSE_NONE && a == CS_MATERIAL_GEAR && b == a &&
             would_mesh (parts, contact, thickness, rules)) {
    excuse = CS_EXCUSE_TEETH;
  }
  return (CsJudgement){ excuse == CS_EXCUSE_NONE ? CS_CONFLICT_OVERLAP : CS_CONFLICT_NONE, excuse };
}

CsJudgement
cs_judge_pair (const CsModelBuild *build, const guint actors[2], CsVec3 move, const CsPartContact *contact)
{
  CsPlacedPair parts = cs_model_build_pair_up (build, actors[0], actors[1]);
  CsJudgement judged = { 0 };

  parts.b.transform.origin = cs_vec3_add (parts.b.transform.origin, move);
  if (contact->overlap.thickness + contact->flex.thickness > 0)
    judged = judge_overlap (build, actors, &parts, contact);
  if (judged.conflict == CS_CONFLICT_NONE && judged.excuse != CS_EXCUSE_DESIGN &&
      is_off_its_seat (build, actors, contact))
    judged.conflict = CS_CONFLICT_OFFSET;
  return judged;
}
