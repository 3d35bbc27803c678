#include "collision/scene/scene.h"

#include "collision/base/grow.h"
#include "collision/scene/model-edit.h"

static const CsItemType actor_type = { sizeof (CsActor), (GDestroyNotify) cs_actor_retain,
                                       (GDestroyNotify) cs_actor_clear };

CsScene *
cs_scene_new (const CsFormatCaps *caps, const char *name, const char *file)
{
  CsScene *scene = g_atomic_rc_box_new0 (CsScene);

  scene->caps = *caps;
  scene->rounding = CS_ROUNDING_FINEST;
  scene->actors.type = &actor_type;
  scene->strings = g_string_chunk_new (512);
  scene->sources = g_hash_table_new (g_str_hash, g_str_equal);
  scene->name = cs_scene_intern (scene, name);
  scene->file = cs_scene_intern (scene, file);
  return scene;
}

CsScene *
cs_scene_copy (CsScene *scene)
{
  CsScene *copy = g_atomic_rc_box_dup (sizeof *scene, scene);

  copy->actors = cs_paged_array_copy (&scene->actors);
  if (copy->edits != NULL)
    cs_model_edits_ref (copy->edits);
  copy->original = cs_scene_ref (scene->original != NULL ? scene->original : scene);
  return copy;
}

CsScene *
cs_scene_ref (CsScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

static void
clear_scene (gpointer data)
{
  CsScene *scene = data;

  cs_paged_array_clear (&scene->actors);
  g_clear_pointer (&scene->edits, cs_model_edits_unref);
  if (scene->original != NULL) {
    cs_scene_unref (scene->original);
    return;
  }

  for (guint i = 0; i < scene->n_scenery; i++)
    cs_mesh_unref (scene->scenery[i].mesh);
  g_free (scene->groups);
  g_free (scene->scenery);
  g_clear_pointer (&scene->fits, g_array_unref);
  cs_diagnostics_clear (&scene->problems);
  g_hash_table_unref (scene->sources);
  g_string_chunk_free (scene->strings);
  g_clear_pointer (&scene->source, g_bytes_unref);
  g_clear_pointer (&scene->bsp_model, cs_bsp_model_free);
}

void
cs_scene_unref (CsScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

void
cs_scene_set (CsScene **slot, CsScene *scene)
{
  if (scene != NULL)
    cs_scene_ref (scene);
  g_clear_pointer (slot, cs_scene_unref);
  *slot = scene;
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
  copy.color_name = cs_scene_intern (scene, copy.color_name);
  copy.opposite = cs_scene_intern (scene, copy.opposite);
  copy.studio_name = cs_scene_intern (scene, copy.studio_name);
  cs_paged_array_append (&scene->actors, &copy);
  return scene->actors.len - 1;
}

guint
cs_scene_open_group (CsScene *scene, CsGroup group)
{
  group.name = cs_scene_intern (scene, group.name);
  group.part_name = cs_scene_intern (scene, group.part_name);
  group.description = cs_scene_intern (scene, group.description);
  group.file = cs_scene_intern (scene, group.file);
  group.depth = group.parent > 0 ? scene->groups[group.parent - 1].depth + 1 : 0;
  group.first_actor = scene->actors.len;
  group.n_actors = 0;
  scene->groups = CS_GROW (scene->groups, scene->n_groups);
  scene->groups[scene->n_groups] = group;
  return scene->n_groups++;
}

void
cs_scene_close_group (CsScene *scene, guint group)
{
  scene->groups[group].n_actors = scene->actors.len - scene->groups[group].first_actor;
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

  for (guint i = 0; i < scene->actors.len; i++)
    count +=
      cs_scene_get_actor (scene, i)->collider != NULL ? cs_scene_get_actor (scene, i)->collider->n_shapes : 0;
  return count;
}

guint
cs_scene_count_bare_parts (const CsScene *scene)
{
  const CsGroup *counted = NULL;
  guint count = 0;

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    const CsGroup *flexible = cs_scene_get_flexible (scene, actor);

    if (actor->is_part && (actor->collider == NULL || actor->collider->n_shapes == 0)) {
      count += flexible == NULL || flexible != counted;
      counted = flexible;
    }
  }
  return count;
}

CsSceneDiff
cs_scene_diff (const CsScene *before, const CsScene *after)
{
  gboolean comparable = cs_scene_get_original (before) == cs_scene_get_original (after) &&
                        before->actors.len == after->actors.len;

  return (CsSceneDiff){ before, after,
                        comparable ? cs_paged_array_diff (&before->actors, &after->actors) : NULL };
}

void
cs_scene_diff_clear (CsSceneDiff *diff)
{
  g_clear_pointer (&diff->actors, g_array_unref);
}

int
cs_compare_designed_fits (gconstpointer a, gconstpointer b)
{
  const guint *first = ((const CsDesignedFit *) a)->moulds, *second = ((const CsDesignedFit *) b)->moulds;
  int differs = first[0] == second[0];

  return cs_compare_indices (&first[differs], &second[differs]);
}
