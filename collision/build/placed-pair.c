#include "collision/build/placed-pair.h"

#include "collision/base/hash.h"
#include "collision/plastic/clearance.h"

/* A placement is rounded to one in this many LDU, and in this many of a matrix's unit. */
#define PLACE_STEPS 64
#define TURN_STEPS 4096

/* From QUESTION_PARTING on they are about a move of the second part. */
typedef enum {
  QUESTION_CONTACT,
  QUESTION_TOUCH,
  QUESTION_BEARINGS,
  QUESTION_PARTING,
  QUESTION_STOPPING,
} QuestionKind;

/* Two parts in the space of the fixed one, and the key of a question about them. */
typedef struct {
  CsPlacedPart fixed;
  CsPlacedPart moving;
  guint64 key;
} Question;

static gboolean
is_scaled (const CsTransform *transform)
{
  return cs_vec3_distance (cs_transform_lengths (transform), cs_vec3_splat (1)) > 0.1f;
}

/* Whether the second part is the fixed one. Lengths are measured in that part's space, so it must not be
 * scaled. And the walk through the two is quicker if it has the more triangles. */
static gboolean
is_swapped (const CsPlacedPair *pair)
{
  return is_scaled (&pair->a.transform) != is_scaled (&pair->b.transform)
           ? is_scaled (&pair->a.transform)
           : pair->a.type->plastic.shell.tree.n_items < pair->b.type->plastic.shell.tree.n_items;
}

/* Returns FALSE if either part is flattened. */
static gboolean
ask (Question *question, QuestionKind kind, const CsPlacedPair *pair)
{
  gboolean swaps = kind < QUESTION_PARTING && is_swapped (pair);
  CsPlacedPart fixed = swaps ? pair->b : pair->a, moving = swaps ? pair->a : pair->b;
  guint64 key = cs_hash_mix (cs_hash_mix (cs_hash_mix (0, kind), fixed.type->hash), moving.type->hash);
  CsPlasticPair plastics;

  if (!cs_pair_plastics (&plastics, &fixed, &moving))
    return FALSE;
  fixed.transform = CS_TRANSFORM_IDENTITY;
  moving.transform.origin = cs_vec3_round (plastics.placement.origin, PLACE_STEPS);
  for (int axis = 0; axis < 3; axis++)
    moving.transform.axes[axis] = cs_vec3_round (plastics.placement.axes[axis], TURN_STEPS);
  *question = (Question){ fixed, moving,
                          cs_hash_bytes (key, (const char *) &moving.transform, sizeof moving.transform) };
  return TRUE;
}

const CsPartContact *
cs_placed_pair_get_contact (const CsPlacedPair *pair)
{
  static const CsPartContact none = { .n_joints = 0 };
  g_autoptr (GByteArray) found = NULL;
  const CsPartContact *known;
  Question question;

  if (!ask (&question, QUESTION_CONTACT, pair))
    return &none;
  known = cs_build_cache_look_up (pair->cache, question.key).data;
  if (known != NULL)
    return known;
  found = cs_find_contact (&question.fixed, &question.moving, cs_build_cache_get_rules (pair->cache));
  return cs_build_cache_add (pair->cache, question.key, (CsAnswerBytes){ found->data, found->len }).data;
}

CsTouch
cs_placed_pair_get_touch (const CsPlacedPair *pair, const CsPartContact *contact)
{
  const CsTouch *known;
  Question question;
  CsTouch touch;

  if (!ask (&question, QUESTION_TOUCH, pair))
    return CS_TOUCH_NONE;
  known = cs_build_cache_look_up (pair->cache, question.key).data;
  if (known != NULL)
    return *known;
  touch = cs_find_touch (&question.fixed, &question.moving, contact, cs_build_cache_get_rules (pair->cache));
  cs_build_cache_add (pair->cache, question.key, (CsAnswerBytes){ &touch, sizeof touch });
  return touch;
}

static CsConnector
place_connector (const CsPlacedPart *part, guint index)
{
  return cs_connector_placed (part->type->connectors.items[index], &part->transform);
}

CsJointSite
cs_placed_pair_get_joint (const CsPlacedPair *pair, const CsPartContact *contact, guint index)
{
  const guint *indices = contact->joints[index].connectors;
  gboolean swaps = is_swapped (pair);
  CsConnector a = place_connector (&pair->a, indices[swaps]), b = place_connector (&pair->b, indices[!swaps]);
  const CsConnector *female = cs_connector_is_female (&a) ? &a : &b;

  return (CsJointSite){ cs_joint_kind (&a, &b),
                        female->kind,
                        female == &a,
                        female->frame.origin,
                        cs_connector_direction (female),
                        cs_connectors_measure_grip (&a, &b) };
}

GArray *
cs_placed_pair_list_bearings (const CsPlacedPair *pair)
{
  GArray *bearings = g_array_new (FALSE, FALSE, sizeof (CsBearing));
  const CsTransform *place = is_swapped (pair) ? &pair->b.transform : &pair->a.transform;
  CsPlasticPair plastics;
  CsAnswerBytes known;
  Question question;

  if (!ask (&question, QUESTION_BEARINGS, pair) ||
      !cs_pair_plastics (&plastics, &question.fixed, &question.moving))
    return bearings;
  known = cs_build_cache_look_up (pair->cache, question.key);
  if (known.data == NULL) {
    g_autoptr (GArray) found =
      cs_find_bearings (&plastics, cs_build_cache_get_rules (pair->cache)->contact_gap);

    known = cs_build_cache_add (pair->cache, question.key,
                                (CsAnswerBytes){ found->data, found->len * sizeof (CsBearing) });
  }
  g_array_append_vals (bearings, known.data, (guint) (known.size / sizeof (CsBearing)));
  for (guint i = 0; i < bearings->len; i++) {
    CsBearing *bearing = &g_array_index (bearings, CsBearing, i);

    bearing->normal = cs_vec3_scale (cs_vec3_normalize (cs_transform_vector (place, bearing->normal)),
                                     is_swapped (pair) ? -1 : 1);
    for (int k = 0; k < CS_BEARING_CORNERS; k++)
      bearing->corners[k] = cs_transform_point (place, bearing->corners[k]);
  }
  return bearings;
}

/* Also takes @move from the world into the question, and sets @plastics. */
static gboolean
ask_about_move (Question *question, QuestionKind kind, const CsPlacedPair *pair, CsVec3 *move,
                CsPlasticPair *plastics)
{
  CsTransform inverse;

  if (!ask (question, kind, pair) || !cs_transform_invert (&pair->a.transform, &inverse))
    return FALSE;
  *move = cs_vec3_round (cs_transform_vector (&inverse, *move), PLACE_STEPS);
  question->key = cs_hash_bytes (question->key, (const char *) move, sizeof *move);
  return cs_pair_plastics (plastics, &question->fixed, &question->moving);
}

CsVec3
cs_placed_pair_get_parting (const CsPlacedPair *pair, CsVec3 hint)
{
  CsPlasticPair plastics;
  const CsVec3 *known;
  Question question;

  if (!ask_about_move (&question, QUESTION_PARTING, pair, &hint, &plastics))
    return cs_vec3_splat (0);
  known = cs_build_cache_look_up (pair->cache, question.key).data;
  if (known == NULL) {
    CsVec3 move =
      cs_find_parting_move (&plastics, cs_build_cache_get_rules (pair->cache)->rounding, hint, INFINITY);

    known = cs_build_cache_add (pair->cache, question.key, (CsAnswerBytes){ &move, sizeof move }).data;
  }
  return cs_vec3_round (cs_transform_vector (&pair->a.transform, *known), 100);
}

gboolean
cs_placed_pair_stops (const CsPlacedPair *pair, const CsPartContact *contact, CsVec3 move)
{
  CsPlasticPair plastics;
  const gboolean *known;
  Question question;
  gboolean stops;

  if (!ask_about_move (&question, QUESTION_STOPPING, pair, &move, &plastics))
    return FALSE;
  known = cs_build_cache_look_up (pair->cache, question.key).data;
  if (known != NULL)
    return *known;
  stops = cs_plastics_block (
    &plastics, move, contact->overlap.thickness + cs_build_cache_get_rules (pair->cache)->sliding_play);
  cs_build_cache_add (pair->cache, question.key, (CsAnswerBytes){ &stops, sizeof stops });
  return stops;
}
