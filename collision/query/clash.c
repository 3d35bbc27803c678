#include "collision/query/clash.h"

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
may_clash (CsClashFilter a, CsClashFilter b)
{
  return !a.exempt && !b.exempt && (a.group == 0 || a.group != b.group) && cs_clash_filter_layers_meet (a, b);
}

/* Returns whether the search goes on. */
static gboolean
test_pair (Search *search, guint a, guint b)
{
  CsClash clash = { .items = { MIN (a, b), MAX (a, b) } };
  const CsPlacement *first = &cs_world_get_item (search->world, clash.items[0])->placement;
  const CsPlacement *second = &cs_world_get_item (search->world, clash.items[1])->placement;

  if (!may_clash (first->filter, second->filter))
    return TRUE;

  search->n_tested++;
  if (cs_pair_overlap (&(CsPlacedCollider){ first->collider, first->transform },
                       &(CsPlacedCollider){ second->collider, second->transform }, &clash.deepest) &&
      clash.deepest.depth >= search->tolerance) {
    g_array_append_val (search->pairs, clash);
    g_atomic_int_inc (search->n_found);
  }
  return g_atomic_int_get (search->n_found) <= (int) CS_MAX_CLASHES &&
         !cs_progress_is_cancelled (search->progress);
}

/* The main tree has moved items where they used to be, so their pairs are sought separately. */
static gboolean
test_unmoved_pair (guint a, guint b, gpointer user_data)
{
  Search *search = user_data;

  if (search->world->moved->len > 0 &&
      (cs_world_get_item (search->world, a)->moved || cs_world_get_item (search->world, b)->moved))
    return TRUE;
  return test_pair (search, a, b);
}

static void
search_nodes (guint begin, guint end, guint thread, gpointer user_data)
{
  Search *searches = user_data;

  /* A copy on the stack, since neighbours in the array share cache lines. */
  Search search = searches[thread];

  if (search.pairs == NULL)
    search.pairs = g_array_new (FALSE, FALSE, sizeof (CsClash));
  for (guint node = begin;
       node < end && cs_tree_query_pairs (&search.world->main_tree->tree, node, test_unmoved_pair, &search);)
    node++;
  searches[thread] = search;
}

typedef struct {
  Search *search;
  guint item;
  GHashTable *done; /* The items whose pairs have been tested, this one included */
} Neighbourhood;

static gboolean
test_neighbour (guint neighbour, gpointer user_data)
{
  const Neighbourhood *around = user_data;

  return g_hash_table_contains (around->done, GUINT_TO_POINTER (neighbour)) ||
         test_pair (around->search, around->item, neighbour);
}

/* Tests each pair that has one of @items in it, once. */
static void
search_around (Search *search, const GArray *items)
{
  g_autoptr (GHashTable) done = items->len > 0 ? g_hash_table_new (NULL, NULL) : NULL;

  for (guint i = 0; i < items->len; i++) {
    Neighbourhood around = { search, g_array_index (items, guint, i), done };
    const CsWorldItem *item = cs_world_get_item (search->world, around.item);

    g_hash_table_add (done, GUINT_TO_POINTER (around.item));
    if (item->placement.collider != NULL &&
        !cs_world_query (search->world, item->bounds, test_neighbour, &around))
      return;
  }
}

int
cs_clash_compare_items (const CsClash *a, const CsClash *b)
{
  int i = a->items[0] == b->items[0];

  return (a->items[i] > b->items[i]) - (a->items[i] < b->items[i]);
}

/* Takes over the pairs of @searches. */
static CsClashes *
collect (const Search *searches, guint n_searches)
{
  CsClashes *clashes = g_new0 (CsClashes, 1);

  clashes->pairs = g_array_new (FALSE, FALSE, sizeof (CsClash));
  clashes->overflowed = *searches[0].n_found > (int) CS_MAX_CLASHES;
  for (guint i = 0; i < n_searches; i++) {
    g_autoptr (GArray) pairs = searches[i].pairs;

    if (pairs != NULL && !clashes->overflowed)
      g_array_append_vals (clashes->pairs, pairs->data, pairs->len);
    clashes->n_tested += searches[i].n_tested;
  }
  g_array_sort (clashes->pairs, (GCompareFunc) cs_clash_compare_items);
  return clashes;
}

CsClashes *
cs_clashes_find (const CsWorld *world, float tolerance, CsWork work)
{
  g_autoptr (CsClashes) clashes = NULL;
  Search searches[CS_MAX_THREADS];
  int n_found = 0;
  gboolean finished;

  for (guint i = 0; i < CS_MAX_THREADS; i++)
    searches[i] = (Search){ world, work.progress, tolerance, &n_found, NULL, 0 };
  searches[0].pairs = g_array_new (FALSE, FALSE, sizeof (CsClash));
  search_around (&searches[0], world->moved);
  finished = cs_parallel_for (work, world->main_tree->tree.n_nodes, GRAIN, search_nodes, searches);
  clashes = collect (searches, CS_MAX_THREADS);
  return finished ? g_steal_pointer (&clashes) : NULL;
}

CsClashes *
cs_clashes_find_around (const CsWorld *world, const GArray *items, float tolerance)
{
  int n_found = 0;
  Search search = { world, NULL, tolerance, &n_found, g_array_new (FALSE, FALSE, sizeof (CsClash)), 0 };

  search_around (&search, items);
  return collect (&search, 1);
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
  CsPlacedCollider first = cs_world_get_placed (world, clash->items[0]);
  CsPlacedCollider second = cs_world_get_placed (world, clash->items[1]);

  return cs_pair_describe (&first, &second, clash->deepest);
}
