#include "importers/parts/shadow.h"

#include "importers/io/limits.h"
#include "importers/io/problem.h"
#include "importers/ldcad/shape.h"
#include "importers/ldraw/names.h"

#include <glib/gi18n-lib.h>

/* Real includes are nested two deep. */
#define MAX_INCLUDE_DEPTH 8

/* Shapes are copied no more often than this for one part, at all its levels together. */
#define MAX_STEPS (20 * CS_MAX_CONNECTORS)

typedef struct {
  const CsSnap *snap;
  CsTransform frame;
  guint include_id; /* The id of the line that included it, by which it can be cleared too */
} Placed;

typedef struct {
  const CsLibraryIndex *index;
  GHashTable *snaps;  /* From a CsAsset to its array of CsSnap */
  GHashTable *shapes; /* From a node to its array of Placed */
  CsDiagnostics *problems;
  guint n_steps;
  gboolean is_cut_off;
} Walk;

static gboolean
may_add (Walk *walk, const GArray *shapes)
{
  walk->is_cut_off |= ++walk->n_steps > MAX_STEPS || shapes->len >= CS_MAX_CONNECTORS;
  return !walk->is_cut_off;
}

/* The lines of the shadow file for @key, or NULL. */
static const GArray *
get_snaps (const Walk *walk, const char *key)
{
  const CsAsset *asset = cs_library_index_find_shadow (walk->index, key);
  GArray *snaps = asset != NULL ? g_hash_table_lookup (walk->snaps, asset) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = NULL;

  if (asset == NULL || snaps != NULL)
    return snaps;
  text = cs_asset_read (asset, CS_READ_ALL, &error);
  if (text == NULL)
    cs_problem_add_error (walk->problems, asset->path, error);
  snaps = cs_snaps_read (text != NULL ? cs_text_from_bytes (text) : cs_text_from_string (""), asset->path,
                         walk->problems);
  g_hash_table_insert (walk->snaps, (gpointer) asset, snaps);
  return snaps;
}

static void
clear_shapes (GArray *shapes, guint id)
{
  guint n_kept = 0;

  for (guint i = 0; id != 0 && i < shapes->len; i++) {
    Placed placed = g_array_index (shapes, Placed, i);

    if (placed.snap->id != id && placed.include_id != id)
      g_array_index (shapes, Placed, n_kept++) = placed;
  }
  g_array_set_size (shapes, n_kept);
}

/* Goes through the lines for @key. @includer is the line that includes them, placed, at @depth above 0. */
static void
apply_lines (Walk *walk, GArray *shapes, const char *key, const Placed *includer, int depth)
{
  const GArray *snaps = get_snaps (walk, key);

  for (guint i = 0; snaps != NULL && i < snaps->len; i++) {
    const CsSnap *snap = &g_array_index (snaps, CsSnap, i);

    for (guint k = 0; k < cs_snap_count_copies (snap) && may_add (walk, shapes); k++) {
      CsTransform copy = cs_snap_get_copy (snap, k);
      Placed placed = { snap, cs_transform_compose (&includer->frame, &copy),
                        depth > 0 ? includer->include_id : snap->id };

      if (snap->kind == CS_SNAP_CLEAR && depth == 0 && k == 0)
        clear_shapes (shapes, snap->id);
      else if (snap->kind == CS_SNAP_INCLUDE && depth < MAX_INCLUDE_DEPTH)
        apply_lines (walk, shapes, snap->ref, &placed, depth + 1);
      else if (snap->kind < CS_SNAP_INCLUDE)
        g_array_append_val (shapes, placed);
    }
  }
}

static gboolean
is_inherited (const Placed *placed, const CsTransform *placement, const CsTransform *frame)
{
  CsVec3 before = cs_transform_lengths (&placed->frame), after = cs_transform_lengths (frame);
  gboolean widened =
    fabsf (after.x - before.x) > 0.02f * before.x || fabsf (after.z - before.z) > 0.02f * before.z;

  return (placed->snap->stretches || fabsf (after.y - before.y) <= 0.02f * before.y) &&
         (placed->snap->widens || !widened) &&
         (placed->snap->mirrors || cs_transform_determinant (placement) > 0);
}

static const GArray *
list_shapes (Walk *walk, const CsLdrawNode *node, const char *key)
{
  GArray *shapes = g_hash_table_lookup (walk->shapes, node);
  const CsLdrawBlock *block = node->block;
  g_autofree char *plain = NULL;

  if (shapes != NULL)
    return shapes;
  shapes = g_array_new (FALSE, FALSE, sizeof (Placed));
  g_hash_table_insert (walk->shapes, (gpointer) node, shapes);
  for (guint k = 0; k < block->n_refs; k++) {
    const CsLdrawRef *ref = &block->refs[k];
    const CsLdrawNode *child = node->children[ref->name];
    const GArray *below = child != NULL ? list_shapes (walk, child, block->names[ref->name].key) : NULL;

    for (guint i = 0; below != NULL && i < below->len && may_add (walk, shapes); i++) {
      const Placed *placed = &g_array_index (below, Placed, i);
      Placed moved = { placed->snap, cs_transform_compose (&ref->transform, &placed->frame),
                       placed->include_id };

      if (is_inherited (placed, &ref->transform, &moved.frame))
        g_array_append_val (shapes, moved);
    }
  }
  plain = cs_ldraw_plain_name (key);
  apply_lines (walk, shapes, plain, &(Placed){ .frame = CS_TRANSFORM_IDENTITY }, 0);
  return shapes;
}

GArray *
cs_shadow_list_connectors (const CsLibraryIndex *index, const CsLdrawNode *node, const char *name,
                           CsDiagnostics *problems)
{
  g_autoptr (GHashTable) snaps = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) by_node = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autofree char *key = cs_text_fold_string (name);
  Walk walk = { index, snaps, by_node, problems, 0, FALSE };
  const GArray *shapes = list_shapes (&walk, node, key);
  GArray *connectors = g_array_new (FALSE, FALSE, sizeof (CsConnector));

  for (guint i = 0; i < shapes->len && may_add (&walk, connectors); i++)
    cs_snap_to_connectors (g_array_index (shapes, Placed, i).snap, &g_array_index (shapes, Placed, i).frame,
                           connectors);
  if (walk.is_cut_off)
    cs_diagnostics_add (problems, CS_CODE_LIMIT_EXCEEDED, node->file->path, 0,
                        _ ("The shadow library gives the part more than %u connectors, which is the limit"),
                        CS_MAX_CONNECTORS);
  cs_connectors_remove_repeats (connectors);
  return connectors;
}
