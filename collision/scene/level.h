/* A level is a game's scene: its actors have poses and parents. The functions that change one are for a scene
 * that is not shared yet. */
#pragma once

#include "collision/scene/scene.h"

/* What the formats of levels have in common. The units are right-handed, with Y up. The slop is in metres:
 * physics engines leave a resting body a few times that deep. */
#define CS_LEVEL_UNITS ((CsUnits){ { 0, 1, 0 }, 1, 1, 0.5f, "m" })
#define CS_LEVEL_TRAITS (CS_TRAIT_ENTITIES | CS_TRAIT_WIREFRAMES | CS_TRAIT_MARKERS | CS_TRAIT_OUTLINE)
#define CS_LEVEL_SLOP 5e-4f

/* An empty level for the file at @path. */
CsScene *cs_level_new (const char *path, const CsFormatCaps *caps);

/* The actor that @actor was read as or duplicated from, or NULL if it is new. */
const CsActor *cs_level_get_original (const CsScene *level, const CsActor *actor);

/* Adds an actor with a new id, and returns its index. */
guint cs_level_add (CsScene *level, const CsActor *actor);

/* Works out what follows from the poses and the bodies: each transform, and who may clash. If parents form a
 * cycle, returns an actor on it, and otherwise CS_NO_INDEX. */
guint cs_level_update (CsScene *level);

/* Changes one pose of an updated level, and the transforms that follow from it. It stays updated. */
void cs_level_set_pose (CsScene *level, guint index, const CsPose *pose);

/* Walks through a family, which is the actor @head and its descendants, with each parent before its children.
 * Returns the index that comes after @member, or CS_NO_INDEX. */
guint cs_level_next_in_family (const CsScene *level, guint head, guint member);

/* For each id, the index of its actor or CS_NO_INDEX. */
guint *cs_level_index_ids (const CsScene *level);

/* Marks the descendants of those that are marked, in an array that runs parallel to the actors. */
void cs_level_mark_descendants (const CsScene *level, gboolean *marked);

/* After these two, and after any other change of actors, call cs_level_update(). */
void cs_level_remove (CsScene *level, const gboolean *marked);

/* Adds a copy of each at the end. A copy's parent is the copy of its parent, if there is one. */
void cs_level_duplicate (CsScene *level, const gboolean *marked);

/* The pose that @actor has after @motion, which is in the world. */
CsPose cs_level_move_pose (const CsScene *level, guint actor, const CsTransform *motion);

CsTransform cs_pose_transform (const CsPose *pose);
gboolean cs_pose_equal (const CsPose *a, const CsPose *b);
