#include "collision/verify/layout.h"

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
  CsLayout *layout;
  GArray *examples; /* For each shape the first actor that has it */
} Batch;

static void
make_shapes (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++)
    g_array_index (batch->layout->shapes, CsPartShape, i) = cs_part_shape_new (
      cs_scene_get_actor (batch->layout->scene, g_array_index (batch->examples, guint, i)));
}

static gboolean
add_shapes (CsLayout *layout, CsWork work)
{
  g_autoptr (GHashTable) by_mesh = g_hash_table_new (NULL, NULL); /* The shape's index plus one */
  g_autoptr (GArray) examples = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < layout->scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (layout->scene, i);
    guint known = GPOINTER_TO_UINT (g_hash_table_lookup (by_mesh, actor->mesh));

    layout->shape_indices[i] = CS_NO_INDEX;
    layout->bounds[i] = CS_AABB_EMPTY;
    if (!needs_shape (layout->scene, actor))
      continue;
    if (known == 0) {
      known = g_array_append_val (examples, i)->len;
      g_hash_table_insert (by_mesh, actor->mesh, GUINT_TO_POINTER (known));
    }
    layout->shape_indices[i] = known - 1;
    layout->bounds[i] = cs_aabb_transform (actor->mesh->bounds, &actor->transform);
  }
  g_array_set_size (layout->shapes, examples->len);
  return cs_parallel_for (work, examples->len, 1, make_shapes, &(Batch){ layout, examples });
}

static void
add_neighbours (CsLayout *layout, const CsProgress *progress)
{
  const CsScene *scene = layout->scene;
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize limit = (gsize) MAX_NEIGHBOURS_OF_PART * scene->actors.len + SPARE_NEIGHBOURS;

  for (guint i = 0; i < scene->actors.len && !layout->is_crowded && !cs_progress_is_cancelled (progress);
       i++) {
    guint flexible = cs_scene_get_actor (scene, i)->filter.group;

    if (!cs_layout_has_shape (layout, i))
      continue;
    cs_layout_query (layout, cs_aabb_grow (layout->bounds[i], CS_CONTACT_GAP), g_array_set_size (near, 0));
    for (guint k = 0; k < near->len; k++) {
      CsNeighbours pair = { { i, g_array_index (near, guint, k) }, { 0 }, CS_HOLD_APART };

      if (pair.actors[1] > i &&
          (flexible == 0 || cs_scene_get_actor (scene, pair.actors[1])->filter.group != flexible))
        g_array_append_val (layout->neighbours, pair);
    }
    layout->is_crowded = layout->neighbours->len > limit;
  }
  if (layout->is_crowded)
    g_array_set_size (layout->neighbours, 0);
}

static void
meet_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const CsLayout *layout = user_data;

  for (guint i = begin; i < end; i++) {
    CsNeighbours *pair = &g_array_index (layout->neighbours, CsNeighbours, i);

    pair->meeting = cs_relation_get_meeting (layout->memo, cs_layout_get_part (layout, pair->actors[0]),
                                             cs_layout_get_part (layout, pair->actors[1]));
  }
}

CsLayout *
cs_layout_new (CsScene *scene, GBytes *memo, CsWork work)
{
  g_autoptr (CsLayout) layout = g_new0 (CsLayout, 1);

  layout->scene = cs_scene_ref (scene);
  layout->shapes = g_array_new (FALSE, TRUE, sizeof (CsPartShape));
  g_array_set_clear_func (layout->shapes, (GDestroyNotify) cs_part_shape_clear);
  layout->shape_indices = g_new (guint, scene->actors.len);
  layout->bounds = g_new (CsAabb, scene->actors.len);
  layout->neighbours = g_array_new (FALSE, FALSE, sizeof (CsNeighbours));
  layout->memo = cs_memo_new (memo);
  if (!add_shapes (layout, work))
    return NULL;
  layout->tree = cs_tree_build (layout->bounds, scene->actors.len);
  add_neighbours (layout, work.progress);
  return cs_parallel_for (work, layout->neighbours->len, 64, meet_range, layout) ? g_steal_pointer (&layout)
                                                                                 : NULL;
}

void
cs_layout_free (CsLayout *layout)
{
  cs_memo_free (layout->memo);
  g_array_unref (layout->neighbours);
  cs_tree_clear (&layout->tree);
  g_free (layout->bounds);
  g_free (layout->shape_indices);
  g_array_unref (layout->shapes);
  cs_scene_unref (layout->scene);
  g_free (layout);
}

CsPlacedPart
cs_layout_get_part (const CsLayout *layout, guint actor)
{
  return (CsPlacedPart){ &g_array_index (layout->shapes, CsPartShape, layout->shape_indices[actor]),
                         cs_scene_get_actor (layout->scene, actor)->transform };
}

gboolean
cs_layout_get_pair (const CsLayout *layout, guint fixed, guint moving, CsPlasticPair *pair)
{
  CsPlacedPart parts[] = { cs_layout_get_part (layout, fixed), cs_layout_get_part (layout, moving) };

  return cs_pair_plastics (pair, &parts[0], &parts[1]);
}

gboolean
cs_layout_is_soft (const CsLayout *layout, guint actor)
{
  const CsActor *part = cs_scene_get_actor (layout->scene, actor);

  return part->material >= CS_MATERIAL_SOFT || !part->is_part;
}

gboolean
cs_layout_is_conflict (const CsLayout *layout, guint a, guint b, const CsMeeting *meeting)
{
  gboolean are_gears = cs_scene_get_actor (layout->scene, a)->material == CS_MATERIAL_GEAR &&
                       cs_scene_get_actor (layout->scene, b)->material == CS_MATERIAL_GEAR;

  return meeting->thickness > (are_gears ? TOOTH_THICKNESS : CS_FORGIVEN) && !meeting->has_play &&
         !cs_layout_is_soft (layout, a) && !cs_layout_is_soft (layout, b);
}

static gboolean
append_item (guint item, gpointer user_data)
{
  g_array_append_val (user_data, item);
  return TRUE;
}

void
cs_layout_query (const CsLayout *layout, CsAabb bounds, GArray *found)
{
  cs_tree_query (&layout->tree, bounds, append_item, found);
  g_array_sort (found, cs_compare_indices);
}

typedef struct {
  const CsLayout *layout;
  GPtrArray *pairs;
} Holding;

static void
hold_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Holding *holding = user_data;

  for (guint i = begin; i < end; i++) {
    CsNeighbours *pair = g_ptr_array_index (holding->pairs, i);

    pair->hold =
      cs_relation_get_hold (holding->layout->memo, cs_layout_get_part (holding->layout, pair->actors[0]),
                            cs_layout_get_part (holding->layout, pair->actors[1]), &pair->meeting);
  }
}

gboolean
cs_layout_find_holds (CsLayout *layout, CsPartition *joined, CsWork work)
{
  g_autoptr (GPtrArray) pairs = g_ptr_array_new ();

  for (guint i = 0; i < layout->neighbours->len; i++) {
    CsNeighbours *pair = &g_array_index (layout->neighbours, CsNeighbours, i);

    if (cs_partition_find (joined, pair->actors[0]) != cs_partition_find (joined, pair->actors[1]))
      g_ptr_array_add (pairs, pair);
  }
  return cs_parallel_for (work, pairs->len, 8, hold_range, &(Holding){ layout, pairs });
}
