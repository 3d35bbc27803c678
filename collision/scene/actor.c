#include "collision/scene/actor.h"

CsAttachment *
cs_attachment_ref (CsAttachment *attachment)
{
  switch (attachment->kind) {
  case CS_ATTACHMENT_GEOMETRY:
    cs_mesh_ref (((CsMeshSource *) attachment)->mesh);
    break;
  case CS_ATTACHMENT_COLLIDER:
    cs_collider_desc_ref ((CsColliderDesc *) attachment);
    break;
  case CS_ATTACHMENT_CONNECTORS:
    cs_connector_set_ref ((CsConnectorSet *) attachment);
    break;
  }
  return attachment;
}

void
cs_attachment_unref (CsAttachment *attachment)
{
  switch (attachment->kind) {
  case CS_ATTACHMENT_GEOMETRY:
    cs_mesh_unref (((CsMeshSource *) attachment)->mesh);
    break;
  case CS_ATTACHMENT_COLLIDER:
    cs_collider_desc_unref ((CsColliderDesc *) attachment);
    break;
  case CS_ATTACHMENT_CONNECTORS:
    cs_connector_set_unref ((CsConnectorSet *) attachment);
    break;
  }
}

void
cs_attachment_set (CsAttachment **slot, CsAttachment *attachment)
{
  if (attachment != NULL)
    cs_attachment_ref (attachment);
  g_clear_pointer (slot, cs_attachment_unref);
  *slot = attachment;
}

CsAttachment *
cs_actor_get_attachment (const CsActor *actor, CsAttachmentKind kind)
{
  switch (kind) {
  case CS_ATTACHMENT_GEOMETRY:
    return actor->mesh != NULL ? &actor->mesh->source->base : NULL;
  case CS_ATTACHMENT_COLLIDER:
    return (CsAttachment *) actor->collider;
  case CS_ATTACHMENT_CONNECTORS:
    return (CsAttachment *) actor->connectors;
  }
  g_assert_not_reached ();
}

void
cs_actor_set_attachment (CsActor *actor, CsAttachmentKind kind, CsAttachment *attachment)
{
  CsAttachment *held = cs_actor_get_attachment (actor, kind);

  cs_attachment_set (&held, attachment);
  switch (kind) {
  case CS_ATTACHMENT_GEOMETRY:
    actor->mesh = attachment != NULL ? ((CsMeshSource *) attachment)->mesh : NULL;
    break;
  case CS_ATTACHMENT_COLLIDER:
    actor->collider = (CsColliderDesc *) attachment;
    break;
  case CS_ATTACHMENT_CONNECTORS:
    actor->connectors = (CsConnectorSet *) attachment;
    break;
  }
}

guint
cs_attachment_count_items (const CsAttachment *attachment)
{
  switch (attachment != NULL ? attachment->kind : CS_ATTACHMENT_GEOMETRY) {
  case CS_ATTACHMENT_GEOMETRY:
    return 0;
  case CS_ATTACHMENT_COLLIDER:
    return ((const CsColliderDesc *) attachment)->n_shapes;
  case CS_ATTACHMENT_CONNECTORS:
    return ((const CsConnectorSet *) attachment)->len;
  }
  g_assert_not_reached ();
}

gboolean
cs_attachment_is_blank (const CsAttachment *attachment)
{
  return attachment == NULL || (cs_attachment_count_items (attachment) == 0 && attachment->problems.len == 0);
}

guint
cs_actor_count_elements (const CsActor *actor, CsAttachmentKind kind)
{
  return cs_attachment_count_items (cs_actor_get_attachment (actor, kind));
}

void
cs_actor_retain (const CsActor *actor)
{
  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    if (cs_actor_get_attachment (actor, kind) != NULL)
      cs_attachment_ref (cs_actor_get_attachment (actor, kind));
  }
}

void
cs_actor_clear (CsActor *actor)
{
  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++)
    cs_actor_set_attachment (actor, kind, NULL);
}

const char *
cs_actor_get_geometry_file (const CsActor *actor)
{
  return actor->mesh != NULL && !actor->mesh->source->embedded ? actor->mesh->source->base.file : NULL;
}

gboolean
cs_actor_uses_file (const CsActor *actor, const char *path)
{
  const CsColliderDesc *desc = actor->collider;
  gboolean uses = actor->mesh != NULL && cs_mesh_uses_file (actor->mesh, path);

  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    const CsAttachment *attachment = cs_actor_get_attachment (actor, kind);

    uses |= attachment != NULL && g_strcmp0 (attachment->file, path) == 0;
  }

  /* Parts are skipped: their colliders have no meshes, and may have thousands of boxes. */
  for (guint i = 0; desc != NULL && !actor->is_part && i < desc->n_shapes; i++) {
    for (guint k = 0; desc->shapes[i].type == CS_SHAPE_MESH && k < desc->shapes[i].mesh.n_sources; k++)
      uses |= cs_mesh_uses_file (desc->shapes[i].mesh.sources[k], path);
  }
  return uses;
}

CsTransform
cs_actor_shape_space (const CsActor *actor)
{
  CsTransform scaling = cs_transform_scaling (cs_vec3_abs (actor->world_pose.scale));

  return actor->scaling != CS_SCALING_AFFINE ? cs_transform_compose (&actor->world_pose.motion, &scaling)
                                             : actor->transform;
}

CsShape
cs_actor_get_shape (const CsActor *actor, guint shape, CsTransform *placement)
{
  CsShape scaled = actor->collider->shapes[shape];
  CsVec3 scale = cs_vec3_abs (actor->world_pose.scale);

  *placement = actor->scaling != CS_SCALING_AFFINE ? actor->world_pose.motion : actor->transform;
  if (actor->scaling == CS_SCALING_AFFINE)
    return scaled;
  if (scaled.type == CS_SHAPE_BOX) {
    scaled.box.center = cs_vec3_mul (scaled.box.center, scale);
    scaled.box.half_extents = cs_vec3_mul (scaled.box.half_extents, scale);
  } else if (scaled.type == CS_SHAPE_SPHERE && actor->scaling == CS_SCALING_RESIZE) {
    scaled.sphere =
      (CsSphere){ cs_vec3_mul (scaled.sphere.center, scale), scaled.sphere.radius * cs_vec3_largest (scale) };
  } else if (scaled.type == CS_SHAPE_CAPSULE && actor->scaling == CS_SCALING_RESIZE) {
    scaled.capsule =
      (CsCapsule){ cs_vec3_mul (scaled.capsule.base, scale), cs_vec3_mul (scaled.capsule.tip, scale),
                   scaled.capsule.radius * cs_vec3_largest (scale) };
  } else {
    *placement = cs_actor_shape_space (actor);
  }
  return scaled;
}

CsAabb
cs_actor_bounds (const CsActor *actor)
{
  CsAabb bounds =
    actor->mesh != NULL ? cs_aabb_transform (actor->mesh->bounds, &actor->transform) : CS_AABB_EMPTY;

  for (guint i = 0; actor->collider != NULL && i < actor->collider->n_shapes; i++) {
    CsTransform placement;
    CsShape scaled = cs_actor_get_shape (actor, i, &placement);
    CsAabb shape = cs_shape_bounds (&scaled, &placement);

    if (cs_aabb_is_finite (shape))
      bounds = cs_aabb_union (bounds, shape);
  }
  return bounds;
}
