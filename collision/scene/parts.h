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

/* A part's @description with single spaces, and without the signs that LDraw puts before some. */
char *cs_tidy_description (const char *description);

/* What a person would call @actor: its description if it is a part that has one, and else its name. */
char *cs_actor_dup_title (const CsScene *scene, const CsActor *actor);

/* The parts of one name and one colour. It points into its scene. */
typedef struct {
  const char *name;
  const CsActor *example;
  guint count;
} CsLot;

/* The list of parts, as an array of CsLot by name and colour. */
GArray *cs_scene_list_lots (const CsScene *scene);

/* How many parts @actors are, an array of guint that has all segments of any flexible part. */
guint cs_scene_count_parts_of (const CsScene *scene, const GArray *actors);

/* Adds the error for a model in which there was nothing to check. */
void cs_scene_report_empty (const CsScene *scene, CsDiagnostics *found);

/* If the part @flexible has no segments whose shape is known, adds a note on that and returns TRUE. */
gboolean cs_scene_report_shapeless (const CsScene *scene, const CsGroup *flexible, CsDiagnostics *found);
