/* What the format of a scene can store, and how its engine reads it. */
#pragma once

#include <glib.h>

typedef enum {
  CS_STORES_BOX = 1 << 0,
  CS_STORES_ROUND = 1 << 1, /* Spheres and capsules */
  CS_STORES_MESH = 1 << 2,
  CS_STORES_DISABLED = 1 << 3,
  CS_STORES_TRIGGER = 1 << 4,
  CS_STORES_BODY = 1 << 5,
  CS_STORES_KINEMATIC = 1 << 6,
  CS_STORES_POSE = 1 << 7,
  CS_STORES_ACTORS = 1 << 8,  /* More of them, or fewer */
  CS_STORES_VOLUMES = 1 << 9, /* And nothing else */
} CsStores;

typedef struct {
  const char *suffix; /* Of the file that edits are saved to */
  CsStores stores;
  gboolean needs_body;           /* A collider that has no rigid body is a trigger */
  gboolean scale_resizes_shapes; /* As for an actor */
  gboolean older;                /* The file is read as an older engine did */
} CsFormatCaps;

/* For parts and models alike, since only their colliders are edited. */
#define CS_CAPS_COL ((CsFormatCaps){ .suffix = ".col", .stores = CS_STORES_BOX })

/* NULL if @caps stores @what, and else a translated sentence on why not. */
char *cs_format_caps_explain (CsFormatCaps caps, CsStores what);
