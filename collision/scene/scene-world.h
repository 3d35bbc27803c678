/* The runtime side of a scene. Making an actor's collider description into a placed runtime collider is
 * called hydrating it. */
#pragma once

#include "collision/query/clash.h"
#include "collision/scene/scene.h"

typedef enum {
  CS_HYDRATION_NONE, /* There is nothing to hydrate: no collider, an empty one, or one that is switched off */
  CS_HYDRATION_HYDRATED,
  CS_HYDRATION_STALE, /* Still in use, but a file of the actor's has changed on disk */
  CS_HYDRATION_FAILED,
} CsHydration;

/* The runtime colliders of a scene. It is never changed, and keeps no pointer to the scene. */
typedef struct {
  CsWorld *world;          /* Its items run parallel to the scene's actors */
  CsPagedArray hydrations; /* CsHydration, also parallel to them. A failure shows only in the world */
  float slop;              /* Overlaps shallower than this are resting contacts and not clashes */
  char *changed_file;      /* The path of the file whose change made actors stale, or NULL */
  GPtrArray *stale_files;  /* Every path that has ever made actors stale, oldest first; NULL if none has */
} CsSceneWorld;

/* Hydrates every actor. Those with one description share a runtime collider. Returns NULL if cancelled. */
CsSceneWorld *cs_scene_world_new (const CsScene *scene, CsWork work);

/* The world of the later scene of @diff, given that of the earlier. Only what differs is hydrated again. */
CsSceneWorld *cs_scene_world_update (const CsSceneWorld *before, const CsSceneDiff *diff);

/* A copy of the world of @scene in which the actors that were made from the file at @path are stale. */
CsSceneWorld *cs_scene_world_new_stale (const CsSceneWorld *before, const CsScene *scene, const char *path);

void cs_scene_world_free (CsSceneWorld *runtime);

/* NULL if the actor has no runtime collider. */
static inline const CsCollider *
cs_scene_world_get_collider (const CsSceneWorld *runtime, guint actor)
{
  return cs_world_get_item (runtime->world, actor)->placement.collider;
}

static inline CsHydration
cs_scene_world_get_hydration (const CsSceneWorld *runtime, guint actor)
{
  CsHydration hydration = *(const CsHydration *) cs_paged_array_get (&runtime->hydrations, actor);

  return hydration == CS_HYDRATION_HYDRATED && cs_scene_world_get_collider (runtime, actor) == NULL
           ? CS_HYDRATION_FAILED
           : hydration;
}

/* Like cs_clashes_find(), but resting contacts never count. */
CsClashes *cs_scene_world_find_clashes (const CsSceneWorld *runtime, float tolerance, CsWork work);

/* Whether @actor ought to be checked for clashes, and cannot be for want of a usable collider. */
gboolean cs_actor_is_unchecked (const CsScene *scene, const CsSceneWorld *runtime, guint actor);

/* The translated name of @hydration. */
const char *cs_hydration_label (CsHydration hydration);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSceneWorld, cs_scene_world_free)
