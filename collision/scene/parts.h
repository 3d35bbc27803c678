/* A scene's actors as a builder knows them: as parts, each with a colour, a step and a place among the
 * submodels. A flexible part is one part, however many actors it has. */
#pragma once

#include "collision/scene/scene-world.h"

typedef struct {
  guint parts; /* Those that are checked, and those that are not */
  guint checked;
  guint unchecked; /* For want of a usable collider */
  guint flexible;
  guint generated; /* Their colliders were filled in, as were those of the borrowed ones */
  guint borrowed;
} CsPartCounts;

/* Counts the parts of @group, or of the whole scene if that is NULL. */
CsPartCounts cs_count_parts (const CsScene *scene, const CsSceneWorld *runtime, const CsGroup *group);

/* The submodels that @actor is in, as CsGroup pointers from the outermost inwards. */
GPtrArray *cs_scene_list_submodels (const CsScene *scene, const CsActor *actor);

/* The name of @actor, or of the flexible part that it is a segment of. */
const char *cs_scene_get_part_name (const CsScene *scene, const CsActor *actor);

/* Tells @actor from all others of its name: "Red, line 5, step 2, in wing.ldr". Its file is named unless that
 * is @known_file. The result is empty if nothing is known. */
char *cs_scene_describe_place (const CsScene *scene, const CsActor *actor, const char *known_file);

/* For each CsClash of @clashes, whether another and deeper one is between the same two parts, as when several
 * segments of a hose run through a brick. */
gboolean *cs_scene_find_repeated_clashes (const CsScene *scene, const GArray *clashes);
