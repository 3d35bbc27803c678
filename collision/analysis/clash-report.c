#include "collision/analysis/clash-report.h"

typedef struct {
  const CsCollider *colliders[2];
  float *depths[2];
} Marking;

static float *
depths_new (guint count)
{
  float *depths = g_new (float, count);

  for (guint i = 0; i < count; i++)
    depths[i] = -1;
  return depths;
}

static gboolean
mark_shapes (CsOverlap overlap, gpointer user_data)
{
  const Marking *marking = user_data;

  for (int i = 0; i < 2; i++) {
    float *depth = &marking->depths[i][marking->colliders[i]->primitives[overlap.primitives[i]].shape];

    *depth = fmaxf (*depth, overlap.depth);
  }
  return TRUE;
}

static void
mark_clash (CsClashReport *marks, const CsClash *clash, const CsWorld *world)
{
  CsPlacedCollider placed[2];
  Marking marking;

  for (int i = 0; i < 2; i++) {
    guint actor = clash->actors[i];

    placed[i] = cs_world_get_placed (world, actor);
    if (marks->actor_depths[actor] < 0)
      g_hash_table_insert (marks->shape_depths, GUINT_TO_POINTER (actor),
                           depths_new (placed[i].collider->desc->n_shapes));
    marks->actor_depths[actor] = fmaxf (marks->actor_depths[actor], clash->deepest.depth);
    marking.colliders[i] = placed[i].collider;
    marking.depths[i] = g_hash_table_lookup (marks->shape_depths, GUINT_TO_POINTER (actor));
  }
  cs_pair_foreach_overlap (&placed[0], &placed[1], mark_shapes, &marking);
}

static int
compare_depths (gconstpointer a, gconstpointer b)
{
  float first = ((const CsClash *) a)->deepest.depth, second = ((const CsClash *) b)->deepest.depth;

  return (first < second) - (first > second);
}

static void
fill (CsClashReport *marks, const CsScene *scene, const CsWorld *world, const CsProgress *progress)
{
  g_autoptr (GArray) sorted = g_array_sized_new (FALSE, FALSE, sizeof (CsClash), marks->clashes->pairs->len);

  g_array_append_vals (sorted, marks->clashes->pairs->data, marks->clashes->pairs->len);
  g_array_sort (sorted, compare_depths);
  marks->depths = g_new (float, sorted->len);
  marks->actor_depths = depths_new (scene->n_actors);
  marks->shape_depths = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (guint i = 0; i < sorted->len && !cs_progress_is_cancelled (progress); i++) {
    const CsClash *clash = &g_array_index (sorted, CsClash, i);

    marks->depths[i] = clash->deepest.depth;
    cs_clash_report (clash, scene, world, &marks->diagnostics);
    mark_clash (marks, clash, world);
  }
}

static void
empty (CsClashReport *marks)
{
  cs_diagnostics_clear (&marks->diagnostics);
  g_free (marks->depths);
  g_free (marks->actor_depths);
  g_hash_table_unref (marks->shape_depths);
}

CsClashReport *
cs_clash_report_new (CsClashes *clashes, const CsScene *scene, const CsWorld *world,
                     const CsProgress *progress)
{
  CsClashReport *marks = g_new0 (CsClashReport, 1);

  marks->clashes = clashes;
  fill (marks, scene, world, progress);
  return marks;
}

void
cs_clash_report_free (CsClashReport *marks)
{
  empty (marks);
  cs_clashes_free (marks->clashes);
  g_free (marks);
}

void
cs_clash_report_update (CsClashReport *marks, const CsScene *scene, const CsWorld *world, guint actor)
{
  cs_clashes_update (marks->clashes, world, actor);
  empty (marks);
  fill (marks, scene, world, NULL);
}

guint
cs_clash_report_count (const CsClashReport *marks, float tolerance)
{
  guint count = 0;

  while (count < marks->diagnostics.len && marks->depths[count] >= tolerance)
    count++;
  return count;
}

float
cs_clash_report_get_depth (const CsClashReport *marks, guint actor, guint shape)
{
  const float *depths = g_hash_table_lookup (marks->shape_depths, GUINT_TO_POINTER (actor));

  return depths != NULL ? depths[shape] : -1;
}
