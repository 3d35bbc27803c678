/* Bevy's .scn.ron scenes, with the components of the Avian physics engine and Colliderscope's own.
 * docs/scenes.md describes them. */
#pragma once

#include "importers/format/format.h"
#include "importers/syntax/ron.h"

extern const CsFormat cs_bevy_format;
extern const CsFormatCaps cs_bevy_caps;

/* The version of Colliderscope's own components. */
#define CS_BEVY_FORMAT_VERSION 1

CsScene *cs_bevy_read (CsImport import, const char *path, GError **error);

/* The .scn.ron for @scene. If it was read from one, only the text of what has been edited changes. */
GBytes *cs_bevy_write (const CsScene *scene, CsOutput *output, GError **error);

typedef enum {
  CS_BEVY_NAME,
  CS_BEVY_TRANSFORM,
  CS_BEVY_PARENT,
  CS_BEVY_CHILDREN,
  CS_BEVY_BODY,
  CS_BEVY_BODY_DISABLED,
  CS_BEVY_CONSTRUCTOR,
  CS_BEVY_SENSOR,
  CS_BEVY_COLLIDER_DISABLED,
  CS_BEVY_PRIMITIVE,
  CS_BEVY_UNKNOWN_SHAPE,
  CS_BEVY_OWN_FORMAT,
  CS_BEVY_OWN_COLLIDER,
  CS_BEVY_OWN_BODY,
  CS_BEVY_OWN_MESHES,
  CS_N_BEVY_COMPONENTS,
} CsBevyComponent;

/* The known entries of a map of components or resources, by CsBevyComponent. Absent ones are all zeros. */
typedef struct {
  CsRonItem items[CS_N_BEVY_COMPONENTS];
  guint n_others;
} CsBevyComponents;

CsBevyComponents cs_bevy_classify_components (const CsRon *map);

/* The Rust type path that a new @component is written with. */
const char *cs_bevy_component_path (CsBevyComponent component);

/* The names of the rigid body kinds in a file, indexed by CsBodyType. */
extern const char *const cs_bevy_body_names[4];
