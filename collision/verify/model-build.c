#include "collision/verify/model-build.h"

#include "collision/query/tree-query.h"
#include "collision/scene/range.h"

/* A dense model has eight neighbours for each part. Far more means that the parts are all in one place. */
#define MAX_NEIGHBOURS_OF_PART 100u
#define SPARE_NEIGHBOURS 200000u

/* Few builders turn each gear to its exact mesh, so teeth may overlap by this many LDU. */
#define TOOTH_THICKNESS 3.8f

static gboolean
needs_shape (const CsScene *scene, const CsActor *actor)
{
  CsTransform inverse;

  return actor->mesh != NULL && actor->mesh->n_faces > 0 && actor->material != CS_MATERIAL_STICKER &&
         !cs_actor_is_out_of_range (scene, actor) && cs_transform_invert (&actor->transform, &inverse) &&
         cs_aabb_is_finite (cs_aabb_grow (cs_aabb_transform (actor->mesh->bounds, &actor->transform), 1));
}

typedef struct {
  CsModelBuild *build;
  GArray *examples; /* For each shape the first actor that has it */
} Batch;

static void
make_shapes (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++)
    g_array_index (batch->build->shapes, CsPartType, i) =
      cs_part_type_new (cs_scene_get_actor (batch->build->scene, g_array_index (batch->examples, guint, i)));
}

static gboolean
add_shapes (CsModelBuild *build, CsWork work)
{
  g_autoptr (GHashTable) by_mesh = g_hash_table_new (NULL, NULL); /* The shape's index plus one */
  g_autoptr (GArray) examples = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < build->scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, i);
    guint known = GPOINTER_TO_UINT (g_hash_table_lookup (by_mesh, actor->mesh));

    build->shape_indices[i] = CS_NO_INDEX;
    build->bounds[i] = CS_AABB_EMPTY;
    if (!needs_shape (build->scene, actor))
      continue;
    if (known == 0) {
      known = g_array_append_val (examples, i)->len;
      g_hash_table_insert (by_mesh, actor->mesh, GUINT_TO_POINTER (known));
    }
    build->shape_indices[i] = known - 1;
    build->bounds[i] = cs_aabb_transform (actor->mesh->bounds, &actor->transform);
  }
  g_array_set_size (build->shapes, examples->len);
  return cs_parallel_for (work, examples->len, 1, make_shapes, &(Batch){ build, examples });
}

static void
add_neighbours (CsModelBuild *build, const CsProgress *progress)
{
  const CsScene *scene = build->scene;
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize limit = (gsize) MAX_NEIGHBOURS_OF_PART * scene->actors.len + SPARE_NEIGHBOURS;

  for (guint i = 0; i < scene->actors.len && !build->is_crowded && !cs_progress_is_cancelled (progress);
       i++) {
    guint flexible = cs_scene_get_actor (scene, i)->filter.group;

    if (!cs_model_build_has_shape (build, i))
      continue;
    cs_model_build_query (build, cs_aabb_grow (build->bounds[i], CS_CONTACT_GAP), g_array_set_size (near, 0));
    for (guint k = 0; k < near->len; k++) {
      CsActorPair pair = { { i, g_array_index (near, guint, k) }, { 0 }, CS_TOUCH_NONE };

      if (pair.actors[1] > i &&
          (flexible == 0 || cs_scene_get_actor (scene, pair.actors[1])->filter.group != flexible))
        g_array_append_val (build->pairs, pair);
    }
    build->is_crowded = build->pairs->len > limit;
  }
  if (build->is_crowded)
    g_array_set_size (build->pairs, 0);
}

static void
meet_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const CsModelBuild *build = user_data;

  for (guint i = begin; i < end; i++) {
    CsActorPair *pair = &g_array_index (build->pairs, CsActorPair, i);

    pair->contact = cs_relation_get_contact (build->memo, cs_model_build_get_part (build, pair->actors[0]),
                                             cs_model_build_get_part (build, pair->actors[1]));
  }
}

CsModelBuild *
cs_model_build_new (CsScene *scene, GBytes *memo, CsWork work)
{
  g_autoptr (CsModelBuild) build = g_new0 (CsModelBuild, 1);

  build->scene = cs_scene_ref (scene);
  build->shapes = g_array_new (FALSE, TRUE, sizeof (CsPartType));
  g_array_set_clear_func (build->shapes, (GDestroyNotify) cs_part_type_clear);
  build->shape_indices = g_new (guint, scene->actors.len);
  build->bounds = g_new (CsAabb, scene->actors.len);
  build->pairs = g_array_new (FALSE, FALSE, sizeof (CsActorPair));
  build->memo = cs_contact_cache_new (memo);
  if (!add_shapes (build, work))
    return NULL;
  build->tree = cs_tree_build (build->bounds, scene->actors.len);
  add_neighbours (build, work.progress);
  return cs_parallel_for (work, build->pairs->len, 64, meet_range, build) ? g_steal_pointer (&build) : NULL;
}

void
cs_model_build_free (CsModelBuild *build)
{
  cs_contact_cache_free (build->memo);
  g_array_unref (build->pairs);
  cs_tree_clear (&build->tree);
  g_free (build->bounds);
  g_free (build->shape_indices);
  g_array_unref (build->shapes);
  cs_scene_unref (build->scene);
  g_free (build);
}

CsPlacedPart
cs_model_build_get_part (const CsModelBuild *build, guint actor)
{
  return (CsPlacedPart){ &g_array_index (build->shapes, CsPartType, build->shape_indices[actor]),
                         cs_scene_get_actor (build->scene, actor)->transform };
}

gboolean
cs_model_build_get_plastics (const CsModelBuild *build, guint fixed, guint moving, CsPlasticPair *pair)
{
  CsPlacedPart parts[] = { cs_model_build_get_part (build, fixed), cs_model_build_get_part (build, moving) };

  return cs_pair_plastics (pair, &parts[0], &parts[1]);
}

gboolean
cs_model_build_is_soft (const CsModelBuild *build, guint actor)
{
  const CsActor *part = cs_scene_get_actor (build->scene, actor);

  return part->material >= CS_MATERIAL_SOFT || !part->is_part;
}

gboolean
cs_model_build_is_conflict (const CsModelBuild *build, guint a, guint b, const CsPartContact *contact)
{
  gboolean are_gears = cs_scene_get_actor (build->scene, a)->material == CS_MATERIAL_GEAR &&
                       cs_scene_get_actor (build->scene, b)->material == CS_MATERIAL_GEAR;

  return contact->thickness > (are_gears ? TOOTH_THICKNESS : CS_FORGIVEN) && !contact->has_play &&
         !cs_model_build_is_soft (build, a) && !cs_model_build_is_soft (build, b);
}

static gboolean
append_item (guint item, gpointer user_data)
{
  g_array_append_val (user_data, item);
  return TRUE;
}

void
cs_model_build_query (const CsModelBuild *build, CsAabb bounds, GArray *found)
{
  cs_tree_query (&build->tree, bounds, append_item, found);
  g_array_sort (found, cs_compare_indices);
}

typedef struct {
  const CsModelBuild *build;
  GPtrArray *pairs;
} Holding;

static void
hold_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Holding *holding = user_data;

  for (guint i = begin; i < end; i++) {
    CsActorPair *pair = g_ptr_array_index (holding->pairs, i);

    pair->touch =
      cs_relation_get_touch (holding->build->memo, cs_model_build_get_part (holding->build, pair->actors[0]),
                             cs_model_build_get_part (holding->build, pair->actors[1]), &pair->contact);
  }
}

gboolean
cs_model_build_find_touches (CsModelBuild *build, CsPartition *joined, CsWork work)
{
  g_autoptr (GPtrArray) pairs = g_ptr_array_new ();

  for (guint i = 0; i < build->pairs->len; i++) {
    CsActorPair *pair = &g_array_index (build->pairs, CsActorPair, i);

    if (cs_partition_find (joined, pair->actors[0]) != cs_partition_find (joined, pair->actors[1]))
      g_ptr_array_add (pairs, pair);
  }
  return cs_parallel_for (work, pairs->len, 8, hold_range, &(Holding){ build, pairs });
}
