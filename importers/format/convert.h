/* Converting a scene to another format's units and capabilities, for export. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/format/output.h"

/* The transform from @from to @to: it scales the lengths, and rotates one up axis onto the other about X. */
CsTransform cs_units_convert (CsUnits from, CsUnits to);

/* A new level with @caps and no source text, which has the colliders of @scene where they were in the world.
 * What it cannot hold is counted in the losses of @output. */
CsScene *cs_scene_convert (const CsScene *scene, const CsFormatCaps *caps, CsOutput *output);

/* The triangles that a converted level would have to hold itself, since no file has them for it to name. */
guint64 cs_scene_count_carried_triangles (const CsScene *scene);

/* For formats that hold only solid boxes: a new array with a CsTransform for each box of @actor, which maps
 * the cube from -1 to 1 onto it, in the world and in @units. All else is counted in the losses of @output. */
GArray *cs_actor_list_boxes (const CsScene *scene, const CsActor *actor, CsUnits units, CsOutput *output);

/* Whether @actor is a line of an .ldr preview, which stands for a collider's box. */
gboolean cs_actor_is_preview_box (const CsScene *scene, const CsActor *actor);
