#include "collision/verify/layout.h"

#include "collision/base/hash.h"
#include "collision/query/tree-query.h"

/* A dense model has eight neighbours for each part. Far more means that the parts are all in one place. */
#define MAX_NEIGHBOURS_OF_PART 100u
#define SPARE_NEIGHBOURS 200000u

/* Neighbours lie alike if they differ by less than one in this many LDU, and in this many of a matrix's unit.
 */
#define PLACE_STEPS 32
#define TURN_STEPS 2048

static gboolean
needs_shape (const CsActor *actor)
{
  CsTransform inverse;

  return actor->mesh != NULL && actor->mesh->n_faces > 0 && actor->material != CS_MATERIAL_STICKER &&
         cs_transform_invert (&actor->transform, &inverse) &&
         cs_aabb_is_finite (cs_aabb_grow (cs_aabb_transform (actor->mesh->bounds, &actor->transform), 1));
}

typedef struct {
  CsLayout *layout;
  GArray *examples; /* For each shape the first actor that has it, or for each meeting the first neighbours */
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
    if (!needs_shape (actor))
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
      CsNeighbours pair = { { i, g_array_index (near, guint, k) }, 0 };

      if (pair.actors[1] > i &&
          (flexible == 0 || cs_scene_get_actor (scene, pair.actors[1])->filter.group != flexible))
        g_array_append_val (layout->neighbours, pair);
    }
    layout->is_crowded = layout->neighbours->len > limit;
  }
  if (layout->is_crowded)
    g_array_set_size (layout->neighbours, 0);
}

static gboolean
is_scaled (const CsTransform *transform)
{
  return cs_vec3_distance (cs_transform_lengths (transform), cs_vec3_splat (1)) > 0.1f;
}

/* Lengths are measured in the fixed part's space, so that must not be scaled. And the walk through the two is
 * quicker if the fixed one has the more triangles. */
static void
choose_sides (const CsLayout *layout, const CsNeighbours *neighbours, CsPlacedPart *fixed,
              CsPlacedPart *moving)
{
  CsPlacedPart a = cs_layout_get_part (layout, neighbours->actors[0]),
               b = cs_layout_get_part (layout, neighbours->actors[1]);
  gboolean is_swapped = is_scaled (&a.transform) != is_scaled (&b.transform)
                          ? is_scaled (&a.transform)
                          : a.shape->plastic.shell.tree.n_items < b.shape->plastic.shell.tree.n_items;

  *fixed = is_swapped ? b : a;
  *moving = is_swapped ? a : b;
}

static guint64
hash_vector (guint64 hash, CsVec3 v, float steps)
{
  for (int axis = 0; axis < 3; axis++)
    hash = cs_hash_mix (hash, (guint64) llrintf (cs_vec3_get (v, axis) * steps));
  return hash;
}

/* Equal for neighbours that are alike and lie alike. */
static guint64
hash_neighbours (const CsLayout *layout, const CsNeighbours *neighbours)
{
  const CsPartShape *shapes = (const CsPartShape *) layout->shapes->data;
  CsPlacedPart fixed, moving;
  CsPlasticPair pair;
  guint64 hash;

  choose_sides (layout, neighbours, &fixed, &moving);
  if (!cs_pair_plastics (&pair, &fixed, &moving))
    return 0;
  hash = cs_hash_mix (cs_hash_mix (0, (guint64) (fixed.shape - shapes)), (guint64) (moving.shape - shapes));
  for (int axis = 0; axis < 3; axis++)
    hash = hash_vector (hash, pair.placement.axes[axis], TURN_STEPS);
  return hash_vector (hash, pair.placement.origin, PLACE_STEPS);
}

static void
make_meetings (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    CsPlacedPart fixed, moving;

    choose_sides (batch->layout,
                  cs_layout_get_neighbours (batch->layout, g_array_index (batch->examples, guint, i)), &fixed,
                  &moving);
    g_array_index (batch->layout->meetings, CsMeeting, i) = cs_meet (&fixed, &moving);
  }
}

static gboolean
add_meetings (CsLayout *layout, CsWork work)
{
  g_autofree guint64 *hashes = g_new (guint64, layout->neighbours->len);
  g_autoptr (GHashTable) by_hash = g_hash_table_new (cs_hash_uint64, g_int64_equal); /* The index plus one */
  g_autoptr (GArray) examples = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < layout->neighbours->len; i++) {
    CsNeighbours *neighbours = &g_array_index (layout->neighbours, CsNeighbours, i);
    guint known;

    hashes[i] = hash_neighbours (layout, neighbours);
    known = GPOINTER_TO_UINT (g_hash_table_lookup (by_hash, &hashes[i]));
    if (known == 0) {
      known = g_array_append_val (examples, i)->len;
      g_hash_table_insert (by_hash, &hashes[i], GUINT_TO_POINTER (known));
    }
    neighbours->meeting = known - 1;
  }
  g_array_set_size (layout->meetings, examples->len);
  return cs_parallel_for (work, examples->len, 16, make_meetings, &(Batch){ layout, examples });
}

CsLayout *
cs_layout_new (CsScene *scene, CsWork work)
{
  g_autoptr (CsLayout) layout = g_new0 (CsLayout, 1);

  layout->scene = cs_scene_ref (scene);
  layout->shapes = g_array_new (FALSE, TRUE, sizeof (CsPartShape));
  g_array_set_clear_func (layout->shapes, (GDestroyNotify) cs_part_shape_clear);
  layout->shape_indices = g_new (guint, scene->actors.len);
  layout->bounds = g_new (CsAabb, scene->actors.len);
  layout->neighbours = g_array_new (FALSE, FALSE, sizeof (CsNeighbours));
  layout->meetings = g_array_new (FALSE, FALSE, sizeof (CsMeeting));
  if (!add_shapes (layout, work))
    return NULL;
  layout->tree = cs_tree_build (layout->bounds, scene->actors.len);
  add_neighbours (layout, work.progress);
  return add_meetings (layout, work) ? g_steal_pointer (&layout) : NULL;
}

void
cs_layout_free (CsLayout *layout)
{
  g_array_unref (layout->meetings);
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

  return part->material != CS_MATERIAL_RIGID || !part->is_part;
}

gboolean
cs_layout_is_conflict (const CsLayout *layout, guint a, guint b, const CsMeeting *meeting)
{
  return meeting->thickness > CS_FORGIVEN && !cs_layout_is_soft (layout, a) && !cs_layout_is_soft (layout, b);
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
