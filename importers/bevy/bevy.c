#include "importers/bevy/bevy.h"

#include <string.h>

const char *const cs_bevy_body_names[4] = { "None", "Static", "Kinematic", "Dynamic" };

static const struct {
  CsBevyComponent component;
  const char *path;
} paths[] = {
  { CS_BEVY_NAME, "bevy_ecs::name::Name" },
  { CS_BEVY_TRANSFORM, "bevy_transform::components::transform::Transform" },
  { CS_BEVY_PARENT, "bevy_ecs::hierarchy::ChildOf" },
  { CS_BEVY_PARENT, "::Parent" },
  { CS_BEVY_CHILDREN, "::Children" },
  { CS_BEVY_BODY, "avian3d::dynamics::rigid_body::RigidBody" },
  { CS_BEVY_BODY_DISABLED, "::RigidBodyDisabled" },
  { CS_BEVY_CONSTRUCTOR, "::ColliderConstructor" },
  { CS_BEVY_SENSOR, "avian3d::collision::collider::Sensor" },
  { CS_BEVY_COLLIDER_DISABLED, "avian3d::collision::collider::ColliderDisabled" },
  { CS_BEVY_PRIMITIVE, "::PrimitiveMarker" },
  { CS_BEVY_UNKNOWN_SHAPE, "::ColliderPrefab" },
  { CS_BEVY_UNKNOWN_SHAPE, "::ColliderConstructorHierarchy" },
  { CS_BEVY_UNKNOWN_SHAPE, "::ColliderShape" },
  { CS_BEVY_OWN_FORMAT, "colliderscope::SceneFormat" },
  { CS_BEVY_OWN_COLLIDER, "colliderscope::ColliderDesc" },
  { CS_BEVY_OWN_BODY, "colliderscope::RigidBodyDesc" },
  { CS_BEVY_OWN_MESHES, "colliderscope::RenderedMeshes" },
};

const char *
cs_bevy_component_path (CsBevyComponent component)
{
  guint i = 0;

  while (paths[i].component != component)
    i++;
  return paths[i].path;
}

/* By the last segment of its path, since modules move between versions. */
static CsBevyComponent
classify (const CsRon *key)
{
  g_autofree char *path = cs_ron_to_string (key);
  const char *name = path != NULL && strrchr (path, ':') != NULL ? strrchr (path, ':') + 1 : path;

  for (guint i = 0; name != NULL && i < G_N_ELEMENTS (paths); i++) {
    if (g_str_equal (name, strrchr (paths[i].path, ':') + 1))
      return paths[i].component;
  }
  return name != NULL && g_str_has_suffix (name, "Collider") ? CS_BEVY_UNKNOWN_SHAPE : CS_N_BEVY_COMPONENTS;
}

CsBevyComponents
cs_bevy_sort_components (const CsRon *map)
{
  CsBevyComponents components = { .n_others = 0 };

  for (CsRonItem item = { 0 }; cs_ron_next (map, &item);) {
    CsBevyComponent component = classify (item.key);

    if (component < CS_N_BEVY_COMPONENTS)
      components.items[component] = item;
    else
      components.n_others++;
  }
  return components;
}
