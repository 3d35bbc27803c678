#include "src/commands/drag.h"

#include "collision/fit/twins.h"
#include "collision/scene/level.h"
#include "collision/scene/model-edit.h"
#include "collision/shapes/shape-edit.h"
#include "collision/shapes/volume.h"
#include "src/commands/actor-commands.h"
#include "src/commands/connector-commands.h"
#include "src/commands/model-commands.h"
#include "src/commands/shape-commands.h"

#include <glib/gi18n-lib.h>

struct CsDrag {
  CsDocument *document;
  CsTool tool;
  int handle;
  CsBox box;      /* Where the handles were when the drag began */
  CsScene *scene; /* As it was when the drag began */
  guint actor;
  guint plane;          /* The one plane of a volume that moves, or CS_NO_INDEX */
  CsColliderDesc *desc; /* NULL unless shapes are being moved */
  GArray *items;        /* The indices of the shapes or the actors that move */
  gboolean moves_part;  /* Of a model */
  gboolean moves_connector;
  CsConnector connector; /* As it was when the drag began */
  float amount;
};

static gboolean
moves_actors (CsDocument *document, CsTool tool)
{
  return cs_document_get_analysis (document)->scene->caps.stores & CS_STORES_POSE && tool != CS_TOOL_RESIZE &&
         cs_element_get_shape (cs_selection_get_main (cs_document_get_selection (document))) == CS_NO_INDEX;
}

/* The middle of the shapes' centres, or of the face in @plane, in their actor's space. */
static CsVec3
find_pivot (const CsActor *actor, const GArray *shapes, guint plane)
{
  CsAabb centres = CS_AABB_EMPTY;

  if (plane != CS_NO_INDEX)
    return cs_volume_face_center (&actor->collider->shapes[g_array_index (shapes, guint, 0)].convex, plane);

  for (guint i = 0; i < shapes->len; i++)
    centres = cs_aabb_add_point (
      centres, cs_shape_envelope (&actor->collider->shapes[g_array_index (shapes, guint, i)], 1).center);
  return cs_aabb_center (centres);
}

gboolean
cs_drag_find_handles (CsDocument *document, CsTool tool, CsBox *box)
{
  CsSelection *selection = cs_document_get_selection (document);
  guint index = cs_selection_get_main (selection).actor;
  g_autoptr (GArray) shapes = cs_selection_list_shapes (selection);
  gboolean is_connector = cs_edit_can_change_selected_connector (document) && tool != CS_TOOL_RESIZE;
  gboolean is_part = cs_edit_get_movable_part (document) != CS_NO_INDEX && tool != CS_TOOL_RESIZE;
  const CsActor *actor;
  CsTransform frame, placement;

  if (index == CS_NO_INDEX || (!is_connector && !is_part && cs_edit_explain_lock (document, index) != NULL))
    return FALSE;
  actor = cs_scene_get_actor (cs_document_get_analysis (document)->scene, index);
  if (is_connector) {
    frame = actor->transform;
    frame.origin = cs_transform_point (&frame, cs_edit_get_connector (document)->frame.origin);

  } else if (is_part) {
    frame = cs_model_get_space (cs_document_get_analysis (document)->scene, actor->group);
    frame.origin = actor->transform.origin;
  } else if (moves_actors (document, tool)) {
    frame = cs_transform_translation (actor->transform.origin);
  } else if (shapes->len == 0 || (tool == CS_TOOL_RESIZE && shapes->len > 1) ||
             actor->collider->shapes[g_array_index (shapes, guint, 0)].type >
               (tool == CS_TOOL_RESIZE ? CS_SHAPE_CAPSULE : CS_SHAPE_CONVEX)) {
    return FALSE;
  } else if (tool == CS_TOOL_RESIZE) {
    CsShape shape = cs_actor_get_shape (actor, g_array_index (shapes, guint, 0), &placement);
    CsBox envelope = cs_shape_envelope (&shape, CS_LEAST_SIZE);

    frame = cs_box_frame (&envelope);
    frame = cs_transform_compose (&placement, &frame);
  } else {
    frame = cs_actor_shape_space (actor);
    frame.origin =
      cs_transform_point (&frame, find_pivot (actor, shapes, cs_selection_get_plane (selection)));
  }
  *box = cs_box_from_frame (&frame);
  return cs_transform_is_finite (&frame) && cs_vec3_smallest (box->half_extents) > 0;
}

CsDrag *
cs_drag_begin (CsDocument *document, CsTool tool, int handle)
{
  static const char *const labels[] = { N_ ("Move"), N_ ("Rotate"), N_ ("Resize") };
  CsSelection *selection = cs_document_get_selection (document);
  CsDrag *drag = g_new (CsDrag, 1);

  *drag = (CsDrag){
    .document = g_object_ref (document),
    .tool = tool,
    .handle = handle,
    .scene = cs_scene_ref (cs_document_get_analysis (document)->scene),
    .actor = cs_selection_get_main (selection).actor,
    .plane = cs_selection_get_plane (selection),
  };
  cs_drag_find_handles (document, tool, &drag->box);
  drag->moves_connector = cs_edit_get_connector (document) != NULL;
  drag->moves_part = cs_edit_get_movable_part (document) != CS_NO_INDEX;
  if (drag->moves_part)
    cs_scene_set (&drag->scene, cs_editor_get_scene (cs_document_get_editor (document)));
  else if (drag->moves_connector)
    drag->connector = *cs_edit_get_connector (document);
  else if (!moves_actors (document, tool))
    drag->desc = cs_edit_copy_collider (document, drag->actor);
  drag->items =
    moves_actors (document, tool) ? cs_edit_list_top_actors (document) : cs_selection_list_shapes (selection);
  cs_editor_begin (cs_document_get_editor (document), _ (labels[tool]));
  return drag;
}

static float
snap (float value, float step)
{
  return step > 0 ? roundf (value / step) * step : value;
}

/* A face that is square to an axis snaps to the grid, so that it can be brought to a round number. */
static float
face_distance (const CsDrag *drag, float amount, float step)
{
  CsBox own = cs_shape_envelope (&drag->desc->shapes[g_array_index (drag->items, guint, 0)], CS_LEAST_SIZE);
  int axis = drag->handle / 2;
  float half = cs_vec3_get (own.half_extents, axis);
  float start = cs_vec3_largest (cs_vec3_abs (own.axes[axis])) > 0.9999f
                  ? half + cs_vec3_dot (own.center, own.axes[axis]) * (drag->handle % 2 ? 1.0f : -1.0f)
                  : 0;

  return snap (start + amount * half / cs_vec3_get (drag->box.half_extents, axis), step) - start;
}

static CsTransform
motion_of (const CsDrag *drag, CsVec3 pivot, float amount)
{
  CsTransform turn;

  if (drag->tool == CS_TOOL_MOVE)
    return cs_transform_translation (cs_vec3_scale (cs_vec3_unit (drag->handle), amount));
  turn = cs_transform_rotation (cs_vec3_unit (drag->handle), amount);
  turn.origin = cs_vec3_sub (pivot, cs_transform_vector (&turn, pivot));
  return turn;
}

static void
move_shapes (const CsDrag *drag)
{
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_copy (drag->desc, TRUE);
  CsTransform motion = CS_TRANSFORM_IDENTITY;

  if (drag->tool != CS_TOOL_RESIZE)
    motion =
      motion_of (drag, find_pivot (cs_scene_get_actor (drag->scene, drag->actor), drag->items, drag->plane),
                 drag->amount);
  for (guint i = 0; i < drag->items->len; i++) {
    CsShape *shape = &desc->shapes[g_array_index (drag->items, guint, i)];

    if (drag->tool == CS_TOOL_RESIZE)
      cs_shape_resize (shape, drag->handle, drag->amount);
    else if (drag->plane != CS_NO_INDEX)
      shape->convex.planes[drag->plane] = cs_transform_plane (&motion, shape->convex.planes[drag->plane]);
    else
      cs_shape_move (shape, &motion);
  }
  if (drag->items->len == 1 && cs_selection_get_with_twins (cs_document_get_selection (drag->document)))
    cs_twins_follow (drag->desc, desc, g_array_index (drag->items, guint, 0));
  cs_edit_set_collider (drag->document, drag->actor, desc);
}

static CsConnector
moved_connector (const CsDrag *drag)
{
  CsTransform motion = motion_of (drag, drag->connector.frame.origin, drag->amount);

  return cs_connector_placed (drag->connector, &motion);
}

static void
move_part (const CsDrag *drag)
{
  CsTransform motion =
    motion_of (drag, cs_edit_get_placement (drag->scene, drag->actor).origin, drag->amount);

  cs_edit_move_part (drag->document, drag->scene, drag->actor, &motion, _ ("Move"));
}

static void
move_actors (const CsDrag *drag)
{
  CsTransform motion = motion_of (drag, drag->box.center, drag->amount);
  g_autofree CsPose *poses = g_new (CsPose, drag->items->len);

  for (guint i = 0; i < drag->items->len; i++)
    poses[i] = cs_level_move_pose (drag->scene, g_array_index (drag->items, guint, i), &motion);
  cs_edit_set_poses (drag->document, &g_array_index (drag->items, guint, 0), poses, drag->items->len);
}

/* The box's half extents are what a unit along each of the actor's axes comes to in the world. */
void
cs_drag_update (CsDrag *drag, float amount, float step)
{
  CsTransform axes = cs_box_motion (&drag->box);

  if (drag->tool == CS_TOOL_RESIZE)
    amount = face_distance (drag, amount, step);
  else if (drag->tool == CS_TOOL_MOVE)
    amount = snap (amount / cs_vec3_get (drag->box.half_extents, drag->handle), step);
  else
    amount = snap (cs_transform_determinant (&axes) < 0 ? -amount : amount, step);
  if (!isfinite (amount) || amount == drag->amount ||
      !cs_editor_is_editing (cs_document_get_editor (drag->document)))
    return;
  drag->amount = amount;
  if (drag->moves_connector)
    cs_edit_set_connector (drag->document, moved_connector (drag), _ ("Move"));
  else if (drag->moves_part)
    move_part (drag);
  else if (drag->desc != NULL)
    move_shapes (drag);
  else
    move_actors (drag);
}

void
cs_drag_end (CsDrag *drag, gboolean keep)
{
  if (keep && drag->amount != 0)
    cs_editor_end (cs_document_get_editor (drag->document));
  else
    cs_editor_cancel (cs_document_get_editor (drag->document));
  if (keep && drag->amount != 0 && drag->moves_connector)
    cs_edit_select_connector (drag->document, (const CsConnector[]){ moved_connector (drag) });
  g_object_unref (drag->document);
  cs_scene_unref (drag->scene);
  g_clear_pointer (&drag->desc, cs_collider_desc_unref);
  g_array_unref (drag->items);
  g_free (drag);
}
