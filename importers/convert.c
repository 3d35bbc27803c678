#include "importers/convert.h"

CsTransform
cs_units_convert (CsUnits from, CsUnits to)
{
  CsVec3 x = cs_vec3_unit (0);
  float degrees = (float) (180 / G_PI) *
                  atan2f (cs_vec3_dot (cs_vec3_cross (from.up, to.up), x), cs_vec3_dot (from.up, to.up));
  CsTransform turn = cs_transform_rotation (x, 90 * roundf (degrees / 90));
  CsTransform scaling = cs_transform_scaling (cs_vec3_splat (from.metres_per_unit / to.metres_per_unit));

  return cs_transform_compose (&turn, &scaling);
}

GArray *
cs_actor_list_boxes (const CsScene *scene, const CsActor *actor, CsUnits units, CsOutput *output)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (CsTransform));
  const CsColliderDesc *desc = actor->collider;
  CsTransform conversion = cs_units_convert (scene->units, units);

  output->losses[CS_LOSS_BODY] += actor->body.type != CS_BODY_NONE;
  if (desc == NULL)
    return frames;
  output->losses[CS_LOSS_DISABLED] += !desc->enabled;
  output->losses[CS_LOSS_TRIGGER] += desc->enabled && desc->trigger;
  for (guint i = 0; i < desc->n_shapes && desc->enabled; i++) {
    CsTransform placement, frame;
    CsShape shape = cs_actor_get_shape (actor, i, &placement);

    if (shape.type != CS_SHAPE_BOX) {
      output->losses[CS_LOSS_SHAPE]++;
      continue;
    }
    placement = cs_transform_compose (&conversion, &placement);
    frame = cs_box_frame (&shape.box);
    frame = cs_transform_compose (&placement, &frame);
    if (cs_collider_desc_is_usable (desc, i) && cs_transform_is_finite (&frame))
      g_array_append_val (frames, frame);
    else
      output->losses[CS_LOSS_INVALID]++;
  }
  return frames;
}
