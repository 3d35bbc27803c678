/* What every file loads as: a list of actors, in the file's own coordinates. */
#pragma once

#include "collision/bsp/bsp-model.h"
#include "collision/scene/collider-desc.h"
#include "collision/scene/format-caps.h"

typedef enum {
  CS_BODY_NONE,
  CS_BODY_STATIC,
  CS_BODY_KINEMATIC,
  CS_BODY_DYNAMIC,
} CsBodyType;

typedef struct {
  CsBodyType type;
  gboolean disabled;
} CsBodyDesc;

/* An actor's place as it was authored, within its parent: first the scale, then the motion. */
typedef struct {
  CsTransform motion;
  CsVec3 scale;
} CsPose;

#define CS_POSE_IDENTITY ((CsPose){ CS_TRANSFORM_IDENTITY, { 1, 1, 1 } })

/* Overlaps that are meant, and so are no clashes. */
typedef struct {
  guint group;     /* Unless it is 0, those with the same one: the segments of a hose */
  gboolean always; /* All of them: a sticker */
} CsExemption;

/* Its strings belong to the scene, and it holds a reference to its mesh and its collider description. */
typedef struct {
  const char *name;
  CsTransform transform;
  CsMesh *mesh; /* May be NULL */
  CsPaint paint;
  const char *file; /* Where it is placed; may be NULL */
  guint line;
  gboolean is_part;         /* A building part: it needs a collider, which must stay within its mesh */
  CsColliderDesc *collider; /* May be NULL */
  CsBodyDesc body;
  CsExemption exemption;

  /* Only in a level. Its transform follows from these. */
  CsPose pose;
  guint id;     /* From 1, and never used twice. Those of the file's entities are their places in it */
  guint parent; /* An id, or 0 */
  guint owner;  /* The index of the nearest actor at or above it that has a rigid body, or of its root */
  gboolean has_child_colliders;  /* Its rigid body has the colliders of some descendants */
  gboolean scale_resizes_shapes; /* Its scale resizes shapes, and does not stretch or mirror them */
  guint duplicate_of;            /* For a duplicate, the entity in the file that it was made from */
} CsActor;

/* A submodel, as placed once. Its actors, those of the groups within it included, are consecutive. */
typedef struct {
  const char *name;
  guint depth; /* 0 for one that the scene holds directly. Those within it follow it */
  guint first_actor;
  guint n_actors;
} CsGroup;

/* Geometry that is drawn and nothing more: the faces and lines that stand loose in a model. */
typedef struct {
  CsMesh *mesh;
  CsTransform transform;
  CsPaint paint;
} CsScenery;

typedef enum {
  CS_SCENE_PART, /* One actor at the origin */
  CS_SCENE_MODEL,
  CS_SCENE_PROBE, /* Two actors, for the user to move against each other */
  CS_SCENE_LEVEL, /* A game's */
} CsSceneKind;

typedef struct {
  CsVec3 up;
  float metres_per_unit;
  float grid;       /* The natural spacing of a grid, in units */
  const char *name; /* Static: "LDU" */
} CsUnits;

typedef struct CsStrings CsStrings;
typedef struct CsScene CsScene;

/* Counted by reference. Once it is shared, an edit changes a copy. */
struct CsScene {
  CsSceneKind kind;
  CsUnits units;
  CsFormatCaps caps;
  const char *name;
  const char *description; /* May be NULL */
  const char *file;        /* The file that stands for it */

  CsActor *actors;
  guint n_actors;
  CsGroup *groups;
  guint n_groups;
  CsScenery *scenery;
  guint n_scenery;

  CsDiagnostics problems; /* Found while reading, and tied to no mesh or collider */
  GHashTable *sources;    /* The set of paths that it was read from */
  CsStrings *strings;     /* Shared with its copies, which one thread at a time may add to */

  /* Only in a level. */
  GBytes *source;    /* Its file as it was read; NULL if it was made from something else */
  CsScene *original; /* What that gave, if this is a copy */
  guint last_id;
  guint n_foreign;       /* The keys or components in it that mean nothing to us */
  CsBspModel *bsp_model; /* If it is a trackside object */
  gboolean unreadable;   /* It has no actors, and a problem that says why */
};

CsScene *cs_scene_new (CsSceneKind kind, CsUnits units, const char *name, const char *file);
CsScene *cs_scene_copy (CsScene *scene);
CsScene *cs_scene_ref (CsScene *scene);
void cs_scene_unref (CsScene *scene);

/* A copy that lives as long as the scene. Equal strings share one, and NULL stays NULL. */
const char *cs_scene_intern (CsScene *scene, const char *string);

/* Copies the actor's strings, and adds references to its mesh and collider. Returns its index. */
guint cs_scene_add_actor (CsScene *scene, const CsActor *actor);

/* Opens a group, which has the actors that are added until it is closed. Returns its index. */
guint cs_scene_open_group (CsScene *scene, const char *name, guint depth);
void cs_scene_close_group (CsScene *scene, guint group);

/* Adds a reference to the mesh. */
void cs_scene_add_scenery (CsScene *scene, const CsScenery *scenery);

void cs_scene_add_source (CsScene *scene, const char *path);

/* The shapes of all actors, each counted as often as it is placed. */
guint64 cs_scene_count_shapes (const CsScene *scene);

/* How many parts have no boxes to export. */
guint cs_scene_count_bare_parts (const CsScene *scene);

/* How many actors have a collider of @origin. */
guint cs_scene_count_origin (const CsScene *scene, CsOrigin origin);

/* Lets go of its mesh and its collider. */
void cs_actor_clear (CsActor *actor);

/* Whether @actor was made from the file at @path, as far as its mesh and collider tell. */
gboolean cs_actor_uses_file (const CsActor *actor, const char *path);

/* One of the actor's shapes, and the @placement that takes it to the world. It owns nothing. */
CsShape cs_actor_get_shape (const CsActor *actor, guint shape, CsTransform *placement);

/* What takes the points of its authored shapes to the world. */
CsTransform cs_actor_shape_space (const CsActor *actor);

/* Loose bounds of the actor's mesh and finite shapes in the world. Exact for an unrotated actor. */
CsAabb cs_actor_bounds (const CsActor *actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsScene, cs_scene_unref)
