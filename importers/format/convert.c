#include "importers/format/convert.h"

#include "collision/scene/level.h"
#include "collision/shapes/shape-edit.h"
#include "importers/io/file.h"
#include <gio/gio.h>
#include <string.h>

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
  CsTransform conversion = cs_units_convert (scene->caps.units, units);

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

typedef struct {
  CsFormatCaps caps;
  CsOutput *output;
  CsTransform units; /* From the scene's world to the level's */
} Converter;

static CsVec3
tidy (CsVec3 v)
{
  return cs_vec3 ((float) (round (v.x * 1e6) / 1e6), (float) (round (v.y * 1e6) / 1e6),
                  (float) (round (v.z * 1e6) / 1e6));
}

static gboolean
is_library_part (const CsMesh *mesh)
{
  return mesh->source->link.path == NULL && mesh->source->base.file != NULL && !mesh->source->embedded &&
         cs_file_test (mesh->source->base.file, G_FILE_TEST_IS_REGULAR);
}

guint64
cs_scene_count_carried_triangles (const CsScene *scene)
{
  guint64 count = 0;

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsMesh *mesh = cs_scene_get_actor (scene, i)->mesh;

    if (mesh != NULL && mesh->source->link.path == NULL && mesh->source->n_pieces == 0 &&
        !is_library_part (mesh))
      count += mesh->n_faces;
  }
  return count;
}

/* A copy of @mesh under @placement. If it has a file and @may_link, the copy only links to that; otherwise it
 * has the transformed triangles. */
static CsMesh *
place_mesh (const CsMesh *mesh, const CsTransform *placement, gboolean may_link)
{
  gboolean is_part = is_library_part (mesh);
  CsMesh *placed = cs_mesh_new_for_file (NULL);

  if (may_link && (mesh->source->link.path != NULL || is_part)) {
    placed->source->link =
      is_part
        ? (CsMeshLink){ .path = mesh->source->base.file, .primitive = -1, .placement = CS_TRANSFORM_IDENTITY }
        : mesh->source->link;
    placed->source->link.path = g_strdup (placed->source->link.path);
    placed->source->link.placement = cs_transform_compose (placement, &placed->source->link.placement);
    return placed;
  }
  for (guint i = 0; i < mesh->n_faces; i++) {
    const CsFace *face = &mesh->faces[i];

    cs_mesh_add_triangle (placed, tidy (cs_transform_point (placement, face->points[0])),
                          tidy (cs_transform_point (placement, face->points[1])),
                          tidy (cs_transform_point (placement, face->points[2])));
  }
  return placed;
}

static GPtrArray *
place_meshes (const Converter *converter, const CsStaticMesh *meshes, const CsTransform *placement)
{
  GPtrArray *placed = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mesh_unref);

  for (guint i = 0; i < meshes->n_sources; i++)
    g_ptr_array_add (placed, place_mesh (meshes->sources[i], placement, !converter->caps.embeds_meshes));
  return placed;
}

/* @shape under any affine map. A sheared box, or an unevenly scaled sphere or capsule, is approximated. */
static CsShape
map_shape (const Converter *converter, const CsShape *shape, const CsTransform *map)
{
  CsOutput *output = converter->output;
  CsVec3 lengths = cs_transform_lengths (map);
  float stretch = cs_vec3_largest (lengths);
  g_autoptr (GPtrArray) sources = NULL;
  CsShape mapped = cs_shape_copy (shape);
  CsTransform frame;

  mapped.line = mapped.record = 0;
  if (shape->type == CS_SHAPE_BOX) {
    frame = cs_box_frame (&shape->box);
    frame = cs_transform_compose (map, &frame);
    mapped.box = cs_box_from_frame (&frame);
    output->losses[CS_LOSS_APPROXIMATED] += (cs_shape_faults (&mapped) & CS_FAULT_AXES) != 0;
    cs_box_repair (&mapped.box, CS_FAULT_AXES);
  } else if (shape->type == CS_SHAPE_SPHERE) {
    mapped.sphere =
      (CsSphere){ cs_transform_point (map, shape->sphere.center), shape->sphere.radius * stretch };
  } else if (shape->type == CS_SHAPE_CAPSULE) {
    mapped.capsule =
      (CsCapsule){ cs_transform_point (map, shape->capsule.base),
                   cs_transform_point (map, shape->capsule.tip), shape->capsule.radius * stretch };
  } else if (shape->type == CS_SHAPE_CONVEX) {
    cs_shape_move (&mapped, map);
    output->losses[CS_LOSS_VOLUME] += shape->convex.is_volume != FALSE;
  } else {
    sources = place_meshes (converter, &shape->mesh, map);
    cs_shape_clear (&mapped);
    mapped = cs_shape_mesh ((CsMesh *const *) sources->pdata, sources->len);
  }
  if (shape->type == CS_SHAPE_SPHERE || shape->type == CS_SHAPE_CAPSULE)
    output->losses[CS_LOSS_APPROXIMATED] += cs_vec3_smallest (lengths) < 0.999f * stretch;
  return mapped;
}

/* The shape that becomes @shape once cs_actor_get_shape() has resized it by @scale. */
static CsShape
unscale (CsShape shape, CsVec3 scale)
{
  CsColliderDesc one = { .shapes = &shape, .n_shapes = 1 };
  CsVec3 size = cs_vec3_abs (scale);
  CsActor inverse = { .collider = &one,
                      .scaling = CS_SCALING_RESIZE,
                      .world_pose = { CS_TRANSFORM_IDENTITY, { 1 / size.x, 1 / size.y, 1 / size.z } } };
  CsShape result = cs_actor_get_shape (&inverse, 0, &(CsTransform){ 0 });

  if (shape.type == CS_SHAPE_BOX) {
    result.box.center = tidy (result.box.center);
    result.box.half_extents = cs_vec3_max (tidy (result.box.half_extents), cs_vec3_splat (1e-6f));
  } else if (shape.type == CS_SHAPE_SPHERE) {
    result.sphere = (CsSphere){ tidy (result.sphere.center), shape.sphere.radius / cs_vec3_largest (size) };
  } else if (shape.type == CS_SHAPE_CAPSULE) {
    result.capsule = (CsCapsule){ tidy (result.capsule.base), tidy (result.capsule.tip),
                                  shape.capsule.radius / cs_vec3_largest (size) };
  }
  return result;
}

/* Takes over @shape, whose numbers may have overflowed on the way. */
static void
add_converted (CsColliderDesc *desc, CsShape shape, CsOutput *output)
{
  if (shape.type <= CS_SHAPE_CAPSULE && cs_shape_faults (&shape) != CS_FAULT_NONE)
    output->losses[CS_LOSS_INVALID]++;
  else
    cs_collider_desc_add (desc, shape);
}

static CsColliderDesc *
convert_collider (const Converter *converter, const CsActor *actor, const CsPose *pose)
{
  const CsColliderDesc *desc = actor->collider;
  g_autoptr (CsColliderDesc) result = cs_collider_desc_new (NULL);
  guint *losses = converter->output->losses;
  CsTransform to_actor;

  if (desc == NULL || !cs_transform_invert (&pose->motion, &to_actor))
    return NULL;
  if (!desc->enabled && !(converter->caps.stores & CS_STORES_DISABLED)) {
    losses[CS_LOSS_DISABLED]++;
    return NULL;
  }
  to_actor = cs_transform_compose (&to_actor, &converter->units);
  result->enabled = desc->enabled;
  result->trigger = desc->trigger;
  losses[CS_LOSS_SHAPE] += cs_diagnostics_find (&desc->base.problems, CS_CODE_UNSUPPORTED_SHAPE) != NULL;
  for (guint i = 0; i < desc->n_shapes; i++) {
    CsTransform map;
    CsShape shape = cs_actor_get_shape (actor, i, &map);

    map = cs_transform_compose (&to_actor, &map);
    if (shape.type > CS_SHAPE_CAPSULE && !(converter->caps.stores & CS_STORES_MESH))
      losses[CS_LOSS_SHAPE]++;
    else if ((shape.type != CS_SHAPE_MESH && !cs_collider_desc_is_usable (desc, i)) ||
             !cs_transform_is_finite (&map))
      losses[CS_LOSS_INVALID]++;
    else
      add_converted (result, unscale (map_shape (converter, &shape, &map), pose->scale), converter->output);
  }
  return result->n_shapes > 0 ? g_steal_pointer (&result) : NULL;
}

/* The rotation that is nearest to @t, with the scale along its axes that makes up the rest. */
static CsPose
decompose (const CsTransform *t)
{
  CsPose pose = { cs_transform_straighten (t), cs_transform_lengths (t) };

  if (cs_transform_determinant (&pose.motion) < 0) {
    pose.motion.axes[2] = cs_vec3_neg (pose.motion.axes[2]);
    pose.scale.z = -pose.scale.z;
  }
  pose.motion.origin = tidy (pose.motion.origin);
  pose.scale = tidy (pose.scale);
  return pose;
}

/* An .ntsn names one mesh, and has only the actor's scale to size it with. Its strings cannot hold a quote.
 */
static gboolean
can_name (const CsMesh *mesh)
{
  return mesh != NULL && mesh->source->n_pieces == 0 && mesh->source->link.path != NULL &&
         mesh->source->link.is_game_mesh && strpbrk (mesh->source->link.path, "\"") == NULL;
}

/* The converted actor's pose. It has a scale only where the format needs that to size a mesh. Otherwise the
 * scale is baked into the shapes and the meshes, since no two formats apply it alike. */
static CsPose
choose_pose (const Converter *converter, const CsActor *actor, gboolean *keeps_mesh)
{
  CsTransform back, place = cs_transform_compose (&converter->units, &actor->transform), of_mesh;
  CsPose pose;

  if (converter->caps.scaling == CS_SCALING_RESIZE && can_name (actor->mesh)) {
    of_mesh = cs_transform_compose (&place, &actor->mesh->source->link.placement);
    pose = decompose (&of_mesh);
    *keeps_mesh = cs_transform_is_finite (&of_mesh) && cs_vec3_is_finite (pose.scale) &&
                  cs_vec3_smallest (cs_vec3_abs (pose.scale)) > 0;
    if (*keeps_mesh)
      return pose;
  }
  *keeps_mesh = converter->caps.scaling != CS_SCALING_RESIZE && !converter->caps.embeds_meshes;
  cs_transform_invert (&converter->units, &back);
  place = cs_transform_compose (&place, &back);
  pose = actor->scaling != CS_SCALING_AFFINE ? actor->world_pose : decompose (&place);
  pose.scale = cs_vec3_splat (1);
  return cs_transform_is_finite (&pose.motion) ? pose : CS_POSE_IDENTITY;
}

static CsBodyDesc
convert_body (const Converter *converter, const CsActor *actor, const CsColliderDesc *desc)
{
  CsBodyDesc body = actor->body;

  if (!converter->caps.needs_body)
    return body;
  if (desc != NULL && desc->trigger)
    body.type = CS_BODY_NONE;
  else if (body.type == CS_BODY_KINEMATIC || body.disabled || (desc != NULL && body.type == CS_BODY_NONE))
    body.type = CS_BODY_STATIC;
  converter->output->losses[CS_LOSS_BODY] +=
    actor->body.type != CS_BODY_NONE && (body.type != actor->body.type || body.disabled);
  return body;
}

static void
convert_actor (const Converter *converter, const CsActor *actor, CsScene *level)
{
  gboolean keeps_mesh;
  CsActor result = { .name = actor->name, .pose = choose_pose (converter, actor, &keeps_mesh) };

  result.collider = convert_collider (converter, actor, &result.pose);
  result.body = convert_body (converter, actor, result.collider);
  converter->output->losses[CS_LOSS_HIERARCHY] += actor->parent != 0;
  converter->output->losses[CS_LOSS_MESH] += actor->mesh != NULL && !keeps_mesh;
  if (actor->mesh != NULL && keeps_mesh) {
    CsShape pieces = cs_shape_rendered (actor->mesh);
    CsTransform map = cs_transform_compose (&converter->units, &actor->transform), to_actor;
    g_autoptr (GPtrArray) placed = NULL;

    cs_transform_invert (&result.pose.motion, &to_actor);
    map = cs_transform_compose (&to_actor, &map);
    map.origin = tidy (map.origin);
    placed = place_meshes (converter, &pieces.mesh, &map);
    result.mesh = cs_mesh_join ((CsMesh *const *) placed->pdata, placed->len);
    cs_shape_clear (&pieces);
  }
  cs_level_add (level, &result);
  cs_actor_clear (&result);
}

/* A converted level has no hierarchy, so a rigid body takes over the shapes of its descendants. */
static void
gather_child_collider (const Converter *converter, const CsActor *child, CsActor *owner, CsActor *converted)
{
  CsOutput counted = { 0 };
  g_autoptr (CsColliderDesc) desc = NULL;

  if (converted->collider == NULL || converted->collider->trigger || owner->body.type == CS_BODY_NONE)
    return;
  desc = convert_collider (&(Converter){ converter->caps, &counted, converter->units }, child, &owner->pose);
  if (owner->collider == NULL)
    owner->collider = cs_collider_desc_new (NULL);
  for (guint i = 0; desc != NULL && i < desc->n_shapes; i++)
    cs_collider_desc_add (owner->collider, cs_shape_copy (&desc->shapes[i]));
  cs_collider_desc_set (&converted->collider, NULL);
  converted->body.type = CS_BODY_NONE;
}

gboolean
cs_actor_is_preview_box (const CsScene *scene, const CsActor *actor)
{
  return cs_scene_has (scene, CS_TRAIT_MANY_PARTS) && g_ascii_strcasecmp (actor->name, "box.dat") == 0;
}

CsScene *
cs_scene_convert (const CsScene *scene, const CsFormatCaps *caps, CsOutput *output)
{
  const Converter converter = { *caps, output, cs_units_convert (scene->caps.units, caps->units) };
  CsScene *level = cs_level_new (output->path, caps);
  g_autoptr (CsColliderDesc) cube = cs_collider_desc_new (NULL);

  cs_collider_desc_add (cube, cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (1)));
  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);

    convert_actor (&converter,
                   cs_actor_is_preview_box (scene, actor)
                     ? &(CsActor){ .name = actor->name, .transform = actor->transform, .collider = cube }
                     : actor,
                   level);
  }
  for (guint i = 0; i < scene->actors.len; i++) {
    if (cs_scene_get_actor (scene, i)->parent != 0 && cs_scene_get_actor (scene, i)->owner != i)
      gather_child_collider (&converter, cs_scene_get_actor (scene, i),
                             cs_scene_edit_actor (level, cs_scene_get_actor (scene, i)->owner),
                             cs_scene_edit_actor (level, i));
  }
  output->losses[CS_LOSS_FOREIGN] += scene->n_foreign;
  output->losses[CS_LOSS_MESH] += scene->n_scenery;
  return level;
}
