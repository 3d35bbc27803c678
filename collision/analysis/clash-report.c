#include "collision/analysis/clash-report.h"

#include "collision/math/decimal.h"
#include "collision/scene/parts.h"

#include <glib/gi18n-lib.h>

typedef struct {
  float actor;   /* Negative if it has no clash */
  float *shapes; /* Counted by reference. NULL if it has no clash, or has one shape, whose depth is its own */
} Depths;

static const Depths no_depths = { -1, NULL };

static void
retain_depths (gpointer item)
{
  const Depths *depths = item;

  if (depths->shapes != NULL)
    g_atomic_rc_box_acquire (depths->shapes);
}

static void
release_depths (gpointer item)
{
  const Depths *depths = item;

  if (depths->shapes != NULL)
    g_atomic_rc_box_release_full (depths->shapes, NULL);
}

static const CsItemType depths_type = { sizeof (Depths), retain_depths, release_depths };

/* The diagnostic's own file goes without saying. */
static char *
describe_actor (const CsScene *scene, const CsActor *actor, const char *file)
{
  const char *name = cs_scene_get_part_name (scene, actor);
  g_autofree char *origin = cs_collider_desc_describe_origin (actor->collider);
  g_autofree char *place = cs_scene_describe_place (scene, actor, file);

  if (actor->line == 0)
    return g_strdup (name);
  return origin != NULL ? g_strdup_printf ("%s (%s, %s)", name, place, origin)
                        : g_strdup_printf ("%s (%s)", name, place);
}

void
cs_clash_describe (const CsClash *clash, const CsScene *scene, const CsWorld *world,
                   CsDiagnostics *diagnostics)
{
  const CsActor *actor = cs_scene_get_actor (scene, clash->items[0]);
  g_autofree char *first = describe_actor (scene, actor, actor->file);
  g_autofree char *second = describe_actor (scene, cs_scene_get_actor (scene, clash->items[1]), actor->file);
  CsDecimal depth = cs_decimal (clash->deepest.depth, 3);
  CsDiagnostic *diagnostic =
    g_str_equal (depth.text, "0")
      ? cs_diagnostics_add (diagnostics, CS_CODE_CLASH, actor->file, actor->line,
                            _ ("%s and %s touch: a depth of 0 %s"), first, second, scene->caps.units.name)
      : cs_diagnostics_add (diagnostics, CS_CODE_CLASH, actor->file, actor->line,
                            _ ("%s and %s overlap by %s %s"), first, second, depth.text,
                            scene->caps.units.name);

  diagnostic->actor_name = g_strdup (actor->name);
  diagnostic->element = cs_element_for_shape (
    clash->items[0],
    cs_world_get_placed (world, clash->items[0]).collider->primitives[clash->deepest.primitives[0]].shape);
  diagnostic->other_actor = clash->items[1];
  diagnostic->magnitude = clash->deepest.depth;
}

/* The two sides of one clash, whose shapes' depths are being raised. */
typedef struct {
  CsPlacedCollider placed[2];
  float *shapes[2]; /* NULL for a side that is left alone */
} Marking;

static gboolean
mark_shapes (CsOverlap overlap, gpointer user_data)
{
  const Marking *marking = user_data;

  for (int side = 0; side < 2; side++) {
    guint shape = marking->placed[side].collider->primitives[overlap.primitives[side]].shape;

    if (marking->shapes[side] != NULL)
      marking->shapes[side][shape] = fmaxf (marking->shapes[side][shape], overlap.depth);
  }
  return TRUE;
}

/* Raises the depths of the actors of @clash, but only of those in the set @only, unless that is NULL. */
static void
mark_clash (CsClashReport *report, const CsClash *clash, const CsWorld *world, GHashTable *only)
{
  Marking marking = { 0 };

  for (int side = 0; side < 2; side++) {
    Depths *depths;
    guint n_shapes;

    marking.placed[side] = cs_world_get_placed (world, clash->items[side]);
    if (only != NULL && !g_hash_table_contains (only, GUINT_TO_POINTER (clash->items[side])))
      continue;

    depths = cs_paged_array_edit (&report->depths, clash->items[side]);
    n_shapes = marking.placed[side].collider->n_shapes;
    if (depths->shapes == NULL && n_shapes > 1) {
      depths->shapes = g_atomic_rc_box_alloc (n_shapes * sizeof (float));
      for (guint i = 0; i < n_shapes; i++)
        depths->shapes[i] = -1;
    }
    depths->actor = fmaxf (depths->actor, clash->deepest.depth);
    marking.shapes[side] = depths->shapes;
  }
  if (marking.shapes[0] != NULL || marking.shapes[1] != NULL)
    cs_pair_foreach_overlap (&marking.placed[0], &marking.placed[1], mark_shapes, &marking);
}

static int
compare_deepest_first (gconstpointer first, gconstpointer second)
{
  const CsClash *a = first, *b = second;

  if (a->deepest.depth != b->deepest.depth)
    return a->deepest.depth < b->deepest.depth ? 1 : -1;
  return cs_clash_compare_items (a, b);
}

CsClashReport *
cs_clash_report_new (const CsScene *scene, const CsSceneWorld *runtime, CsWork work)
{
  g_autoptr (CsClashes) found = cs_scene_world_find_clashes (runtime, 0, work);
  g_autoptr (CsClashReport) report = NULL;

  if (found == NULL)
    return NULL;

  report = g_atomic_rc_box_new0 (CsClashReport);
  report->clashes = g_array_ref (found->pairs);
  g_array_sort (report->clashes, compare_deepest_first);
  report->is_repeated = cs_scene_find_repeated_clashes (scene, report->clashes);
  if (found->overflowed)
    cs_diagnostics_add (&report->overflow, CS_CODE_LIMIT_EXCEEDED, scene->file, 0,
                        _ ("More than %u pairs of parts overlap, which is the limit, so none is listed"),
                        CS_MAX_CLASHES);

  report->depths.type = &depths_type;
  for (guint i = 0; i < scene->actors.len; i++)
    cs_paged_array_append (&report->depths, &no_depths);
  for (guint i = 0; i < report->clashes->len; i++) {
    if (cs_progress_is_cancelled (work.progress))
      return NULL;
    cs_clash_describe (&g_array_index (report->clashes, CsClash, i), scene, runtime->world,
                       &report->diagnostics);
    mark_clash (report, &g_array_index (report->clashes, CsClash, i), runtime->world, NULL);
  }
  return g_steal_pointer (&report);
}

static gboolean
involves (const CsClash *clash, GHashTable *actors)
{
  return g_hash_table_contains (actors, GUINT_TO_POINTER (clash->items[0])) ||
         g_hash_table_contains (actors, GUINT_TO_POINTER (clash->items[1]));
}

/* Forgets the depths of the actors of @clash, and adds them to the set @affected. */
static void
reset_depths (CsClashReport *report, const CsClash *clash, GHashTable *affected)
{
  for (int side = 0; side < 2; side++) {
    if (g_hash_table_add (affected, GUINT_TO_POINTER (clash->items[side])))
      cs_paged_array_set (&report->depths, clash->items[side], &no_depths);
  }
}

/* @before, with the sorted clashes @found in place of those that involve the set of actors @changed. */
static CsClashReport *
merge (const CsClashReport *before, GHashTable *changed, const GArray *found, const CsScene *scene,
       const CsWorld *world)
{
  CsClashReport *report = g_atomic_rc_box_new0 (CsClashReport);
  g_autoptr (GHashTable) affected = g_hash_table_new (NULL, NULL);

  report->clashes = g_array_sized_new (FALSE, FALSE, sizeof (CsClash), before->clashes->len + found->len);
  report->depths = cs_paged_array_copy (&before->depths);
  for (guint n_old = 0, n_new = 0; n_old < before->clashes->len || n_new < found->len;) {
    const CsClash *old =
      n_old < before->clashes->len ? &g_array_index (before->clashes, CsClash, n_old) : NULL;
    const CsClash *fresh = n_new < found->len ? &g_array_index (found, CsClash, n_new) : NULL;

    g_assert (old != NULL || fresh != NULL);
    if (old == NULL || (fresh != NULL && compare_deepest_first (fresh, old) < 0)) {
      reset_depths (report, fresh, affected);
      g_array_append_vals (report->clashes, fresh, 1);
      cs_clash_describe (fresh, scene, world, &report->diagnostics);
      n_new++;
    } else if (involves (old, changed)) {
      reset_depths (report, old, affected);
      n_old++;
    } else {
      g_array_append_vals (report->clashes, old, 1);
      cs_diagnostics_append (&report->diagnostics, before->diagnostics.items[n_old++]);
    }
  }

  for (guint i = 0; i < report->clashes->len; i++) {
    if (involves (&g_array_index (report->clashes, CsClash, i), affected))
      mark_clash (report, &g_array_index (report->clashes, CsClash, i), world, affected);
  }
  report->is_repeated = cs_scene_find_repeated_clashes (scene, report->clashes);
  return report;
}

CsClashReport *
cs_clash_report_update (CsClashReport *before, const CsSceneDiff *diff, const CsSceneWorld *runtime)
{
  g_autoptr (CsClashes) found = NULL;
  g_autoptr (GHashTable) changed = NULL;

  if (diff->actors != NULL && before->overflow.len == 0)
    found = cs_clashes_find_around (runtime->world, diff->actors, runtime->slop);
  if (found == NULL || found->overflowed || before->clashes->len + found->pairs->len > CS_MAX_CLASHES)
    return cs_clash_report_new (diff->after, runtime, (CsWork){ 0 });

  changed = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < diff->actors->len; i++) {
    if (cs_clash_report_get_actor_depth (before, g_array_index (diff->actors, guint, i)) >= 0)
      g_hash_table_add (changed, GUINT_TO_POINTER (g_array_index (diff->actors, guint, i)));
  }
  if (found->pairs->len == 0 && g_hash_table_size (changed) == 0)
    return cs_clash_report_ref (before);

  g_array_sort (found->pairs, compare_deepest_first);
  return merge (before, changed, found->pairs, diff->after, runtime->world);
}

CsClashReport *
cs_clash_report_ref (CsClashReport *report)
{
  return g_atomic_rc_box_acquire (report);
}

static void
clear_report (gpointer data)
{
  CsClashReport *report = data;

  g_array_unref (report->clashes);
  g_free (report->is_repeated);
  cs_diagnostics_clear (&report->diagnostics);
  cs_diagnostics_clear (&report->overflow);
  cs_paged_array_clear (&report->depths);
}

void
cs_clash_report_unref (CsClashReport *report)
{
  g_atomic_rc_box_release_full (report, clear_report);
}

static gboolean
reaches (const CsClashReport *report, guint clash, float tolerance)
{
  return clash < report->clashes->len &&
         g_array_index (report->clashes, CsClash, clash).deepest.depth >= tolerance;
}

guint
cs_clash_report_count (const CsClashReport *report, float tolerance)
{
  guint count = 0;

  for (guint i = 0; reaches (report, i, tolerance); i++)
    count += !report->is_repeated[i];
  return count;
}

void
cs_clash_report_list (const CsClashReport *report, float tolerance, CsDiagnostics *diagnostics)
{
  for (guint i = 0; reaches (report, i, tolerance); i++) {
    if (!report->is_repeated[i])
      cs_diagnostics_append (diagnostics, report->diagnostics.items[i]);
  }
  cs_diagnostics_extend (diagnostics, &report->overflow);
}

float
cs_clash_report_get_actor_depth (const CsClashReport *report, guint actor)
{
  return ((const Depths *) cs_paged_array_get (&report->depths, actor))->actor;
}

float
cs_clash_report_get_depth (const CsClashReport *report, guint actor, guint shape)
{
  const Depths *depths = cs_paged_array_get (&report->depths, actor);

  return depths->shapes != NULL ? depths->shapes[shape] : depths->actor;
}
