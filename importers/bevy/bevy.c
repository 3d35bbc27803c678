#include "importers/bevy/bevy.h"

#include "collision/scene/level.h"
#include "importers/format/convert.h"
#include "importers/format/mesh-loader.h"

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

/* Identifies a component by the last segment of its type path, since modules move between versions. */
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
cs_bevy_classify_components (const CsRon *map)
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

const CsFormatCaps cs_bevy_caps = {
  .suffix = ".scn.ron",
  .units = CS_LEVEL_UNITS,
  .stores = CS_STORES_BOX | CS_STORES_ROUND | CS_STORES_MESH | CS_STORES_DISABLED | CS_STORES_TRIGGER |
            CS_STORES_BODY | CS_STORES_KINEMATIC | CS_STORES_POSE | CS_STORES_ACTORS,
  .traits = CS_LEVEL_TRAITS,
  .clash_slop = CS_LEVEL_SLOP,
};

/* The triangles of a mesh that has no file to be named by are written out, once for each placement. */
static GBytes *
write_within_limit (const CsScene *scene, CsOutput *output, GError **error)
{
  if (cs_scene_has (scene, CS_TRAIT_MANY_PARTS) &&
      !cs_mesh_check_triangles (cs_scene_count_carried_triangles (scene), error))
    return NULL;
  return cs_bevy_write (scene, output, error);
}

const CsFormat cs_bevy_format = {
  .suffixes = { ".scn.ron" },
  .flags = CS_FORMAT_SCENE | CS_FORMAT_LEVEL,
  .caps = &cs_bevy_caps,
  .read = cs_bevy_read,
  .write = write_within_limit,
};
