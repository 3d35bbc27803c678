#include "importers/bevy/components.h"

#include <string.h>

#define AVIAN "avian3d bevy_xpbd_3d"
#define AVIAN_OR_RAPIER AVIAN " bevy_rapier3d"

/* A component is known by its crate and its last segment: modules move between versions, and a game may well
 * have a Sensor of its own. The path is that of the latest versions. */
static const struct {
  CsBevyComponent component;
  const char *crates;
  const char *path;
} types[] = {
  { CS_BEVY_NAME, "bevy_ecs bevy_core", "bevy_ecs::name::Name" },
  { CS_BEVY_TRANSFORM, "bevy_transform", "bevy_transform::components::transform::Transform" },
  { CS_BEVY_PARENT, "bevy_ecs", "bevy_ecs::hierarchy::ChildOf" },
  { CS_BEVY_PARENT, "bevy_hierarchy", "bevy_hierarchy::components::parent::Parent" },
  { CS_BEVY_CHILDREN, "bevy_ecs bevy_hierarchy", "bevy_ecs::hierarchy::Children" },
  { CS_BEVY_BODY, AVIAN_OR_RAPIER, "avian3d::dynamics::rigid_body::RigidBody" },
  { CS_BEVY_BODY_DISABLED, AVIAN_OR_RAPIER, "avian3d::dynamics::rigid_body::RigidBodyDisabled" },
  { CS_BEVY_CONSTRUCTOR, "avian3d", "avian3d::collision::collider::constructor::ColliderConstructor" },
  { CS_BEVY_SENSOR, AVIAN_OR_RAPIER, "avian3d::collision::collider::Sensor" },
  { CS_BEVY_COLLIDER_DISABLED, AVIAN_OR_RAPIER, "avian3d::collision::collider::ColliderDisabled" },
  { CS_BEVY_LAYERS, AVIAN, "avian3d::collision::collider::layers::CollisionLayers" },
  { CS_BEVY_PRIMITIVE, "bevy_modal_editor", "bevy_modal_editor::scene::primitives::PrimitiveMarker" },
  { CS_BEVY_OWN_FORMAT, "colliderscope", "colliderscope::SceneFormat" },
  { CS_BEVY_OWN_COLLIDER, "colliderscope", "colliderscope::ColliderDesc" },
  { CS_BEVY_OWN_BODY, "colliderscope", "colliderscope::RigidBodyDesc" },
  { CS_BEVY_OWN_MESHES, "colliderscope", "colliderscope::RenderedMeshes" },
};

static const char *
last_segment (const char *path)
{
  const char *colon = strrchr (path, ':');

  return colon != NULL ? colon + 1 : path;
}

/* Whether the crate of @path is among @crates, which are separated by spaces. */
static gboolean
is_from (const char *path, const char *crates)
{
  gsize len = strcspn (path, ":");

  for (CsText rest = cs_text_from_string (crates); rest.len > 0;) {
    CsText crate = cs_text_take_field (&rest);

    if (crate.len == len && memcmp (crate.data, path, len) == 0)
      return TRUE;
  }
  return FALSE;
}

static CsBevyComponent
classify (const char *path)
{
  static const char *const shapes[] = { "ColliderPrefab", "ColliderConstructor",
                                        "ColliderConstructorHierarchy", "ColliderShape", NULL };
  const char *name = path != NULL ? last_segment (path) : "";

  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    if (g_str_equal (name, last_segment (types[i].path)) && (name == path || is_from (path, types[i].crates)))
      return types[i].component;
  }
  return g_str_has_suffix (name, "Collider") || g_strv_contains (shapes, name) ? CS_BEVY_UNKNOWN_SHAPE
                                                                               : CS_N_BEVY_COMPONENTS;
}

CsBevyComponents
cs_bevy_classify_components (const CsRon *map)
{
  CsBevyComponents components = { .n_others = 0 };

  for (CsRonItem item = { 0 }; cs_ron_next (map, &item);) {
    g_autofree char *path = cs_ron_to_string (item.key);
    CsBevyComponent component = classify (path);

    if (component < CS_N_BEVY_COMPONENTS)
      components.items[component] = item;
    else
      components.n_others++;
  }
  return components;
}

static CsBevyPhysics
physics_of (const char *path)
{
  if (is_from (path, "avian3d"))
    return CS_PHYSICS_AVIAN;
  if (is_from (path, "bevy_xpbd_3d bevy_xpbd_plugin space_bevy_xpbd_plugin"))
    return CS_PHYSICS_XPBD;
  return is_from (path, "bevy_rapier3d") ? CS_PHYSICS_RAPIER : CS_PHYSICS_NONE;
}

static void
survey_map (CsBevyGame *game, const CsRon *map)
{
  for (CsRonItem item = { 0 }; cs_ron_next (map, &item);) {
    g_autofree char *path = cs_ron_to_string (item.key);
    CsBevyComponent component = classify (path);

    if (path == NULL)
      continue;
    if (component < CS_N_BEVY_COMPONENTS && game->examples[component].key == NULL)
      game->examples[component] = item;
    game->physics = MAX (game->physics, physics_of (path));
    game->has_own_types |= component >= CS_BEVY_OWN_FORMAT && component < CS_N_BEVY_COMPONENTS;
    game->has_old_types |= is_from (path, "bevy_core bevy_hierarchy") || physics_of (path) == CS_PHYSICS_XPBD;
    game->has_new_types |= g_str_has_prefix (path, "bevy_ecs::hierarchy::") ||
                           is_from (path, "bevy_camera bevy_light bevy_world_serialization");
  }
}

CsBevyGame
cs_bevy_survey_game (const CsRon *root)
{
  CsBevyGame game = { .physics = CS_PHYSICS_NONE };

  survey_map (&game, cs_ron_get (root, "resources", -1));
  for (CsRonItem item = { 0 }; cs_ron_next (cs_ron_get (root, "entities", -1), &item);)
    survey_map (&game, cs_ron_get (item.value, "components", 0));

  /* Vectors were written as structs until Bevy 0.15. */
  game.has_old_types |=
    cs_ron_get (cs_ron_get (game.examples[CS_BEVY_TRANSFORM].value, "translation", -1), "x", -1) != NULL;
  return game;
}

static const char *
latest_path (CsBevyComponent component)
{
  guint i = 0;

  while (types[i].component != component)
    i++;
  return types[i].path;
}

char *
cs_bevy_game_dup_path (const CsBevyGame *game, CsBevyComponent component)
{
  gboolean is_physics = component >= CS_BEVY_BODY && component <= CS_BEVY_LAYERS;
  g_autofree char *example = cs_ron_to_string (game->examples[component].key);

  if (example != NULL && (!is_physics || physics_of (example) == game->physics))
    return g_steal_pointer (&example);
  if (component == CS_BEVY_NAME && game->has_old_types && !game->has_new_types)
    return g_strdup ("bevy_core::name::Name");
  if (component == CS_BEVY_NAME && !game->has_new_types && !game->has_own_types)
    return NULL;
  if (is_physics && game->physics == CS_PHYSICS_RAPIER)
    return component == CS_BEVY_BODY ? g_strdup ("bevy_rapier3d::dynamics::rigid_body::RigidBody") : NULL;
  if (is_physics && game->physics == CS_PHYSICS_XPBD)
    return component == CS_BEVY_BODY ? g_strdup ("bevy_xpbd_3d::components::RigidBody") : NULL;
  return g_strdup (latest_path (component));
}

const char *
cs_bevy_body_name (CsBodyType type, CsBevyPhysics physics)
{
  static const char *const names[] = { NULL, "Static", "Kinematic", "Dynamic" };
  static const char *const rapier_names[] = { NULL, "Fixed", "KinematicPositionBased", "Dynamic" };

  return physics == CS_PHYSICS_RAPIER ? rapier_names[type] : names[type];
}

CsBodyType
cs_bevy_body_type (const CsRon *word)
{
  for (CsBodyType type = CS_BODY_STATIC; type <= CS_BODY_DYNAMIC; type++) {
    if (cs_ron_is (word, cs_bevy_body_name (type, CS_PHYSICS_AVIAN)) ||
        cs_ron_is (word, cs_bevy_body_name (type, CS_PHYSICS_RAPIER)))
      return type;
  }
  return cs_ron_is (word, "KinematicVelocityBased") ? CS_BODY_KINEMATIC : CS_BODY_NONE;
}

/* It is a number, in ChildOf perhaps under the name "parent". Bevy 0.10 writes (generation:, index:), and
 * lists the entity under that index. */
const CsRon *
cs_bevy_find_entity_number (const CsRon *reference)
{
  const CsRon *named = cs_ron_get (reference, "parent", 0);
  const CsRon *inner = cs_ron_unwrap (named != NULL ? named : reference);
  const CsRon *index = cs_ron_get (inner, "index", -1);

  return index != NULL ? index : inner;
}
