#include "importers/col/col-export.h"

#include "collision/shapes/shape-edit.h"
#include "importers/col/col.h"
#include "importers/format/convert.h"
#include "importers/io/limits.h"
#include "importers/ldraw/mesh.h"

#include <glib/gi18n-lib.h>

static void
add_box (CsColliderDesc *desc, const CsTransform *frame, CsOutput *output)
{
  CsShape shape = { .type = CS_SHAPE_BOX, .box = cs_box_from_frame (frame) };
  CsFaults faults = cs_shape_faults (&shape);
  const CsVec3 unknown = cs_vec3_splat (NAN);

  if (faults & (CS_FAULT_SIZE | CS_FAULT_POSITION)) {
    output->losses[CS_LOSS_INVALID]++;
    return;
  }
  output->losses[CS_LOSS_APPROXIMATED] += faults != CS_FAULT_NONE;
  cs_box_repair (&shape.box, faults);
  shape.box.center = cs_vec3_tidy (unknown, shape.box.center);
  shape.box.half_extents = cs_vec3_tidy (unknown, shape.box.half_extents);
  cs_collider_desc_add (desc, shape);
}

static void
add_collider (CsColliderDesc *desc, const CsScene *scene, const CsActor *actor, CsOutput *output)
{
  g_autoptr (GArray) frames = cs_actor_list_boxes (scene, actor, CS_LDRAW_UNITS, output);

  for (guint i = 0; i < frames->len; i++)
    add_box (desc, &g_array_index (frames, CsTransform, i), output);
}

GBytes *
cs_col_export (const CsScene *scene, CsOutput *output, GError **error)
{
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (NULL);
  const CsColliderDesc *own =
    cs_scene_has (scene, CS_TRAIT_SINGLE_PART) ? cs_scene_get_actor (scene, 0)->collider : NULL;
  gboolean is_preview = FALSE;

  if (own != NULL && (own->base.bytes != NULL || own->base.problems.len == 0))
    return cs_col_write (own);
  if (cs_scene_count_shapes (scene) > CS_MAX_BOXES) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("“%s” has more than %u boxes, which is the limit for a collider"), scene->name,
                 CS_MAX_BOXES);
    return NULL;
  }
  for (guint i = 0; i < scene->actors.len; i++)
    is_preview |= cs_actor_is_preview_box (scene, cs_scene_get_actor (scene, i));
  for (guint i = 0; i < scene->actors.len; i++) {
    if (!is_preview)
      add_collider (desc, scene, cs_scene_get_actor (scene, i), output);
    else if (cs_actor_is_preview_box (scene, cs_scene_get_actor (scene, i)))
      add_box (desc, &cs_scene_get_actor (scene, i)->transform, output);
  }
  if (desc->n_shapes > 0)
    return cs_col_write (desc);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” has no boxes to export"), scene->name);
  return NULL;
}
