#include "collision/verify/finding.h"

#include "collision/scene/model-edit.h"

#include <stdlib.h>

/* A larger piece is named by the part that it is told by, as a submodel is that runs into something. */
#define MAX_LISTED_MOVERS 16

CsFinding *
cs_finding_new (CsCode code, guint part, guint other)
{
  CsFinding *finding = g_new (CsFinding, 1);

  *finding = (CsFinding){
    .code = code, .part = part, .other = other, .n_others = other != CS_NO_INDEX, .n_places = 1
  };
  finding->movers = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (guint)), part);
  finding->actors = g_array_new (FALSE, FALSE, sizeof (guint));
  finding->neighbours = g_array_new (FALSE, FALSE, sizeof (guint));
  if (other != CS_NO_INDEX)
    g_array_append_val (finding->neighbours, other);
  return finding;
}

void
cs_finding_free (CsFinding *finding)
{
  if (finding == NULL)
    return;
  g_array_unref (finding->movers);
  g_array_unref (finding->actors);
  g_array_unref (finding->neighbours);
  g_clear_pointer (&finding->repeats, g_array_unref);
  g_free (finding);
}

void
cs_finding_blame_submodel (CsFinding *finding, const CsScene *scene, guint index)
{
  const CsGroup *group = &scene->groups[index];

  finding->submodel = index + 1;
  g_array_set_size (finding->movers, group->n_actors);
  for (guint i = 0; i < group->n_actors; i++)
    g_array_index (finding->movers, guint, i) = group->first_actor + i;
}

void
cs_finding_set_movers (CsFinding *finding, GArray *movers)
{
  g_array_unref (finding->movers);
  finding->movers = g_array_ref (movers);
}

void
cs_finding_blame_piece (CsFinding *finding, const CsScene *scene, GArray *actors)
{
  guint first = g_array_index (actors, guint, 0);

  cs_finding_set_movers (finding, actors);
  g_array_append_vals (finding->actors, actors->data, actors->len <= MAX_LISTED_MOVERS ? actors->len : 0);
  for (guint i = cs_scene_get_actor (scene, first)->group; i > 0 && actors->len > 1;
       i = scene->groups[i - 1].parent) {
    if (scene->groups[i - 1].first_actor == first && scene->groups[i - 1].n_actors == actors->len &&
        g_array_index (actors, guint, actors->len - 1) == first + actors->len - 1)
      finding->submodel = i;
  }
}

void
cs_finding_set_pair (CsFinding *finding, guint part, guint other)
{
  finding->part = part;
  finding->other = other;
  finding->n_others = g_array_append_val (finding->neighbours, other)->len;
}

gboolean
cs_finding_moves (const CsFinding *finding, guint actor)
{
  return bsearch (&actor, finding->movers->data, finding->movers->len, sizeof actor, cs_compare_indices) !=
         NULL;
}

void
cs_finding_involve (CsFinding *finding, guint actor)
{
  g_array_append_val (finding->actors, actor);
}

/* Sorts @actors, and leaves out repeats, @first and @last. */
static void
sort_without (GArray *actors, guint first, guint last)
{
  guint *items = (guint *) actors->data, n_kept = 0;

  g_array_sort (actors, cs_compare_indices);
  for (guint i = 0; i < actors->len; i++) {
    if (items[i] != first && items[i] != last && (n_kept == 0 || items[i] != items[n_kept - 1]))
      items[n_kept++] = items[i];
  }
  g_array_set_size (actors, n_kept);
}

void
cs_finding_order_actors (CsFinding *finding)
{
  sort_without (finding->neighbours, CS_NO_INDEX, CS_NO_INDEX);
  sort_without (finding->actors, finding->other, finding->part);
  g_array_append_val (finding->actors, finding->part);
  if (finding->other != CS_NO_INDEX)
    g_array_prepend_val (finding->actors, finding->other);
}

/* A scene keeps one copy of each string, so the address of a file's name stands for the file. */
static char *
name_line (const CsScene *scene, const CsFinding *finding)
{
  const CsActor *actor = cs_scene_get_actor (scene, finding->part);
  const CsGroup *group =
    finding->submodel > 0 ? &scene->groups[finding->submodel - 1] : cs_scene_get_flexible (scene, actor);

  return g_strdup_printf ("%d %p %u", finding->code,
                          (gconstpointer) (group != NULL ? group->file : actor->file),
                          group != NULL ? group->line : actor->line);
}

/* Which of two parts is blamed may differ from one placement to the next, so a finding is also known by both.
 */
static char *
name_pair_of_lines (const CsScene *scene, const CsFinding *finding)
{
  const CsActor *a = cs_scene_get_actor (scene, MIN (finding->part, finding->other));
  const CsActor *b = cs_scene_get_actor (scene, MAX (finding->part, finding->other));

  return g_strdup_printf ("%d %p %u %p %u", finding->code, (gconstpointer) a->file, a->line,
                          (gconstpointer) b->file, b->line);
}

/* Whether one edit to a line makes the moves of both. */
static gboolean
have_same_repair (const CsFinding *a, const CsFinding *b, const CsScene *scene)
{
  const CsActor *ours = cs_scene_get_actor (scene, a->part), *theirs = cs_scene_get_actor (scene, b->part);

  return a->repair == b->repair && ours->line == theirs->line && a->movers->len == b->movers->len &&
         cs_vec3_distance (cs_transform_transposed (&ours->transform, cs_finding_get_move (a)),
                           cs_transform_transposed (&theirs->transform, cs_finding_get_move (b))) <
           CS_SAME_MOVE;
}

/* How often the model has the lines that place the movers of @finding, at most. @counts has that for the name
 * of each submodel. */
static guint
count_placements (const CsFinding *finding, const CsScene *scene, GHashTable *counts)
{
  guint most = 1;

  for (guint i = 0; i < finding->movers->len;) {
    CsModelLine line = cs_model_line_of_actors (scene, finding->movers, i);

    if (line.parent > 0)
      most = MAX (most, GPOINTER_TO_UINT (g_hash_table_lookup (counts, scene->groups[line.parent - 1].name)));
    i += line.n_actors;
  }
  return most;
}

static void
withdraw_move (CsFinding *finding)
{
  if (finding->repair != CS_REPAIR_REMOVE_COPY)
    finding->repair = CS_REPAIR_NONE;
}

static void
withdraw_partial_moves (GPtrArray *findings, const CsScene *scene)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < scene->n_groups; i++) {
    gpointer name = (gpointer) scene->groups[i].name;

    g_hash_table_insert (counts, name,
                         GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, name)) + 1));
  }
  for (guint i = 0; i < findings->len; i++) {
    CsFinding *finding = g_ptr_array_index (findings, i);

    if (finding->repair != CS_REPAIR_NONE && count_placements (finding, scene, counts) > finding->n_places)
      withdraw_move (finding);
  }
}

void
cs_findings_merge_repeats (GPtrArray *findings, const CsScene *scene)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_kept = 0;

  for (guint i = 0; i < findings->len; i++) {
    CsFinding *finding = g_steal_pointer (&findings->pdata[i]);
    char *line = name_line (scene, finding);
    char *pair = finding->other != CS_NO_INDEX ? name_pair_of_lines (scene, finding) : g_strdup (line);
    CsFinding *first = g_hash_table_lookup (firsts, g_hash_table_contains (firsts, line) ? line : pair);

    g_hash_table_insert (firsts, line, first != NULL ? first : finding);
    g_hash_table_insert (firsts, pair, first != NULL ? first : finding);
    if (first == NULL) {
      findings->pdata[n_kept++] = finding;
      continue;
    }
    first->n_places += finding->n_places;
    if (!have_same_repair (first, finding, scene))
      withdraw_move (first);
    if (first->repeats == NULL)
      first->repeats = g_array_new (FALSE, FALSE, sizeof (CsFindingPair));
    g_array_append_vals (first->repeats, (CsFindingPair[]){ cs_finding_get_pair (finding) }, 1);
    g_array_append_vals (first->actors, finding->actors->data, finding->actors->len);
    g_array_append_vals (first->neighbours, finding->neighbours->data, finding->neighbours->len);
    cs_finding_involve (first, finding->part);
    if (finding->other != CS_NO_INDEX)
      cs_finding_involve (first, finding->other);
    cs_finding_free (finding);
  }
  g_ptr_array_set_size (findings, (int) n_kept);
  withdraw_partial_moves (findings, scene);
}
