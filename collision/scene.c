#include "collision/scene.h"

#include "collision/grow.h"

CsScene *
cs_scene_new (CsSceneKind kind, CsUnits units, const char *name, const char *file)
{
  CsScene *scene = g_new0 (CsScene, 1);

  scene->kind = kind;
  scene->units = units;
  scene->strings = g_string_chunk_new (512);
  scene->sources = g_hash_table_new (g_str_hash, g_str_equal);
  scene->name = cs_scene_intern (scene, name);
  scene->file = cs_scene_intern (scene, file);
  return scene;
}

void
cs_scene_free (CsScene *scene)
{
  for (guint i = 0; i < scene->n_actors; i++) {
    g_clear_pointer (&scene->actors[i].mesh, cs_mesh_unref);
    g_clear_pointer (&scene->actors[i].collider, cs_collider_desc_unref);
  }
  for (guint i = 0; i < scene->n_scenery; i++)
    cs_mesh_unref (scene->scenery[i].mesh);
  g_free (scene->actors);
  g_free (scene->groups);
  g_free (scene->scenery);
  cs_diagnostics_clear (&scene->problems);
  g_hash_table_unref (scene->sources);
  g_string_chunk_free (scene->strings);
  g_free (scene);
}

const char *
cs_scene_intern (CsScene *scene, const char *string)
{
  return string != NULL ? g_string_chunk_insert_const (scene->strings, string) : NULL;
}

guint
cs_scene_add_actor (CsScene *scene, const CsActor *actor)
{
  CsActor copy = *actor;

  copy.name = cs_scene_intern (scene, copy.name);
  copy.file = cs_scene_intern (scene, copy.file);
  if (copy.mesh != NULL)
    cs_mesh_ref (copy.mesh);
  if (copy.collider != NULL)
    cs_collider_desc_ref (copy.collider);

  scene->actors = CS_GROW (scene->actors, scene->n_actors);
  scene->actors[scene->n_actors] = copy;
  return scene->n_actors++;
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
  g_hash_table_add (scene->sources, g_string_chunk_insert_const (scene->strings, path));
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

gboolean
cs_actor_uses_file (const CsActor *actor, const char *path)
{
  return (actor->mesh != NULL && g_strcmp0 (actor->mesh->file, path) == 0) ||
         (actor->collider != NULL && g_strcmp0 (actor->collider->file, path) == 0);
}

CsAabb
cs_actor_bounds (const CsActor *actor)
{
  CsAabb bounds =
    actor->mesh != NULL ? cs_aabb_transform (actor->mesh->bounds, &actor->transform) : CS_AABB_EMPTY;

  for (guint i = 0; actor->collider != NULL && i < actor->collider->n_shapes; i++) {
    CsAabb shape = cs_shape_bounds (&actor->collider->shapes[i], &actor->transform);

    if (cs_aabb_is_finite (shape))
      bounds = cs_aabb_union (bounds, shape);
  }
  return bounds;
}
