#include "collision/query/clash.h"

#include "collision/math/decimal.h"

#include <glib/gi18n-lib.h>

/* Nodes to a batch. A set of a few thousand parts is done before a second thread would have started. */
#define GRAIN 1024

/* One thread's share. */
typedef struct {
  const CsWorld *world;
  const CsProgress *progress;
  float tolerance;
  int *n_found; /* By all threads */
  GArray *pairs;
  gsize n_tested;
} Search;

static gboolean
may_clash (const CsPlacement *a, const CsPlacement *b)
{
  return a != b && !a->collider->desc->trigger && !b->collider->desc->trigger && !a->exemption.always &&
         !b->exemption.always && (a->exemption.group == 0 || a->exemption.group != b->exemption.group);
}

static gboolean
test_pair (guint a, guint b, gpointer user_data)
{
  Search *search = user_data;
  CsClash clash = { .actors = { MIN (a, b), MAX (a, b) } };
  CsPlacedCollider first = cs_world_get_placed (search->world, clash.actors[0]);
  CsPlacedCollider second = cs_world_get_placed (search->world, clash.actors[1]);

  if (!may_clash (&search->world->placements[a], &search->world->placements[b]))
    return TRUE;
  search->n_tested++;
  if (cs_pair_overlap (&first, &second, &clash.deepest) &&
      clash.deepest.depth >= MAX (search->tolerance, search->world->slop)) {
    g_array_append_val (search->pairs, clash);
    g_atomic_int_inc (search->n_found);
  }
  return g_atomic_int_get (search->n_found) <= (int) CS_MAX_CLASHES &&
         !cs_progress_is_cancelled (search->progress);
}

static void
search_nodes (guint begin, guint end, guint thread, gpointer user_data)
{
  Search *searches = user_data;

  /* A copy on the stack, since neighbours in the array share cache lines. */
  Search search = searches[thread];

  if (search.pairs == NULL)
    search.pairs = g_array_new (FALSE, FALSE, sizeof (CsClash));
  for (guint node = begin; node < end && cs_tree_query_pairs (&search.world->tree, node, test_pair, &search);)
    node++;
  searches[thread] = search;
}

static int
compare_clashes (gconstpointer a, gconstpointer b)
{
  const guint *first = ((const CsClash *) a)->actors, *second = ((const CsClash *) b)->actors;
  int i = first[0] == second[0];

  return (first[i] > second[i]) - (first[i] < second[i]);
}

CsClashes *
cs_clashes_find (const CsWorld *world, float tolerance, CsWork work)
{
  g_autoptr (CsClashes) clashes = g_new0 (CsClashes, 1);
  Search searches[CS_MAX_THREADS];
  int n_found = 0;
  gboolean finished;

  for (guint i = 0; i < CS_MAX_THREADS; i++)
    searches[i] = (Search){ world, work.progress, tolerance, &n_found, NULL, 0 };
  finished = cs_parallel_for (work, world->tree.n_nodes, GRAIN, search_nodes, searches);

  clashes->pairs = g_array_new (FALSE, FALSE, sizeof (CsClash));
  clashes->tolerance = tolerance;
  clashes->overflowed = n_found > (int) CS_MAX_CLASHES;
  for (guint i = 0; i < CS_MAX_THREADS; i++) {
    g_autoptr (GArray) pairs = searches[i].pairs;

    if (pairs != NULL && !clashes->overflowed)
      g_array_append_vals (clashes->pairs, pairs->data, pairs->len);
    clashes->n_tested += searches[i].n_tested;
  }
  g_array_sort (clashes->pairs, compare_clashes);
  return finished ? g_steal_pointer (&clashes) : NULL;
}

typedef struct {
  Search search;
  guint actor;
} Update;

static gboolean
test_neighbour (guint neighbour, gpointer user_data)
{
  Update *update = user_data;

  return test_pair (update->actor, neighbour, &update->search);
}

void
cs_clashes_update (CsClashes *clashes, const CsWorld *world, guint actor)
{
  int n_found = 0;
  Update update = { { world, NULL, clashes->tolerance, &n_found, clashes->pairs, 0 }, actor };
  guint n_kept = 0;

  for (guint i = 0; i < clashes->pairs->len; i++) {
    CsClash clash = g_array_index (clashes->pairs, CsClash, i);

    if (clash.actors[0] != actor && clash.actors[1] != actor)
      g_array_index (clashes->pairs, CsClash, n_kept++) = clash;
  }
  g_array_set_size (clashes->pairs, n_kept);

  if (world->placements[actor].collider != NULL)
    cs_tree_query (&world->tree, world->bounds[actor], test_neighbour, &update);
  clashes->n_tested = update.search.n_tested;
  if (n_found > 0)
    g_array_sort (clashes->pairs, compare_clashes);
}

void
cs_clashes_free (CsClashes *clashes)
{
  g_array_unref (clashes->pairs);
  g_free (clashes);
}

CsContact
cs_clash_contact (const CsClash *clash, const CsWorld *world)
{
  CsPlacedCollider first = cs_world_get_placed (world, clash->actors[0]);
  CsPlacedCollider second = cs_world_get_placed (world, clash->actors[1]);

  return cs_pair_describe (&first, &second, clash->deepest);
}

/* The diagnostic's own file goes without saying. */
static char *
describe_actor (const CsActor *actor, const char *file)
{
  g_autofree char *name = actor->file != NULL ? g_filename_display_basename (actor->file) : NULL;
  g_autofree char *origin = cs_collider_desc_describe_origin (actor->collider);
  g_autofree char *place = NULL;

  if (actor->line == 0)
    return g_strdup (actor->name);
  place = g_strcmp0 (actor->file, file) == 0 ? g_strdup_printf (_ ("line %u"), actor->line)
                                             : g_strdup_printf (_ ("%s, line %u"), name, actor->line);
  return origin != NULL ? g_strdup_printf ("%s (%s, %s)", actor->name, place, origin)
                        : g_strdup_printf ("%s (%s)", actor->name, place);
}

void
cs_clash_report (const CsClash *clash, const CsScene *scene, const CsWorld *world, CsDiagnostics *diagnostics)
{
  const CsActor *actor = &scene->actors[clash->actors[0]];
  g_autofree char *first = describe_actor (actor, actor->file);
  g_autofree char *second = describe_actor (&scene->actors[clash->actors[1]], actor->file);
  CsDecimal depth = cs_decimal (clash->deepest.depth, 3);
  CsDiagnostic *diagnostic =
    g_str_equal (depth.text, "0")
      ? cs_diagnostics_add (diagnostics, CS_CODE_CLASH, actor->file, actor->line,
                            _ ("%s and %s touch: a depth of 0 %s"), first, second, scene->units.name)
      : cs_diagnostics_add (diagnostics, CS_CODE_CLASH, actor->file, actor->line,
                            _ ("%s and %s overlap by %s %s"), first, second, depth.text, scene->units.name);

  diagnostic->actor_name = g_strdup (actor->name);
  diagnostic->actor = clash->actors[0];
  diagnostic->other_actor = clash->actors[1];
  diagnostic->shape =
    world->placements[clash->actors[0]].collider->primitives[clash->deepest.primitives[0]].shape;
}

gboolean
cs_actor_is_unchecked (const CsScene *scene, const CsWorld *world, guint actor)
{
  return scene->actors[actor].is_part && world->placements[actor].collider == NULL;
}

guint
cs_count_unchecked (const CsScene *scene, const CsWorld *world)
{
  guint count = 0;

  for (guint i = 0; i < scene->n_actors; i++)
    count += cs_actor_is_unchecked (scene, world, i) != FALSE;
  return count;
}
