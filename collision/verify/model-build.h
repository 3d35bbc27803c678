/* A model's parts with their shapes, and the contact of every two that are next to each other. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/scene/scene.h"
#include "collision/verify/partition.h"
#include "collision/verify/relation.h"

typedef struct {
  guint actors[2]; /* The lower first */
  CsPartContact contact;
  CsTouch touch; /* Only worked out for two that no joints hold together */
} CsActorPair;

typedef struct {
  CsScene *scene;
  GArray *shapes;       /* CsPartType, one for each distinct part */
  guint *shape_indices; /* For each actor; CS_NO_INDEX for one that has no triangles, or is a sticker */
  CsAabb *bounds;       /* For each actor, in the world; empty for those too */
  CsTree tree;          /* Over @bounds */
  GArray *pairs;        /* CsActorPair, ordered by their actors */
  CsContactCache *memo;
  gboolean is_crowded; /* There are too many neighbours, so none is listed */
} CsModelBuild;

/* It adds a reference to @scene, whose meshes must have their faces. @memo is as for cs_contact_cache_new().
 * Returns NULL if cancelled. */
CsModelBuild *cs_model_build_new (CsScene *scene, GBytes *memo, CsWork work);
void cs_model_build_free (CsModelBuild *build);

/* Sets the hold of the neighbours that are in different sets of @joined. Returns FALSE if cancelled. */
gboolean cs_model_build_find_touches (CsModelBuild *build, CsPartition *joined, CsWork work);

static inline gboolean
cs_model_build_has_shape (const CsModelBuild *build, guint actor)
{
  return build->shape_indices[actor] != CS_NO_INDEX;
}

/* @actor must have a shape. */
CsPlacedPart cs_model_build_get_part (const CsModelBuild *build, guint actor);

/* Sets @pair for two actors that have shapes. Returns FALSE if either is flattened. */
gboolean cs_model_build_get_plastics (const CsModelBuild *build, guint fixed, guint moving,
                                      CsPlasticPair *pair);

static inline const CsActorPair *
cs_model_build_get_pair (const CsModelBuild *build, guint index)
{
  return &g_array_index (build->pairs, CsActorPair, index);
}

/* Whether @actor lacks its shape or some of it, because a file was not found or could not be used. */
static inline gboolean
cs_actor_is_unknown (const CsActor *actor)
{
  return actor->mesh == NULL || !actor->mesh->source->whole || (actor->is_part && actor->mesh->n_faces == 0);
}

/* Whether @actor gives way to what it overlaps. A primitive that a model places by itself stands for a string
 * or the like. */
gboolean cs_model_build_is_soft (const CsModelBuild *build, guint actor);

/* Whether the two actors of @contact cannot both be where they are. */
gboolean cs_model_build_is_conflict (const CsModelBuild *build, guint a, guint b,
                                     const CsPartContact *contact);

/* Appends to @found, an array of guint, the actors whose bounds overlap @bounds. */
void cs_model_build_query (const CsModelBuild *build, CsAabb bounds, GArray *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsModelBuild, cs_model_build_free)
