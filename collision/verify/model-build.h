/* A model as a build: its actors as placed parts, and the contact of every two that are next to each other.
 */
#pragma once

#include "collision/build/build.h"
#include "collision/scene/scene.h"
#include "collision/verify/judge.h"
#include "collision/verify/partition.h"

typedef struct {
  guint actors[2]; /* The lower first */
  const CsPartContact *contact;
  CsJudgement judged;
  CsTouch touch; /* Only worked out for two that no joints hold together */
} CsActorPair;

static inline gboolean
cs_actor_pair_is_sound_joint (const CsActorPair *pair)
{
  return pair->contact->n_joints > 0 && pair->judged.conflict == CS_CONFLICT_NONE;
}

typedef struct {
  CsScene *scene;
  CsBuildCache *cache;
  const CsRules *rules;

  /* It has the actors that have a shape, and are in range. */
  CsBuild *parts;
  guint *ids;        /* For each actor its id there, which rises with its index */
  guint *actors;     /* For each of those ids its actor */
  GHashTable *types; /* From each mesh to what is known of its part type */

  GArray *pairs;       /* CsActorPair, ordered by their actors */
  GHashTable *touches; /* From the contacts of those whose touch was worked out to that, plus one */
} CsModelBuild;

/* It adds references to @scene, whose meshes must have their faces, and to @cache. @earlier is NULL, or has
 * the same cache, and then only the parts that differ from it are placed anew. Returns NULL if cancelled. */
CsModelBuild *cs_model_build_new (CsScene *scene, CsBuildCache *cache, const CsModelBuild *earlier,
                                  CsWork work);
void cs_model_build_free (CsModelBuild *build);

/* Sets the touch of the pairs that are in different sets of @joined. @earlier is as above. Returns FALSE if
 * cancelled. */
gboolean cs_model_build_find_touches (CsModelBuild *build, const CsModelBuild *earlier, CsPartition *joined,
                                      CsWork work);

/* Whether @contact, which is one of the build's, has joints or is known to be an interlock. */
static inline gboolean
cs_model_build_joins (const CsModelBuild *build, const CsPartContact *contact)
{
  return contact->n_joints > 0 ||
         GPOINTER_TO_UINT (g_hash_table_lookup (build->touches, contact)) == CS_TOUCH_INTERLOCK + 1;
}

/* A tree of the bounds that the parts which differ between the two builds have in either. */
CsTree cs_model_build_find_changes (const CsModelBuild *build, const CsModelBuild *earlier);

/* Its type is NULL if @actor has no shape. */
static inline const CsPlacedPart *
cs_model_build_get_part (const CsModelBuild *build, guint actor)
{
  return cs_build_get_part (build->parts, build->ids[actor]);
}

static inline gboolean
cs_model_build_has_shape (const CsModelBuild *build, guint actor)
{
  return cs_model_build_get_part (build, actor)->type != NULL;
}

/* In the world. They are empty if @actor has no shape. */
static inline CsAabb
cs_model_build_get_bounds (const CsModelBuild *build, guint actor)
{
  return cs_build_get_bounds (build->parts, build->ids[actor]);
}

/* Two actors that have shapes, for the questions of placed-pair.h. */
static inline CsPlacedPair
cs_model_build_pair_up (const CsModelBuild *build, guint a, guint b)
{
  return cs_build_get_pair (build->parts, build->ids[a], build->ids[b]);
}

static inline const CsActorPair *
cs_model_build_get_pair (const CsModelBuild *build, guint index)
{
  return &g_array_index (build->pairs, CsActorPair, index);
}

/* The case of two @actors that have shapes, for the judge. */
CsPairCase cs_model_build_get_case (const CsModelBuild *build, const guint actors[2]);

/* @contact is that of the two @actors once the second has made @move, which may be zero. */
CsJudgement cs_model_build_judge (const CsModelBuild *build, const guint actors[2], CsVec3 move,
                                  const CsPartContact *contact);

/* Whether @actor has triangles that its transform can place, and is no sticker. */
gboolean cs_actor_has_shape (const CsActor *actor);

/* Whether @actor lacks its shape or some of it, because a file was not found or could not be used. */
static inline gboolean
cs_actor_is_unknown (const CsActor *actor)
{
  return actor->mesh == NULL || !actor->mesh->source->whole || (actor->is_part && actor->mesh->n_faces == 0);
}

static inline CsPartMaterial
cs_model_build_get_material (const CsModelBuild *build, guint actor)
{
  return cs_actor_get_material (cs_scene_get_actor (build->scene, actor));
}

/* Whether @actor is laid by eye, and in a real build would simply lie otherwise: a figure, what it holds, a
 * leaf or a hose. */
static inline gboolean
cs_model_build_is_posed (const CsModelBuild *build, guint actor)
{
  return cs_scene_get_actor (build->scene, actor)->role != CS_PART_BUILDING ||
         cs_model_build_get_material (build, actor) > CS_MATERIAL_RUBBER;
}

/* Sets @found, an array of guint, to the actors whose bounds overlap @bounds, ascending. */
void cs_model_build_query (const CsModelBuild *build, CsAabb bounds, GArray *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsModelBuild, cs_model_build_free)
