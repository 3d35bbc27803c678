/* A scene is what every file loads as: a list of actors, in the file's own coordinates. */
#pragma once

#include "collision/scene/actor.h"
#include "collision/scene/bsp-model.h"
#include "collision/scene/format-caps.h"
#include "collision/scene/format-options.h"
#include "collision/scene/rounding.h"

/* A submodel as placed once, or a flexible part. Its actors, those of the groups within it included, are
 * consecutive. */
typedef struct {
  const char *name;
  const char *part_name;   /* For a flexible part that is a copy of one in the library: that one. Else NULL */
  const char *description; /* May be NULL */
  const char *file;        /* The file that places it, at @line and in @step */
  guint line;
  guint step;
  CsTransform transform; /* From its own space to the world */
  guint parent;          /* The index of the group that it is in, plus one; 0 at the top level */
  gboolean is_repeated;  /* Its parent places the same submodel more than once */
  gboolean is_shared;    /* Another model in the same file, which is not the open one, places it too */

  /* A hose, a cable or a spring. It is one part, whose actors are its segments, and holds no groups. */
  gboolean is_flexible;

  guint depth; /* 0 at the top level. Nested groups follow their parent in CsScene.groups */
  guint first_actor;
  guint n_actors;
} CsGroup;

/* Geometry that is only drawn: the faces and lines that a model has directly, outside any part. */
typedef struct {
  CsMesh *mesh;
  CsTransform transform;
  CsPaint paint;
  guint group; /* As in CsActor */
} CsScenery;

/* Two parts that the library draws together in a shortcut, so they are made to lie like that. */
typedef struct {
  guint moulds[2];  /* As in CsActor, the lower first */
  CsTransform pose; /* Of the second, in the space of the first */
} CsDesignedFit;

/* Orders them by their moulds. */
int cs_compare_designed_fits (gconstpointer a, gconstpointer b);

typedef struct CsModelEdits CsModelEdits;

typedef struct CsScene CsScene;

/* Counted by reference. Once it is shared, an edit changes a copy. */
struct CsScene {
  CsFormatCaps caps;
  CsFormatOptions options; /* The options that made a difference to how it was read */
  const char *name;
  const char *description; /* May be NULL */
  const char *file;        /* The path of its main file */

  CsPagedArray actors; /* CsActor */

  /* An edited copy has its own actors, and borrows all else from the scene as it was read. */
  CsScene *original; /* The scene as it was read; NULL unless this is a copy */
  CsGroup *groups;
  guint n_groups;
  gboolean has_steps; /* Something is placed in a step after the first */
  CsScenery *scenery;
  guint n_scenery;
  GArray
    *fits; /* CsDesignedFit, in order, among the parts of a model that was read to be verified; or NULL */
  CsRounding rounding;
  gboolean lacks_studio_parts; /* Studio wrote it, and its parts are from another library */

  CsDiagnostics problems; /* Found while reading, and tied to no mesh or collider */
  GHashTable *sources;    /* The set of paths that it was read from */
  GStringChunk *strings;  /* One thread at a time may add to it */

  GBytes *source; /* The file of a level or a model as it was read; NULL if edits cannot be saved in it */
  CsModelEdits *edits; /* Of a model's copy, and then it owns the groups and the scenery; may be NULL */

  /* Used only in a level; see level.h. */

  guint last_id;
  guint n_foreign;       /* How many keys or components of its file Colliderscope does not know */
  CsBspModel *bsp_model; /* The polygons and BSP tree of a scene that has them; may be NULL */
  gboolean unreadable;   /* The file could not be read: there are no actors, and a problem says why */
};

CsScene *cs_scene_new (const CsFormatCaps *caps, const char *name, const char *file);

/* A copy whose actors the caller may change. It shares the unchanged ones with @scene, so it is cheap at any
 * size. */
CsScene *cs_scene_copy (CsScene *scene);

CsScene *cs_scene_ref (CsScene *scene);
void cs_scene_unref (CsScene *scene);

/* Puts a reference to @scene, which may be NULL, in place of the one at @slot. */
void cs_scene_set (CsScene **slot, CsScene *scene);

/* Whether it has any of @traits. */
static inline gboolean
cs_scene_has (const CsScene *scene, CsTraits traits)
{
  return (scene->caps.traits & traits) != 0;
}

/* The scene as it was read: @scene itself, unless that is a copy. */
static inline const CsScene *
cs_scene_get_original (const CsScene *scene)
{
  return scene->original != NULL ? scene->original : scene;
}

static inline const CsActor *
cs_scene_get_actor (const CsScene *scene, guint index)
{
  return cs_paged_array_get (&scene->actors, index);
}

/* An actor to change, in a scene that is not shared yet. It invalidates earlier pointers to the scene's
 * actors. */
static inline CsActor *
cs_scene_edit_actor (CsScene *scene, guint index)
{
  return cs_paged_array_edit (&scene->actors, index);
}

/* The flexible part that @actor is a segment of, or NULL. */
static inline const CsGroup *
cs_scene_get_flexible (const CsScene *scene, const CsActor *actor)
{
  const CsGroup *group =
    actor->group > 0 && actor->group <= scene->n_groups ? &scene->groups[actor->group - 1] : NULL;

  return group != NULL && group->is_flexible ? group : NULL;
}

/* A copy of @string that lives as long as the scene. Equal strings share one, and NULL stays NULL. */
const char *cs_scene_intern (CsScene *scene, const char *string);

/* Appends a copy of @actor. Copies its strings, and adds references to its attachments. Returns its index. */
guint cs_scene_add_actor (CsScene *scene, const CsActor *actor);

/* Opens a copy of @group, which has the actors that are added until it is closed. Its depth and its actors
 * are filled in. Returns its index. */
guint cs_scene_open_group (CsScene *scene, CsGroup group);
void cs_scene_close_group (CsScene *scene, guint group);

/* Appends a copy of @scenery, and adds a reference to its mesh. */
void cs_scene_add_scenery (CsScene *scene, const CsScenery *scenery);

void cs_scene_add_source (CsScene *scene, const char *path);

/* The shapes of all actors, each counted as often as it is placed. */
guint64 cs_scene_count_shapes (const CsScene *scene);

/* How many parts have no boxes to export. */
guint cs_scene_count_bare_parts (const CsScene *scene);

/* The difference between a scene and an earlier one. It borrows both scenes. */
typedef struct {
  const CsScene *before;
  const CsScene *after;
  /* The indices of the actors that differ, as ascending guint. NULL if the scenes cannot be compared by
   * index, because they were read separately or have different numbers of actors. */
  GArray *actors;
} CsSceneDiff;

/* Compares two scenes. For copies of one scene, the time depends on how much has changed. */
CsSceneDiff cs_scene_diff (const CsScene *before, const CsScene *after);
void cs_scene_diff_clear (CsSceneDiff *diff);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsSceneDiff, cs_scene_diff_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsScene, cs_scene_unref)
