/* A part with some collider, ready to be shown beside another. */
#pragma once

#include "src/paint/drawable.h"

/* A new scene of the part @actor alone, at the origin, with @collider. That may be NULL. */
CsScene *cs_part_scene_new (const CsActor *actor, CsColliderDesc *collider);

/* As cs_drawable_init() for such a scene, and with its fit map. */
gboolean cs_part_preview_init (CsDrawable *preview, const CsActor *actor, CsColliderDesc *collider,
                               CsWork work);
