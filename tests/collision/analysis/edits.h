/* Random scenes, and random edits of them. */
#pragma once

#include "collision/scene/scene.h"

typedef enum {
  SCENE_MODEL,          /* A few parts, each placed many times */
  SCENE_LEVEL,          /* Entities with parents, whose scales stretch their shapes */
  SCENE_RESIZING_LEVEL, /* The same, but their scales resize their shapes */
} SceneKind;

/* Its actors are close enough for many to clash, and some have faults. */
CsScene *random_scene (GRand *rand, SceneKind kind, guint n_actors);

/* A copy of @scene with an edit or several. */
CsScene *random_edit (GRand *rand, CsScene *scene);
