/* The runtime side of a scene: a placed collider for each actor, and a tree over them. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/query/pair.h"
#include "collision/scene/scene.h"

typedef enum {
  CS_HYDRATION_NONE, /* There is nothing to hydrate: no collider, an empty one, or one that is switched off */
  CS_HYDRATION_PENDING,
  CS_HYDRATION_HYDRATED,
  CS_HYDRATION_STALE, /* Still in use, but its source has changed */
  CS_HYDRATION_FAILED,
} CsHydration;

typedef struct {
  CsHydration hydration;
  guint kind;           /* Which of the world's distinct descriptions it has, if it has one to hydrate */
  CsCollider *collider; /* NULL unless hydrated or stale */
  CsTransform transform;
  CsExemption exemption;
} CsPlacement;

/* The arrays run parallel to the scene's actors. The world keeps no pointer to the scene. */
typedef struct {
  CsPlacement *placements;
  CsAabb *bounds; /* Empty where there is no collider */
  guint n_actors;
  GPtrArray *descs;       /* The distinct descriptions */
  CsCollider **colliders; /* What came of each, which the placements borrow */
  CsTree tree;
  float slop;         /* Overlaps that are less deep are resting contacts, and no clashes */
  char *changed_file; /* The latest that made an actor stale */
} CsWorld;

/* A world in which every description is still pending. */
CsWorld *cs_world_new (const CsScene *scene);
void cs_world_free (CsWorld *world);

/* Before hydrating: takes the runtime colliders of the descriptions that @previous has too. */
void cs_world_reuse (CsWorld *world, const CsWorld *previous);

/* Builds a runtime collider for each distinct description, then the tree over the actors. It is called once.
 * If the work is cancelled, they stay pending. */
void cs_world_hydrate (CsWorld *world, CsWork work);

/* Gives one actor a new, finite transform. Nothing is built again. */
void cs_world_move (CsWorld *world, guint actor, const CsTransform *transform);

static inline CsPlacedCollider
cs_world_get_placed (const CsWorld *world, guint actor)
{
  return (CsPlacedCollider){ world->placements[actor].collider, world->placements[actor].transform };
}

/* Notes that @file, which @actor was made from, has changed. */
void cs_world_mark_stale (CsWorld *world, guint actor, const char *file);

typedef struct {
  CsHit hit;
  guint actor;
  guint shape;
} CsWorldHit;

/* Returns whether @ray meets a collider within @max_distance, and only then sets @hit to the nearest. */
gboolean cs_world_cast_ray (const CsWorld *world, CsRay ray, float max_distance, CsWorldHit *hit);

/* A translated adjective. */
const char *cs_hydration_label (CsHydration hydration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWorld, cs_world_free)
