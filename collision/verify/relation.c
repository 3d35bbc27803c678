#include "collision/verify/relation.h"

#include "collision/base/hash.h"
#include "collision/plastic/clearance.h"

/* A placement is rounded to one in this many LDU, and in this many of a matrix's unit. */
#define PLACE_STEPS 64
#define TURN_STEPS 4096

typedef enum {
  QUESTION_MEETING,
  QUESTION_HOLD,
  QUESTION_PARTING,
} Question;

/* Two parts in the space of the first, and the key of a question about them. */
typedef struct {
  CsPlacedPart fixed;
  CsPlacedPart moving;
  guint64 key;
} Relation;

/* Returns FALSE if either part is flattened. */
static gboolean
relate (Relation *relation, Question question, CsPlacedPart fixed, CsPlacedPart moving)
{
  CsPlasticPair pair;

  if (!cs_pair_plastics (&pair, &fixed, &moving))
    return FALSE;
  fixed.transform = CS_TRANSFORM_IDENTITY;
  moving.transform.origin = cs_vec3_round (pair.placement.origin, PLACE_STEPS);
  for (int axis = 0; axis < 3; axis++)
    moving.transform.axes[axis] = cs_vec3_round (pair.placement.axes[axis], TURN_STEPS);
  *relation = (Relation){ fixed, moving,
                          cs_hash_mix (cs_hash_mix (cs_hash_mix (0, question), fixed.shape->hash),
                                       moving.shape->hash) };
  relation->key = cs_hash_bytes (relation->key, (const char *) &moving.transform, sizeof moving.transform);
  return TRUE;
}

static gboolean
is_scaled (const CsTransform *transform)
{
  return cs_vec3_distance (cs_transform_lengths (transform), cs_vec3_splat (1)) > 0.1f;
}

/* Lengths are measured in the fixed part's space, so that must not be scaled. And the walk through the two is
 * quicker if the fixed one has the more triangles. */
static gboolean
relate_either_way (Relation *relation, Question question, CsPlacedPart a, CsPlacedPart b)
{
  gboolean is_swapped = is_scaled (&a.transform) != is_scaled (&b.transform)
                          ? is_scaled (&a.transform)
                          : a.shape->plastic.shell.tree.n_items < b.shape->plastic.shell.tree.n_items;

  return relate (relation, question, is_swapped ? b : a, is_swapped ? a : b);
}

CsPartContact
cs_relation_get_contact (CsContactCache *memo, CsPlacedPart a, CsPlacedPart b)
{
  CsContactCacheValue value = { 0 };
  Relation relation;

  if (relate_either_way (&relation, QUESTION_MEETING, a, b) &&
      !cs_contact_cache_look_up (memo, relation.key, &value)) {
    value.contact = cs_find_contact (&relation.fixed, &relation.moving);
    cs_contact_cache_add (memo, relation.key, &value);
  }
  return value.contact;
}

CsTouch
cs_relation_get_touch (CsContactCache *memo, CsPlacedPart a, CsPlacedPart b, const CsPartContact *contact)
{
  CsContactCacheValue value = { 0 };
  Relation relation;

  if (relate_either_way (&relation, QUESTION_HOLD, a, b) &&
      !cs_contact_cache_look_up (memo, relation.key, &value)) {
    value.touch = cs_find_touch (&relation.fixed, &relation.moving, contact);
    cs_contact_cache_add (memo, relation.key, &value);
  }
  return value.touch;
}

CsVec3
cs_relation_get_parting (CsContactCache *memo, CsPlacedPart fixed, CsPlacedPart moving, CsVec3 hint)
{
  CsContactCacheValue value = { 0 };
  CsPlasticPair pair;
  CsTransform inverse;
  Relation relation;

  if (!relate (&relation, QUESTION_PARTING, fixed, moving) ||
      !cs_transform_invert (&fixed.transform, &inverse) ||
      !cs_pair_plastics (&pair, &relation.fixed, &relation.moving))
    return cs_vec3_splat (0);
  hint = cs_vec3_round (cs_transform_vector (&inverse, hint), PLACE_STEPS);
  relation.key = cs_hash_bytes (relation.key, (const char *) &hint, sizeof hint);
  if (!cs_contact_cache_look_up (memo, relation.key, &value)) {
    value.parting = cs_find_parting_move (&pair, CS_ROUNDING, hint, INFINITY);
    cs_contact_cache_add (memo, relation.key, &value);
  }
  return cs_vec3_round (cs_transform_vector (&fixed.transform, value.parting), 100);
}
