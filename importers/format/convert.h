/* From one format's space to another's. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/format/output.h"

/* Scales the lengths, and turns one up axis onto the other about X. */
CsTransform cs_units_convert (CsUnits from, CsUnits to);

/* @scene as a level of @caps with no source, whose colliders are where they were in the world. */
CsScene *cs_scene_convert (const CsScene *scene, const CsFormatCaps *caps, CsOutput *output);

/* The triangles that a converted level would have to hold itself, since no file has them for it to name. */
guint64 cs_scene_count_carried_triangles (const CsScene *scene);

/* For formats that hold nothing but solid boxes: the CsTransform frames of the actor's, in the world and in
 * @units. All else counts as lost. */
GArray *cs_actor_list_boxes (const CsScene *scene, const CsActor *actor, CsUnits units, CsOutput *output);

/* Whether @actor is a line of an .ldr preview, which stands for a collider's box. */
gboolean cs_actor_is_preview_box (const CsScene *scene, const CsActor *actor);
