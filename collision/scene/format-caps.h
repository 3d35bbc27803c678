/* The part of a format's descriptor that travels with a scene: its units, what it can store, and how its
 * scenes are checked and shown. Shared code tests these capabilities, and never which format a scene has. */
#pragma once

#include "collision/math/vec3.h"

typedef struct {
  CsVec3 up;
  float metres_per_unit;
  float grid;       /* The natural spacing of a grid, in units */
  float shape_size; /* The half extent of a new shape, in units */
  const char *name; /* Static: "LDU" */
} CsUnits;

/* What an edit may give a scene, because its file can hold it. */
typedef enum {
  CS_STORES_BOX = 1 << 0,
  CS_STORES_ROUND = 1 << 1, /* Spheres and capsules */
  CS_STORES_MESH = 1 << 2,
  CS_STORES_DISABLED = 1 << 3,
  CS_STORES_TRIGGER = 1 << 4,
  CS_STORES_BODY = 1 << 5,
  CS_STORES_KINEMATIC = 1 << 6,
  CS_STORES_POSE = 1 << 7,
  CS_STORES_ACTORS = 1 << 8,      /* Actors can be added and removed */
  CS_STORES_VOLUMES = 1 << 9,     /* Collision volumes. A format that stores these stores nothing else */
  CS_STORES_PLACEMENTS = 1 << 10, /* A model's parts can be moved, turned and removed; see model-edit.h */
} CsStores;

#define CS_STORES_ANYTHING ((CsStores) ~0u)

typedef enum {
  /* What a scene's actors are. */
  CS_TRAIT_BUILDING_PARTS = 1 << 0, /* Library parts, whose attachments have files of their own */
  CS_TRAIT_SINGLE_PART = 1 << 1,    /* One part at the origin, and nothing else */
  CS_TRAIT_MANY_PARTS = 1 << 2,     /* Parts that are put together, each perhaps placed thousands of times */
  CS_TRAIT_ENTITIES = 1 << 3,       /* Each actor's pose, body and collider are in the scene's file */
  CS_TRAIT_VOLUMES = 1 << 4,        /* The first actor holds the collision volumes of the whole scene */
  CS_TRAIT_PROBE = 1 << 5,          /* Two actors, for the user to move against each other */

  /* How the scene is shown. */
  CS_TRAIT_OPENS_SOLID = 1 << 6, /* It opens with colliders hidden: see-through parts would show nothing */
  CS_TRAIT_WIREFRAMES = 1 << 7,  /* Colliders stand inside one another, so they are drawn see-through */
  /* Colliders lie around the meshes, which therefore need not be see-through. */
  CS_TRAIT_SOLID_MESHES = 1 << 8,
  CS_TRAIT_MARKERS = 1 << 9, /* An actor that has a fault and no shape to show it on gets a marker */

  /* What the user can do with the scene. */
  CS_TRAIT_OUTLINE = 1 << 10,         /* Go through its actors in a list */
  CS_TRAIT_ONE_SUBJECT = 1 << 11,     /* Edit the first actor, without selecting it */
  CS_TRAIT_CLASH_TOLERANCE = 1 << 12, /* Say how deep an overlap must be to count */
  CS_TRAIT_CAN_PROBE = 1 << 13,       /* Set something beside it, to try its collider */
} CsTraits;

/* What an actor's scale does to its collider. */
typedef enum {
  CS_SCALING_AFFINE, /* The same as to its mesh */

  /* These two neither shear nor mirror. Scales multiply down the hierarchy axis by axis, and count by their
   * magnitude. A box grows along its own axes. */
  CS_SCALING_RESIZE,  /* A sphere or a capsule stays round, and grows by the largest component */
  CS_SCALING_STRETCH, /* A sphere becomes an ellipsoid */
} CsScaling;

/* A format's own message on why it cannot store something. */
typedef struct {
  CsStores what;
  const char *message; /* Marked with N_() */
} CsRefusal;

typedef struct {
  const char *suffix; /* Of the file that edits are saved to */
  CsUnits units;
  CsStores stores;
  CsTraits traits;

  /* How the format's game or program interprets a scene. */
  float clash_slop;       /* Overlaps shallower than this, in units, are resting contacts and not clashes */
  gboolean needs_body;    /* A collider that has no rigid body is a trigger */
  CsScaling scaling;      /* Of actors that do not have one of their own */
  gboolean embeds_meshes; /* It cannot name a mesh file, so it holds a mesh collider's triangles, and no
                             rendered mesh */

  const CsRefusal *refusals; /* Ends with an all-zero entry, and the first match is used. May be NULL */
  const char *read_only;     /* If it stores nothing: why not, marked with N_() */
} CsFormatCaps;

/* NULL if @caps stores @what, and else a newly allocated, translated sentence on why not. */
char *cs_format_caps_explain (CsFormatCaps caps, CsStores what);
