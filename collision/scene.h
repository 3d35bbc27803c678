/* What every file loads as: a list of actors, in the file's own coordinates. */
#pragma once

#include "collision/collider-desc.h"

typedef enum {
  CS_BODY_NONE,
  CS_BODY_STATIC,
  CS_BODY_KINEMATIC,
  CS_BODY_DYNAMIC,
} CsBodyType;

typedef struct {
  CsBodyType type;
} CsBodyDesc;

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
} CsActor;

typedef enum {
  CS_SCENE_PART, /* One actor at the origin */
  CS_SCENE_MODEL,
} CsSceneKind;

typedef struct {
  CsVec3 up;
  float metres_per_unit;
  float grid;       /* The natural spacing of a grid, in units */
  const char *name; /* Static: "LDU" */
} CsUnits;

typedef struct {
  CsSceneKind kind;
  CsUnits units;
  const char *name;
  const char *description; /* May be NULL */
  const char *file;        /* The file that stands for it */

  CsActor *actors;
  guint n_actors;

  CsDiagnostics problems; /* Found while reading, and tied to no mesh or collider */
  GHashTable *sources;    /* The set of paths that it was read from */
  GStringChunk *strings;
} CsScene;

CsScene *cs_scene_new (CsSceneKind kind, CsUnits units, const char *name, const char *file);
void cs_scene_free (CsScene *scene);

/* A copy that lives as long as the scene. Equal strings share one, and NULL stays NULL. */
const char *cs_scene_intern (CsScene *scene, const char *string);

/* Copies the actor's strings, and adds references to its mesh and collider. Returns its index. */
guint cs_scene_add_actor (CsScene *scene, const CsActor *actor);

void cs_scene_add_source (CsScene *scene, const char *path);

/* Whether @actor was made from the file at @path, as far as its mesh and collider tell. */
gboolean cs_actor_uses_file (const CsActor *actor, const char *path);

/* Loose bounds of the actor's mesh and finite shapes in the world. Exact for an unrotated actor. */
CsAabb cs_actor_bounds (const CsActor *actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsScene, cs_scene_free)
