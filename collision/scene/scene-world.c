#include "collision/scene/scene-world.h"

#include <glib/gi18n-lib.h>

static const CsItemType hydration_type = { sizeof (CsHydration), NULL, NULL };

/* One distinct collider description, and what it has been cooked into. */
typedef struct {
  CsColliderDesc *desc;
  CsCollider *collider; /* NULL until it is cooked, and if none of its shapes is usable */
} Recipe;

/* The hydration of some actors, up to the point where a world is made of them. */
typedef struct {
  const CsScene *scene;
  GArray *recipes;
  GHashTable *by_desc; /* To the index of its recipe, plus one */
  CsPlacement *placements;
  guint *recipe_indices; /* Parallel to the placements; CS_NO_INDEX where there is nothing to cook */
  guint count;
} Batch;

static gboolean
wants_collider (const CsActor *actor)
{
  return actor->collider != NULL && actor->collider->enabled && actor->collider->n_shapes > 0 &&
         !actor->body.disabled;
}

/* Such a scale is no affine map, so it is applied to the shapes before they are cooked. */
static gboolean
is_resized (const CsActor *actor)
{
  return actor->scale_resizes_shapes && !cs_vec3_equal (actor->pose.scale, cs_vec3_splat (1));
}

static CsColliderDesc *
resize_shapes (const CsActor *actor, CsTransform *placement)
{
  CsColliderDesc *desc = cs_collider_desc_copy (actor->collider, FALSE);

  for (guint i = 0; i < actor->collider->n_shapes; i++)
    cs_collider_desc_add (desc, cs_shape_copy ((CsShape[]){ cs_actor_get_shape (actor, i, placement) }));
  return desc;
}

static void
clear_recipe (gpointer data)
{
  Recipe *recipe = data;

  cs_collider_desc_unref (recipe->desc);
  g_clear_pointer (&recipe->collider, cs_collider_unref);
}

static Batch
batch_new (const CsScene *scene, guint capacity)
{
  Batch batch = { scene,
                  g_array_new (FALSE, FALSE, sizeof (Recipe)),
                  g_hash_table_new (NULL, NULL),
                  g_new (CsPlacement, capacity),
                  g_new (guint, capacity),
                  0 };

  g_array_set_clear_func (batch.recipes, clear_recipe);
  return batch;
}

static void
batch_clear (Batch *batch)
{
  g_array_unref (batch->recipes);
  g_hash_table_unref (batch->by_desc);
  g_free (batch->placements);
  g_free (batch->recipe_indices);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)

static guint
ensure_recipe (Batch *batch, CsColliderDesc *desc)
{
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (batch->by_desc, desc));

  if (known > 0)
    return known - 1;
  g_array_append_vals (batch->recipes, &(Recipe){ cs_collider_desc_ref (desc), NULL }, 1);
  g_hash_table_insert (batch->by_desc, desc, GUINT_TO_POINTER (batch->recipes->len));
  return batch->recipes->len - 1;
}

static void
batch_add (Batch *batch, guint index)
{
  const CsActor *actor = cs_scene_get_actor (batch->scene, index);
  CsPlacement *placement = &batch->placements[batch->count];
  guint *recipe = &batch->recipe_indices[batch->count++];

  *placement = (CsPlacement){ NULL, actor->transform, actor->filter };
  *recipe = CS_NO_INDEX;
  if (!wants_collider (actor))
    return;

  placement->filter.exempt |= actor->collider->trigger;
  if (is_resized (actor)) {
    g_autoptr (CsColliderDesc) resized = resize_shapes (actor, &placement->transform);

    *recipe = ensure_recipe (batch, resized);
  } else if (!cs_scene_has (batch->scene, CS_TRAIT_ENTITIES) ||
             cs_transform_determinant (&actor->transform) != 0) {
    *recipe = ensure_recipe (batch, actor->collider);
  }
}

/* Spares the batch from cooking again what the actor at @index had in the scene @before. */
static void
batch_reuse (const Batch *batch, const CsScene *before, const CsWorld *world, guint index)
{
  const CsActor *actor = cs_scene_get_actor (before, index);
  CsCollider *cooked = cs_world_get_item (world, index)->placement.collider;
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (batch->by_desc, actor->collider));
  Recipe *recipe = known > 0 ? &g_array_index (batch->recipes, Recipe, known - 1) : NULL;

  if (recipe != NULL && recipe->collider == NULL && cooked != NULL && !is_resized (actor))
    recipe->collider = cs_collider_ref (cooked);
}

static void
cook_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    Recipe *recipe = &g_array_index (batch->recipes, Recipe, i);

    if (recipe->collider == NULL)
      recipe->collider = cs_collider_desc_cook (recipe->desc);
  }
}

/* Gives the placements their colliders. Returns FALSE if cancelled. */
static gboolean
batch_cook (Batch *batch, CsWork work)
{
  if (!cs_parallel_for (work, batch->recipes->len, 128, cook_range, batch))
    return FALSE;
  for (guint i = 0; i < batch->count; i++) {
    if (batch->recipe_indices[i] != CS_NO_INDEX)
      batch->placements[i].collider =
        g_array_index (batch->recipes, Recipe, batch->recipe_indices[i]).collider;
  }
  return TRUE;
}

static CsHydration
find_hydration (const CsScene *scene, const CsWorld *world, guint index)
{
  if (cs_world_get_item (world, index)->placement.collider != NULL)
    return CS_HYDRATION_HYDRATED;
  return wants_collider (cs_scene_get_actor (scene, index)) ? CS_HYDRATION_FAILED : CS_HYDRATION_NONE;
}

/* The last two may be NULL, or else are an earlier scene and its world, to take runtime colliders from. */
static CsSceneWorld *
hydrate_all (const CsScene *scene, CsWork work, const CsScene *before, const CsWorld *world_before)
{
  g_auto (Batch) batch = batch_new (scene, scene->actors.len);
  CsSceneWorld *runtime;

  for (guint i = 0; i < scene->actors.len; i++)
    batch_add (&batch, i);
  for (guint i = 0; before != NULL && i < before->actors.len; i++)
    batch_reuse (&batch, before, world_before, i);
  if (!batch_cook (&batch, work))
    return NULL;

  runtime = g_new0 (CsSceneWorld, 1);
  runtime->world = cs_world_new (batch.placements, batch.count);
  runtime->slop = scene->caps.clash_slop;
  runtime->hydrations.type = &hydration_type;
  for (guint i = 0; i < scene->actors.len; i++)
    cs_paged_array_append (&runtime->hydrations, &(CsHydration){ find_hydration (scene, runtime->world, i) });
  return runtime;
}

static CsSceneWorld *
hydrate_changed (const CsSceneWorld *before, const CsSceneDiff *diff)
{
  const guint *changed = (const guint *) diff->actors->data;
  g_auto (Batch) batch = batch_new (diff->after, diff->actors->len);
  CsSceneWorld *runtime = g_new0 (CsSceneWorld, 1);

  for (guint i = 0; i < diff->actors->len; i++) {
    batch_add (&batch, changed[i]);
    batch_reuse (&batch, diff->before, before->world, changed[i]);
  }
  batch_cook (&batch, (CsWork){ 0 });

  runtime->world = cs_world_update (before->world, changed, batch.placements, batch.count);
  runtime->slop = before->slop;
  runtime->hydrations = cs_paged_array_copy (&before->hydrations);
  for (guint i = 0; i < diff->actors->len; i++)
    cs_paged_array_set (&runtime->hydrations, changed[i],
                        &(CsHydration){ find_hydration (diff->after, runtime->world, changed[i]) });
  return runtime;
}

/* A file that no actor knows of may be a subfile of any part, so then all are stale. A level's actors know of
 * all their files but the level's own. Returns whether any actor is stale because of @path. */
static gboolean
mark_stale (CsSceneWorld *runtime, const CsScene *scene, const char *path)
{
  gboolean is_traced = cs_scene_has (scene, CS_TRAIT_ENTITIES) && !g_str_equal (path, scene->file);
  gboolean has_marked = FALSE;

  for (guint i = 0; i < scene->actors.len && !is_traced; i++)
    is_traced = cs_actor_uses_file (cs_scene_get_actor (scene, i), path);
  for (guint i = 0; i < scene->actors.len; i++) {
    if (is_traced && !cs_actor_uses_file (cs_scene_get_actor (scene, i), path))
      continue;
    *(CsHydration *) cs_paged_array_edit (&runtime->hydrations, i) = CS_HYDRATION_STALE;
    has_marked = TRUE;
  }
  if (has_marked) {
    g_free (runtime->changed_file);
    runtime->changed_file = g_strdup (path);
  }
  return has_marked;
}

CsSceneWorld *
cs_scene_world_new (const CsScene *scene, CsWork work)
{
  return hydrate_all (scene, work, NULL, NULL);
}

CsSceneWorld *
cs_scene_world_update (const CsSceneWorld *before, const CsSceneDiff *diff)
{
  CsSceneWorld *runtime = diff->actors != NULL && before->stale_files == NULL
                            ? hydrate_changed (before, diff)
                            : hydrate_all (diff->after, (CsWork){ 0 }, diff->before, before->world);

  g_assert (runtime != NULL); /* Nothing can cancel it */

  /* A file is remembered while no actor uses it, since a later edit may bring one back. */
  runtime->stale_files = before->stale_files != NULL ? g_ptr_array_ref (before->stale_files) : NULL;
  for (guint i = 0; runtime->stale_files != NULL && i < runtime->stale_files->len; i++)
    mark_stale (runtime, diff->after, g_ptr_array_index (runtime->stale_files, i));
  return runtime;
}

/* A copy of @before, which may be NULL, with @path at the end and nowhere else. */
static GPtrArray *
list_stale_files (const GPtrArray *before, const char *path)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; before != NULL && i < before->len; i++) {
    if (!g_str_equal (g_ptr_array_index (before, i), path))
      g_ptr_array_add (files, g_strdup (g_ptr_array_index (before, i)));
  }
  g_ptr_array_add (files, g_strdup (path));
  return files;
}

CsSceneWorld *
cs_scene_world_new_stale (const CsSceneWorld *before, const CsScene *scene, const char *path)
{
  CsSceneWorld *runtime = g_new (CsSceneWorld, 1);

  *runtime = (CsSceneWorld){ cs_world_ref (before->world), cs_paged_array_copy (&before->hydrations),
                             before->slop, g_strdup (before->changed_file), NULL };
  if (mark_stale (runtime, scene, path))
    runtime->stale_files = list_stale_files (before->stale_files, path);
  else if (before->stale_files != NULL)
    runtime->stale_files = g_ptr_array_ref (before->stale_files);
  return runtime;
}

void
cs_scene_world_free (CsSceneWorld *runtime)
{
  cs_world_unref (runtime->world);
  cs_paged_array_clear (&runtime->hydrations);
  g_free (runtime->changed_file);
  g_clear_pointer (&runtime->stale_files, g_ptr_array_unref);
  g_free (runtime);
}

CsClashes *
cs_scene_world_find_clashes (const CsSceneWorld *runtime, float tolerance, CsWork work)
{
  return cs_clashes_find (runtime->world, MAX (tolerance, runtime->slop), work);
}

gboolean
cs_actor_is_unchecked (const CsScene *scene, const CsSceneWorld *runtime, guint actor)
{
  return cs_scene_get_actor (scene, actor)->is_part && cs_scene_world_get_collider (runtime, actor) == NULL;
}

guint
cs_count_unchecked (const CsScene *scene, const CsSceneWorld *runtime)
{
  guint count = 0;

  for (guint i = 0; i < scene->actors.len; i++)
    count += cs_actor_is_unchecked (scene, runtime, i) != FALSE;
  return count;
}

const char *
cs_hydration_label (CsHydration hydration)
{
  static const char *const labels[] = { N_ ("nothing to hydrate"), N_ ("hydrated"), N_ ("stale"),
                                        N_ ("failed") };

  return _ (labels[hydration]);
}
