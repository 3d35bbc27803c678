/* Decides whether what lies between two parts stops a build. A contact knows only their shapes. Here their
 * materials, the library's shortcuts and the rounding of the file come in. */
#pragma once

#include "collision/build/placed-pair.h"
#include "collision/scene/scene.h"

/* Why two parts cannot both be where they are. */
typedef enum {
  CS_CONFLICT_NONE,
  CS_CONFLICT_OFFSET, /* A stud, a pin or an axle is off its seat */
  CS_CONFLICT_OVERLAP,
} CsConflict;

typedef struct {
  CsConflict conflict;
  CsExcuse excuse; /* For their overlap */
} CsJudgement;

/* All that two parts are judged by, besides their contact. It borrows everything. */
typedef struct {
  CsPlacedPair parts;
  const CsActor
    *actors[2]; /* What the parts are, and which submodels have them. Their transforms are not read */

  /* Those of their model, as in CsScene. */
  const CsGroup *groups;
  const GArray *fits;
  CsRounding rounding;
} CsPairCase;

/* A primitive that a model places by itself stands for a string or the like. */
static inline CsPartMaterial
cs_actor_get_material (const CsActor *actor)
{
  return actor->is_part ? actor->material : CS_MATERIAL_CORD;
}

/* Without this, the judgement is all zeros. */
static inline gboolean
cs_contact_needs_judging (const CsPartContact *contact, const CsRules *rules)
{
  return contact->overlap.thickness + contact->flex.thickness > 0 || contact->offset > rules->tight;
}

static inline gboolean
cs_contact_has_stud_joint (const CsPartContact *contact)
{
  return contact->n_joints > 0 && contact->joint <= CS_CONNECTOR_POST;
}

/* The excuse CS_EXCUSE_POSE does not hold if studs join both parts to a third, since no hinge is between them
 * then. The caller knows their neighbours, and has to see to that. */
CsJudgement cs_judge_pair (const CsPairCase *pair, const CsPartContact *contact);

/* Whether two parts that no connectors join, and that have this @touch, hold each other all the same. */
gboolean cs_judge_interlock (const CsPairCase *pair, CsTouch touch);

/* The share by which @transform stretches or shears, at most. */
float cs_measure_strain (const CsTransform *transform);
