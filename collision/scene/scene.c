#include "collision/scene/scene.h"

#include "collision/base/grow.h"

struct CsStrings {
  GStringChunk *chunk;
};

static void
clear_strings (gpointer data)
{
  g_string_chunk_free (((CsStrings *) data)->chunk);
}

CsScene *
cs_scene_new (CsSceneKind kind, CsUnits units, const char *name, const char *file)
{
  CsScene *scene = g_atomic_rc_box_new0 (CsScene);

  scene->kind = kind;
  scene->units = units;
  scene->caps = CS_CAPS_COL;
  scene->strings = g_atomic_rc_box_new (CsStrings);
  scene->strings->chunk = g_string_chunk_new (512);
  scene->sources = g_hash_table_new (g_str_hash, g_str_equal);
  scene->name = cs_scene_intern (scene, name);
  scene->file = cs_scene_intern (scene, file);
  return scene;
}

static guint
append_actor (CsScene *scene, const CsActor *actor)
{
  if (actor->mesh != NULL)
    cs_mesh_ref (actor->mesh);
  if (actor->collider != NULL)
    cs_collider_desc_ref (actor->collider);
  scene->actors = CS_GROW (scene->actors, scene->n_actors);
  scene->actors[scene->n_actors] = *actor;
  return scene->n_actors++;
}

CsScene *
cs_scene_copy (CsScene *scene)
{
  CsScene *copy = g_atomic_rc_box_new (CsScene);
  GHashTableIter iter;
  gpointer path;

  *copy = (CsScene){
    .kind = scene->kind,
    .units = scene->units,
    .caps = scene->caps,
    .name = scene->name,
    .description = scene->description,
    .file = scene->file,
    .sources = g_hash_table_new (g_str_hash, g_str_equal),
    .strings = g_atomic_rc_box_acquire (scene->strings),
    .source = scene->source != NULL ? g_bytes_ref (scene->source) : NULL,
    .original =
      scene->source != NULL ? cs_scene_ref (scene->original != NULL ? scene->original : scene) : NULL,
    .last_id = scene->last_id,
    .n_foreign = scene->n_foreign,
    .bsp_model = scene->bsp_model != NULL ? cs_bsp_model_ref (scene->bsp_model) : NULL,
  };
  for (guint i = 0; i < scene->n_actors; i++)
    append_actor (copy, &scene->actors[i]);
  for (guint i = 0; i < scene->n_groups; i++) {
    copy->groups = CS_GROW (copy->groups, copy->n_groups);
    copy->groups[copy->n_groups++] = scene->groups[i];
  }
  for (guint i = 0; i < scene->n_scenery; i++)
    cs_scene_add_scenery (copy, &scene->scenery[i]);
  for (g_hash_table_iter_init (&iter, scene->sources); g_hash_table_iter_next (&iter, &path, NULL);)
    g_hash_table_add (copy->sources, path);
  cs_diagnostics_extend (&copy->problems, &scene->problems);
  return copy;
}

CsScene *
cs_scene_ref (CsScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

void
cs_actor_clear (CsActor *actor)
{
  g_clear_pointer (&actor->mesh, cs_mesh_unref);
  g_clear_pointer (&actor->collider, cs_collider_desc_unref);
}

static void
clear_scene (gpointer data)
{
  CsScene *scene = data;

  for (guint i = 0; i < scene->n_actors; i++)
    cs_actor_clear (&scene->actors[i]);
  for (guint i = 0; i < scene->n_scenery; i++)
    cs_mesh_unref (scene->scenery[i].mesh);
  g_free (scene->actors);
  g_free (scene->groups);
  g_free (scene->scenery);
  cs_diagnostics_clear (&scene->problems);
  g_hash_table_unref (scene->sources);
  g_atomic_rc_box_release_full (scene->strings, clear_strings);
  g_clear_pointer (&scene->source, g_bytes_unref);
  g_clear_pointer (&scene->original, cs_scene_unref);
  g_clear_pointer (&scene->bsp_model, cs_bsp_model_unref);
}

void
cs_scene_unref (CsScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

const char *
cs_scene_intern (CsScene *scene, const char *string)
{
  return string != NULL ? g_string_chunk_insert_const (scene->strings->chunk, string) : NULL;
}

guint
cs_scene_add_actor (CsScene *scene, const CsActor *actor)
{
  CsActor copy = *actor;

  copy.name = cs_scene_intern (scene, copy.name);
  copy.file = cs_scene_intern (scene, copy.file);
  return append_actor (scene, &copy);
}

guint
cs_scene_open_group (CsScene *scene, const char *name, guint depth)
{
  scene->groups = CS_GROW (scene->groups, scene->n_groups);
  scene->groups[scene->n_groups] = (CsGroup){ cs_scene_intern (scene, name), depth, scene->n_actors, 0 };
  return scene->n_groups++;
}

void
cs_scene_close_group (CsScene *scene, guint group)
{
  scene->groups[group].n_actors = scene->n_actors - scene->groups[group].first_actor;
}

void
cs_scene_add_scenery (CsScene *scene, const CsScenery *scenery)
{
  scene->scenery = CS_GROW (scene->scenery, scene->n_scenery);
  scene->scenery[scene->n_scenery++] = *scenery;
  cs_mesh_ref (scenery->mesh);
}

void
cs_scene_add_source (CsScene *scene, const char *path)
{
  g_hash_table_add (scene->sources, g_string_chunk_insert_const (scene->strings->chunk, path));
}

guint64
cs_scene_count_shapes (const CsScene *scene)
{
  guint64 count = 0;

  for (guint i = 0; i < scene->n_actors; i++)
    count += scene->actors[i].collider != NULL ? scene->actors[i].collider->n_shapes : 0;
  return count;
}

guint
cs_scene_count_bare_parts (const CsScene *scene)
{
  guint count = 0;

  for (guint i = 0; i < scene->n_actors; i++)
    count += scene->actors[i].is_part &&
             (scene->actors[i].collider == NULL || scene->actors[i].collider->n_shapes == 0);
  return count;
}

guint
cs_scene_count_origin (const CsScene *scene, CsOrigin origin)
{
  guint count = 0;

  for (guint i = 0; i < scene->n_actors; i++)
    count += scene->actors[i].collider != NULL && scene->actors[i].collider->origin == origin;
  return count;
}

static gboolean
is_made_from (const CsMesh *mesh, const char *path)
{
  gboolean uses =
    mesh != NULL && (g_strcmp0 (mesh->file, path) == 0 || g_strcmp0 (mesh->link.path, path) == 0);

  for (guint i = 0; mesh != NULL && i < mesh->n_pieces; i++)
    uses |= is_made_from (mesh->pieces[i], path);
  for (guint i = 0; mesh != NULL && mesh->inputs != NULL && i < mesh->inputs->len; i++)
    uses |= g_str_equal (g_ptr_array_index (mesh->inputs, i), path);
  return uses;
}

gboolean
cs_actor_uses_file (const CsActor *actor, const char *path)
{
  const CsColliderDesc *desc = actor->collider;
  gboolean uses = is_made_from (actor->mesh, path) || (desc != NULL && g_strcmp0 (desc->file, path) == 0);

  for (guint i = 0; desc != NULL && !actor->is_part && i < desc->n_shapes; i++) {
    for (guint k = 0; desc->shapes[i].type == CS_SHAPE_MESH && k < desc->shapes[i].mesh.n_sources; k++)
      uses |= is_made_from (desc->shapes[i].mesh.sources[k], path);
  }
  return uses;
}

CsTransform
cs_actor_shape_space (const CsActor *actor)
{
  CsTransform scaling = cs_transform_scaling (cs_vec3_abs (actor->pose.scale));

  return actor->scale_resizes_shapes ? cs_transform_compose (&actor->pose.motion, &scaling)
                                     : actor->transform;
}

CsShape
cs_actor_get_shape (const CsActor *actor, guint shape, CsTransform *placement)
{
  CsShape scaled = actor->collider->shapes[shape];
  CsVec3 scale = cs_vec3_abs (actor->pose.scale);

  *placement = actor->scale_resizes_shapes ? actor->pose.motion : actor->transform;
  if (!actor->scale_resizes_shapes)
    return scaled;
  if (scaled.type == CS_SHAPE_BOX) {
    scaled.box.center = cs_vec3_mul (scaled.box.center, scale);
    scaled.box.half_extents = cs_vec3_mul (scaled.box.half_extents, scale);
  } else if (scaled.type == CS_SHAPE_SPHERE) {
    scaled.sphere =
      (CsSphere){ cs_vec3_mul (scaled.sphere.center, scale), scaled.sphere.radius * cs_vec3_largest (scale) };
  } else if (scaled.type == CS_SHAPE_CAPSULE) {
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
