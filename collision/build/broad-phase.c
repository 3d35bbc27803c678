#include "collision/build/broad-phase.h"

#include "collision/base/index.h"
#include "collision/query/tree-query.h"

/* Counted by reference. It keeps the old bounds of parts that have since moved or gone. */
typedef struct {
  CsTree tree;
  GArray *ids; /* For each of its items */
} Tree;

static void
clear_tree (gpointer data)
{
  Tree *tree = data;

  cs_tree_clear (&tree->tree);
  g_array_unref (tree->ids);
}

static void
unref_tree (gpointer tree)
{
  g_atomic_rc_box_release_full (tree, clear_tree);
}

CsBroadPhase
cs_broad_phase_new (void)
{
  return (CsBroadPhase){ .trees = g_ptr_array_new_with_free_func (unref_tree) };
}

CsBroadPhase
cs_broad_phase_copy (const CsBroadPhase *phase)
{
  CsBroadPhase copy = *phase;

  copy.trees = g_ptr_array_new_with_free_func (unref_tree);
  for (guint i = 0; i < phase->trees->len; i++)
    g_ptr_array_add (copy.trees, g_atomic_rc_box_acquire (phase->trees->pdata[i]));
  return copy;
}

void
cs_broad_phase_clear (CsBroadPhase *phase)
{
  g_clear_pointer (&phase->trees, g_ptr_array_unref);
}

/* Sorts @ids, and keeps each once if its bounds overlap @bounds. */
static void
keep_overlapping (GArray *ids, CsAabb bounds, CsBoundsFunc func, gconstpointer user_data)
{
  guint *items = (guint *) ids->data, n_kept = 0;

  g_array_sort (ids, cs_compare_indices);
  for (guint i = 0; i < ids->len; i++) {
    if ((n_kept == 0 || items[i] != items[n_kept - 1]) &&
        cs_aabb_overlaps (bounds, func (items[i], user_data)))
      items[n_kept++] = items[i];
  }
  g_array_set_size (ids, n_kept);
}

void
cs_broad_phase_add (CsBroadPhase *phase, const GArray *ids, CsBoundsFunc func, gconstpointer user_data)
{
  Tree *tree = g_atomic_rc_box_new (Tree);
  g_autofree CsAabb *bounds = NULL;

  tree->ids = g_array_copy ((GArray *) ids);
  while (phase->trees->len > 0) {
    const GArray *last = ((const Tree *) phase->trees->pdata[phase->trees->len - 1])->ids;

    if (last->len > 2 * tree->ids->len)
      break;
    g_array_append_vals (tree->ids, last->data, last->len);
    g_ptr_array_set_size (phase->trees, (int) phase->trees->len - 1);
  }
  keep_overlapping (tree->ids, cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (G_MAXFLOAT)), func,
                    user_data);
  bounds = g_new (CsAabb, tree->ids->len);
  for (guint i = 0; i < tree->ids->len; i++)
    bounds[i] = func (g_array_index (tree->ids, guint, i), user_data);
  tree->tree = cs_tree_build (bounds, tree->ids->len);
  g_ptr_array_add (phase->trees, tree);
}

void
cs_broad_phase_add_one (CsBroadPhase *phase, guint id, CsBoundsFunc func, gconstpointer user_data)
{
  phase->recent[phase->n_recent] = id;
  phase->recent_bounds[phase->n_recent++] = func (id, user_data);
  if (phase->n_recent == CS_MAX_RECENT) {
    g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

    cs_broad_phase_add (phase, g_array_append_vals (ids, phase->recent, CS_MAX_RECENT), func, user_data);
    phase->n_recent = 0;
  }
}

static gboolean
append_item (guint item, gpointer found)
{
  g_array_append_val (found, item);
  return TRUE;
}

void
cs_broad_phase_query (const CsBroadPhase *phase, CsAabb bounds, CsBoundsFunc func, gconstpointer user_data,
                      GArray *found)
{
  g_array_set_size (found, 0);
  for (guint i = 0; i < phase->trees->len; i++) {
    const Tree *tree = g_ptr_array_index (phase->trees, i);
    guint first = found->len;

    cs_tree_query (&tree->tree, bounds, append_item, found);
    for (guint k = first; k < found->len; k++)
      g_array_index (found, guint, k) = g_array_index (tree->ids, guint, g_array_index (found, guint, k));
  }
  for (guint i = 0; i < phase->n_recent; i++) {
    if (cs_aabb_overlaps (bounds, phase->recent_bounds[i]))
      g_array_append_val (found, phase->recent[i]);
  }
  keep_overlapping (found, bounds, func, user_data);
}
