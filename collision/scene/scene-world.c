#include "collision/scene/scene-world.h"

#include "collision/shapes/convex.h"

#include <glib/gi18n-lib.h>

/* How far ahead actors are fetched. Their pages lie apart, so the processor does not see them coming. */
#define PREFETCH_ACTORS 16

static const CsItemType hydration_type = { sizeof (CsHydration), NULL, NULL };

/* The distinct collider descriptions of some actors, and what they are cooked into. */
typedef struct {
  GPtrArray *descs;
  GHashTable *indices;  /* By description: its index, plus one */
  GPtrArray *colliders; /* Parallel to those. NULL until it is cooked, and if none of its shapes is usable */
  guint latest; /* The index that was last looked up. Models often place one part many times in a row */
} Batch;

static gboolean
wants_collider (const CsActor *actor)
{
  return actor->collider != NULL && actor->collider->enabled && actor->collider->n_shapes > 0 &&
         !actor->body.disabled;
}

static gboolean
is_turned_box (const CsShape *shape)
{
  return shape->type == CS_SHAPE_BOX && !(shape->box.axes[0].x == 1 && shape->box.axes[1].y == 1);
}

/* Whether the scale is no affine map for these shapes, so that it must be applied before they are cooked. */
static gboolean
is_resized (const CsActor *actor)
{
  CsVec3 scale = cs_vec3_abs (actor->world_pose.scale);

  if (actor->scaling != CS_SCALING_STRETCH)
    return actor->scaling == CS_SCALING_RESIZE && !cs_vec3_equal (actor->world_pose.scale, cs_vec3_splat (1));
  for (guint i = 0; actor->collider != NULL && cs_vec3_smallest (scale) < cs_vec3_largest (scale) &&
                    i < actor->collider->n_shapes;
       i++) {
    if (is_turned_box (&actor->collider->shapes[i]))
      return TRUE;
  }
  return FALSE;
}

/* The shape that the actor's scale stretches into the box @resized. It is slanted, so it is no box itself. */
static CsShape
unstretch_box (const CsBox *resized, CsVec3 scale)
{
  CsTransform frame = cs_box_frame (resized);
  CsVec3 corners[8];

  for (int i = 0; i < 8; i++) {
    CsVec3 corner = cs_transform_point (&frame, cs_vec3 (i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));

    corners[i] = cs_vec3 (corner.x / scale.x, corner.y / scale.y, corner.z / scale.z);
  }
  return cs_shape_hull (corners, G_N_ELEMENTS (corners));
}

/* All shapes of a collider have one placement, and that must stretch the round ones. */
static CsColliderDesc *
unstretch_boxes (const CsActor *actor)
{
  CsColliderDesc *desc = cs_collider_desc_copy (actor->collider, FALSE);

  for (guint i = 0; i < actor->collider->n_shapes; i++) {
    const CsShape *shape = &actor->collider->shapes[i];
    CsShape resized = cs_actor_get_shape (actor, i, &(CsTransform){ 0 });

    cs_collider_desc_add (desc, is_turned_box (shape) && cs_collider_desc_is_usable (actor->collider, i)
                                  ? unstretch_box (&resized.box, cs_vec3_abs (actor->world_pose.scale))
                                  : cs_shape_copy (shape));
  }
  return desc;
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
unref_collider (gpointer collider)
{
  if (collider != NULL)
    cs_collider_unref (collider);
}

static Batch
batch_new (void)
{
  return (Batch){ g_ptr_array_new_with_free_func ((GDestroyNotify) cs_collider_desc_unref),
                  g_hash_table_new (NULL, NULL), g_ptr_array_new_with_free_func (unref_collider), 0 };
}

static void
batch_clear (Batch *batch)
{
  g_ptr_array_unref (batch->descs);
  g_hash_table_unref (batch->indices);
  g_ptr_array_unref (batch->colliders);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)

static guint
batch_add_desc (Batch *batch, CsColliderDesc *desc)
{
  guint known;

  if (batch->descs->len > 0 && batch->descs->pdata[batch->latest] == desc)
    return batch->latest;

  known = GPOINTER_TO_UINT (g_hash_table_lookup (batch->indices, desc));
  if (known == 0) {
    g_ptr_array_add (batch->descs, cs_collider_desc_ref (desc));
    g_ptr_array_add (batch->colliders, NULL);
    known = batch->descs->len;
    g_hash_table_insert (batch->indices, desc, GUINT_TO_POINTER (known));
  }
  batch->latest = known - 1;
  return batch->latest;
}

/* Sets the transform and the filter of @placement, and @collider to the index that the actor's collider will
 * have in the batch, or to CS_NO_INDEX. Returns the actor's hydration, should cooking and placing succeed. */
static inline CsHydration
batch_add_actor (Batch *batch, const CsScene *scene, guint index, CsPlacement *placement, guint *collider)
{
  const CsActor *actor = cs_scene_get_actor (scene, index);

  placement->transform =
    actor->scaling == CS_SCALING_AFFINE ? actor->transform : cs_actor_shape_space (actor);
  placement->filter = actor->filter;
  *collider = CS_NO_INDEX;
  if (!wants_collider (actor))
    return CS_HYDRATION_NONE;

  placement->filter.exempt |= actor->collider->trigger;
  if (actor->scaling != CS_SCALING_RESIZE && cs_scene_has (scene, CS_TRAIT_ENTITIES) &&
      cs_transform_determinant (&placement->transform) == 0)
    return CS_HYDRATION_HYDRATED;
  if (is_resized (actor)) {
    g_autoptr (CsColliderDesc) resized = actor->scaling == CS_SCALING_RESIZE
                                           ? resize_shapes (actor, &placement->transform)
                                           : unstretch_boxes (actor);

    *collider = batch_add_desc (batch, resized);
  } else {
    *collider = batch_add_desc (batch, actor->collider);
  }
  return CS_HYDRATION_HYDRATED;
}

/* Spares the batch from cooking again what the actor at @index had in the scene @before. */
static void
batch_reuse (const Batch *batch, const CsScene *before, const CsWorld *world, guint index)
{
  const CsActor *actor = cs_scene_get_actor (before, index);
  CsCollider *cooked = cs_world_get_item (world, index)->placement.collider;
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (batch->indices, actor->collider));

  if (known > 0 && batch->colliders->pdata[known - 1] == NULL && cooked != NULL && !is_resized (actor))
    batch->colliders->pdata[known - 1] = cs_collider_ref (cooked);
}

static void
cook_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    if (batch->colliders->pdata[i] == NULL)
      batch->colliders->pdata[i] = cs_collider_desc_cook (batch->descs->pdata[i]);
  }
}

/* Returns FALSE if cancelled. */
static gboolean
batch_cook (Batch *batch, CsWork work)
{
  return cs_parallel_for (work, batch->descs->len, 128, cook_range, batch);
}

/* The last two may be NULL, or else are an earlier scene and its world, to take runtime colliders from. */
static CsSceneWorld *
hydrate_all (const CsScene *scene, CsWork work, const CsScene *before, const CsWorld *world_before)
{
  g_auto (Batch) batch = batch_new ();
  g_auto (CsWorldBuilder) builder = cs_world_builder_new (scene->actors.len);
  CsPagedArray hydrations = cs_paged_array_sized (&hydration_type, scene->actors.len);
  CsSceneWorld *runtime;

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *coming = cs_scene_get_actor (scene, MIN (i + PREFETCH_ACTORS, scene->actors.len - 1));

    __builtin_prefetch (&coming->transform);
    __builtin_prefetch (&coming->collider);
    __builtin_prefetch (&coming->scaling);
    *(CsHydration *) cs_paged_array_fill (&hydrations, i) = batch_add_actor (
      &batch, scene, i, cs_world_builder_get_placement (&builder, i), &builder.collider_indices[i]);
  }
  for (guint i = 0; before != NULL && i < before->actors.len; i++)
    batch_reuse (&batch, before, world_before, i);
  if (!batch_cook (&batch, work)) {
    cs_paged_array_clear (&hydrations);
    return NULL;
  }

  runtime = g_new0 (CsSceneWorld, 1);
  runtime->world = cs_world_builder_end (&builder, (CsCollider *const *) batch.colliders->pdata,
                                         batch.colliders->len, work.n_threads);
  runtime->hydrations = hydrations;
  runtime->slop = scene->caps.clash_slop;
  return runtime;
}

static CsSceneWorld *
hydrate_changed (const CsSceneWorld *before, const CsSceneDiff *diff)
{
  const guint *changed = (const guint *) diff->actors->data, count = diff->actors->len;
  g_auto (Batch) batch = batch_new ();
  g_autofree CsPlacement *placements = g_new (CsPlacement, count);
  g_autofree guint *colliders = g_new (guint, count);
  CsSceneWorld *runtime = g_new0 (CsSceneWorld, 1);

  runtime->slop = before->slop;
  runtime->hydrations = cs_paged_array_copy (&before->hydrations);
  for (guint i = 0; i < count; i++) {
    *(CsHydration *) cs_paged_array_edit (&runtime->hydrations, changed[i]) =
      batch_add_actor (&batch, diff->after, changed[i], &placements[i], &colliders[i]);
    batch_reuse (&batch, diff->before, before->world, changed[i]);
  }
  batch_cook (&batch, (CsWork){ 0 });

  for (guint i = 0; i < count; i++)
    placements[i].collider =
      colliders[i] != CS_NO_INDEX ? g_ptr_array_index (batch.colliders, colliders[i]) : NULL;
  runtime->world = cs_world_update (before->world, changed, placements, count);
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

const char *
cs_hydration_label (CsHydration hydration)
{
  static const char *const labels[] = { N_ ("nothing to hydrate"), N_ ("hydrated"), N_ ("stale"),
                                        N_ ("failed") };

  return _ (labels[hydration]);
}
