/* A level is a game's scene: its actors have poses and parents. The functions that change one are for a scene
 * that is not shared yet. */
#pragma once

#include "collision/scene/scene.h"

/* The CsFormatCaps values that level formats have in common. Lengths are in metres, in a right-handed space
 * with Y up. CS_LEVEL_SLOP is the clash_slop: physics engines leave a resting body a few times that deep. */
#define CS_LEVEL_UNITS ((CsUnits){ { 0, 1, 0 }, 1, 1, 0.5f, "m" })
#define CS_LEVEL_TRAITS (CS_TRAIT_ENTITIES | CS_TRAIT_WIREFRAMES | CS_TRAIT_MARKERS | CS_TRAIT_OUTLINE)
#define CS_LEVEL_SLOP 5e-4f

/* An empty level for the file at @path. */
CsScene *cs_level_new (const char *path, const CsFormatCaps *caps);

/* The actor that @actor was read as or duplicated from, or NULL if it is new. */
const CsActor *cs_level_get_original (const CsScene *level, const CsActor *actor);

/* Adds an actor with a new id, and returns its index. */
guint cs_level_add (CsScene *level, const CsActor *actor);

/* Derives each actor's transform, hierarchy links and clash filter from the poses, parents and bodies. If
 * parents form a cycle, returns the index of an actor on it, and otherwise CS_NO_INDEX. */
guint cs_level_update (CsScene *level);

/* Sets the pose of the actor at @index, and the transforms of it and its descendants. The level must be up to
 * date, and needs no cs_level_update() afterwards. */
void cs_level_set_pose (CsScene *level, guint index, const CsPose *pose);

/* Walks through a family, which is the actor @head and its descendants, with each parent before its children.
 * Returns the index that comes after @member, or CS_NO_INDEX. */
guint cs_level_next_in_family (const CsScene *level, guint head, guint member);

/* A new array that has, for each id up to last_id, the index of its actor or CS_NO_INDEX. */
guint *cs_level_index_ids (const CsScene *level);

/* Sets @marked, which has a flag for each actor, for the descendants of the actors that are marked
 * already. */
void cs_level_mark_descendants (const CsScene *level, gboolean *marked);

/* Removes the actors that are @marked. Call cs_level_update() afterwards, as after any change of actors. */
void cs_level_remove (CsScene *level, const gboolean *marked);

/* Appends a copy of each actor that is @marked. A copy's parent is the copy of its parent, if there is one.
 * Call cs_level_update() afterwards. */
void cs_level_duplicate (CsScene *level, const gboolean *marked);

/* The pose that @actor has after @motion, which is in world space. */
CsPose cs_level_move_pose (const CsScene *level, guint actor, const CsTransform *motion);

CsTransform cs_pose_transform (const CsPose *pose);
gboolean cs_pose_equal (const CsPose *a, const CsPose *b);
