/* Which of an entity's components Colliderscope knows, and how a given file spells them. */
#pragma once

#include "collision/scene/actor.h"
#include "importers/syntax/ron.h"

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
  CS_BEVY_LAYERS,
  CS_BEVY_PRIMITIVE,
  CS_BEVY_UNKNOWN_SHAPE,
  CS_BEVY_OWN_FORMAT, /* Colliderscope's own come last */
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

typedef enum {
  CS_PHYSICS_NONE,
  CS_PHYSICS_RAPIER,
  CS_PHYSICS_XPBD, /* Avian's forerunner */
  CS_PHYSICS_AVIAN,
} CsBevyPhysics;

/* What a file shows of the game that it is for. Bevy refuses a whole scene for one type that the game has not
 * registered, so a writer keeps to this. */
typedef struct {
  CsRonItem examples[CS_N_BEVY_COMPONENTS]; /* The first use of each component; all zeros if it has none */
  CsBevyPhysics physics;
  gboolean has_own_types;
  gboolean has_old_types; /* Crates that ended with Bevy 0.15 or before */
  gboolean has_new_types; /* Paths that began with Bevy 0.16 or later */
} CsBevyGame;

/* @root is the whole scene, to which the result points. */
CsBevyGame cs_bevy_survey_game (const CsRon *root);

/* A copy of the type path that the game has for @component, or NULL if it has none or the file cannot tell.
 */
char *cs_bevy_game_dup_path (const CsBevyGame *game, CsBevyComponent component);

/* The word for a kind of rigid body in @physics, and the reverse for any of them. */
const char *cs_bevy_body_name (CsBodyType type, CsBevyPhysics physics);
CsBodyType cs_bevy_body_type (const CsRon *word);

/* Where @reference, a field that points to another entity, has that entity's number. */
const CsRon *cs_bevy_find_entity_number (const CsRon *reference);
