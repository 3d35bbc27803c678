#include "collision/build/build.h"

#include "collision/base/paged-array.h"
#include "collision/build/broad-phase.h"

/* More than the rounding of any bounds that are in range, in LDU. */
#define QUERY_MARGIN 0.25f

/* The swelling of tilted boxes is allowed for up to this many pairs, which take about 300 MB. */
#define MAX_PAIRS 4000000u

typedef struct {
  CsPlacedPart part;
  CsAabb bounds;
  guint body;
  gboolean has_changed; /* Since the last update */
  GArray *neighbours;   /* CsNeighbour, as of that. It is shared with copies, and NULL if there are none */
} Slot;

struct CsBuild {
  CsBuildCache *cache;
  CsPagedArray slots;
  CsBroadPhase broad_phase;
  GArray *changed; /* The ids of the slots that have changed */
  guint n_parts;
  gsize n_pairs;
  gboolean is_pile;
};

static void
retain_slot (gpointer slot)
{
  if (((Slot *) slot)->neighbours != NULL)
    g_array_ref (((Slot *) slot)->neighbours);
}

static void
release_slot (gpointer slot)
{
  g_clear_pointer (&((Slot *) slot)->neighbours, g_array_unref);
}

CsBuild *
cs_build_new (CsBuildCache *cache)
{
  static const CsItemType slot_type = { sizeof (Slot), retain_slot, release_slot };
  CsBuild *build = g_new (CsBuild, 1);

  *build = (CsBuild){ cs_build_cache_ref (cache),
                      { .type = &slot_type },
                      cs_broad_phase_new (),
                      .changed = g_array_new (FALSE, FALSE, sizeof (guint)) };
  return build;
}

CsBuild *
cs_build_copy (const CsBuild *build)
{
  CsBuild *copy = g_memdup2 (build, sizeof *build);

  cs_build_cache_ref (copy->cache);
  copy->slots = cs_paged_array_copy (&build->slots);
  copy->broad_phase = cs_broad_phase_copy (&build->broad_phase);
  copy->changed = g_array_copy (build->changed);
  return copy;
}

void
cs_build_free (CsBuild *build)
{
  g_array_unref (build->changed);
  cs_broad_phase_clear (&build->broad_phase);
  cs_paged_array_clear (&build->slots);
  cs_build_cache_unref (build->cache);
  g_free (build);
}

static const Slot *
get_slot (const CsBuild *build, guint id)
{
  static const Slot vacant = { .bounds = { { INFINITY, INFINITY, INFINITY },
                                           { -INFINITY, -INFINITY, -INFINITY } } };

  return id < build->slots.len ? cs_paged_array_get (&build->slots, id) : &vacant;
}

static void
fill_slot (CsBuild *build, guint id, CsPlacedPart part, guint body)
{
  Slot *slot;

  while (build->slots.len <= id)
    cs_paged_array_append (&build->slots, get_slot (build, build->slots.len));
  slot = cs_paged_array_edit (&build->slots, id);
  if (!slot->has_changed)
    g_array_append_val (build->changed, id);
  build->n_parts += (part.type != NULL) - (slot->part.type != NULL);
  *slot =
    (Slot){ part, part.type != NULL ? cs_aabb_transform (part.type->bounds, &part.transform) : CS_AABB_EMPTY,
            body, TRUE, slot->neighbours };
}

void
cs_build_place (CsBuild *build, guint id, const CsPlacedPart *part, guint body)
{
  const Slot *slot = get_slot (build, id);

  if (slot->part.type != part->type || slot->body != body ||
      !cs_transform_equal (&slot->part.transform, &part->transform))
    fill_slot (build, id, *part, body);
}

void
cs_build_remove (CsBuild *build, guint id)
{
  if (get_slot (build, id)->part.type != NULL)
    fill_slot (build, id, (CsPlacedPart){ 0 }, 0);
}

static CsAabb
get_bounds (guint id, gconstpointer build)
{
  return get_slot (build, id)->bounds;
}

static CsNeighbours
list_neighbours (const Slot *slot)
{
  return slot->neighbours != NULL
           ? (CsNeighbours){ (const CsNeighbour *) slot->neighbours->data, slot->neighbours->len }
           : (CsNeighbours){ 0 };
}

typedef struct {
  guint ids[2]; /* The lower first */
  const CsPartContact *contact;
} NewPair;

typedef struct {
  const CsBuild *build;
  GArray *pairs; /* NewPair */
} Update;

/* A pair of two changed parts is that of the lower. */
static gboolean
is_pair_of (const CsBuild *build, guint changed, guint other)
{
  return other > changed || !get_slot (build, other)->has_changed;
}

static gsize
count_outdated_pairs (const CsBuild *build)
{
  gsize count = 0;

  for (guint i = 0; i < build->changed->len; i++) {
    guint id = g_array_index (build->changed, guint, i);
    CsNeighbours old = list_neighbours (get_slot (build, id));

    for (guint k = 0; k < old.len; k++)
      count += is_pair_of (build, id, old.items[k].id) != FALSE;
  }
  return count;
}

/* The last test is always made from the lower id, so that its rounding does not depend on which has changed.
 */
static void
add_pairs_of (const Update *update, guint id, GArray *near)
{
  const CsBuild *build = update->build;
  const Slot *slot = get_slot (build, id);
  float gap = cs_build_cache_get_rules (build->cache)->contact_gap;

  if (slot->part.type == NULL)
    return;
  cs_build_query (build, cs_aabb_grow (slot->bounds, gap + QUERY_MARGIN), near);
  for (guint i = 0; i < near->len; i++) {
    guint other = g_array_index (near, guint, i);
    NewPair pair = { { MIN (id, other), MAX (id, other) }, NULL };

    if (is_pair_of (build, id, other) && (slot->body == 0 || get_slot (build, other)->body != slot->body) &&
        cs_aabb_overlaps (cs_aabb_grow (get_bounds (pair.ids[0], build), gap),
                          get_bounds (pair.ids[1], build)))
      g_array_append_val (update->pairs, pair);
  }
}

static gboolean
are_close (const CsBuild *build, guint a, guint b)
{
  const CsPlacedPart *fixed = &get_slot (build, a)->part, *moving = &get_slot (build, b)->part;
  float gap = cs_build_cache_get_rules (build->cache)->contact_gap;
  CsPlasticPair pair;

  return fixed->type != NULL && moving->type != NULL && cs_pair_plastics (&pair, fixed, moving) &&
         cs_aabb_overlaps (cs_aabb_grow (fixed->type->bounds, gap),
                           cs_aabb_transform (moving->type->bounds, &pair.placement)) &&
         cs_aabb_overlaps (cs_aabb_grow (moving->type->bounds, gap),
                           cs_aabb_transform (fixed->type->bounds, &pair.inverse));
}

/* Of the pairs that the build would have after @update. It stops once that is past @limit. */
static gsize
count_close_pairs (const Update *update, gsize limit)
{
  const CsBuild *build = update->build;
  gsize count = 0;

  for (guint i = 0; i < update->pairs->len && count <= limit; i++) {
    const guint *ids = g_array_index (update->pairs, NewPair, i).ids;

    count += are_close (build, ids[0], ids[1]) != FALSE;
  }
  for (guint id = 0; id < build->slots.len && count <= limit; id++) {
    CsNeighbours kept = list_neighbours (get_slot (build, id));

    for (guint k = 0; k < kept.len && !get_slot (build, id)->has_changed; k++)
      count += kept.items[k].id > id && !get_slot (build, kept.items[k].id)->has_changed &&
               are_close (build, id, kept.items[k].id);
  }
  return count;
}

static void
find_contacts (guint begin, guint end, guint thread, gpointer user_data)
{
  const Update *update = user_data;

  for (guint i = begin; i < end; i++) {
    NewPair *found = &g_array_index (update->pairs, NewPair, i);
    CsPlacedPair pair = cs_build_get_pair (update->build, found->ids[0], found->ids[1]);

    found->contact = cs_placed_pair_get_contact (&pair);
  }
}

/* The new list of the neighbours of @id in @lists. It starts out with those that are not outdated. */
static GArray *
get_new_list (const CsBuild *build, GHashTable *lists, guint id)
{
  GArray *list = g_hash_table_lookup (lists, GUINT_TO_POINTER (id));
  const Slot *slot = get_slot (build, id);
  CsNeighbours old = list_neighbours (slot);

  if (list != NULL)
    return list;
  list = g_array_new (FALSE, FALSE, sizeof (CsNeighbour));
  g_hash_table_insert (lists, GUINT_TO_POINTER (id), list);
  for (guint i = 0; i < old.len && !slot->has_changed; i++) {
    if (!get_slot (build, old.items[i].id)->has_changed)
      g_array_append_val (list, old.items[i]);
  }
  return list;
}

static void
link_pairs (CsBuild *build, const GArray *pairs)
{
  g_autoptr (GHashTable) lists = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer id, list;

  for (guint i = 0; i < build->changed->len; i++) {
    CsNeighbours old = list_neighbours (get_slot (build, g_array_index (build->changed, guint, i)));

    get_new_list (build, lists, g_array_index (build->changed, guint, i));
    for (guint k = 0; k < old.len; k++)
      get_new_list (build, lists, old.items[k].id);
  }
  for (guint i = 0; i < 2 * pairs->len; i++) {
    const NewPair *pair = &g_array_index (pairs, NewPair, i / 2);

    g_array_append_vals (get_new_list (build, lists, pair->ids[i % 2]),
                         &(CsNeighbour){ pair->ids[1 - i % 2], pair->contact }, 1);
  }
  for (g_hash_table_iter_init (&iter, lists); g_hash_table_iter_next (&iter, &id, &list);) {
    Slot *slot = cs_paged_array_edit (&build->slots, GPOINTER_TO_UINT (id));

    /* A neighbour starts with its id. */
    g_array_sort (list, cs_compare_indices);
    release_slot (slot);
    slot->neighbours = list;
    slot->has_changed = FALSE;
  }
  g_array_set_size (build->changed, 0);
}

gboolean
cs_build_update (CsBuild *build, CsWork work)
{
  const CsRules *rules = cs_build_cache_get_rules (build->cache);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (NewPair));
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize limit = (gsize) rules->pairs_of_part * build->n_parts + rules->spare_pairs;
  gsize most = MIN (limit * rules->swelling, MAX (limit, MAX_PAIRS));
  gsize n_kept = build->n_pairs - count_outdated_pairs (build);
  Update update = { build, pairs };

  cs_broad_phase_add (&build->broad_phase, build->changed, get_bounds, build);
  for (guint i = 0; i < build->changed->len && n_kept + pairs->len <= most; i++) {
    if (cs_progress_is_cancelled (work.progress))
      return FALSE;
    add_pairs_of (&update, g_array_index (build->changed, guint, i), near);
  }

  /* The parts of a pile stay changed, for the next update to try again. */
  build->is_pile =
    n_kept + pairs->len > most || (n_kept + pairs->len > limit && count_close_pairs (&update, limit) > limit);
  if (build->is_pile)
    return TRUE;

  /* One pair of large parts may take a fifth of a second, so a few pairs are handed out singly. */
  if (!cs_parallel_for (work, pairs->len, CLAMP (pairs->len / 1024, 1, 16), find_contacts, &update))
    return FALSE;
  link_pairs (build, pairs);
  build->n_pairs = n_kept + pairs->len;
  return TRUE;
}

gboolean
cs_build_is_pile (const CsBuild *build)
{
  return build->is_pile;
}

guint
cs_build_count_pairs (const CsBuild *build)
{
  return build->is_pile ? 0 : (guint) build->n_pairs;
}

guint
cs_build_count_ids (const CsBuild *build)
{
  return build->slots.len;
}

const CsPlacedPart *
cs_build_get_part (const CsBuild *build, guint id)
{
  return &get_slot (build, id)->part;
}

CsAabb
cs_build_get_bounds (const CsBuild *build, guint id)
{
  return get_bounds (id, build);
}

CsPlacedPair
cs_build_get_pair (const CsBuild *build, guint a, guint b)
{
  return (CsPlacedPair){ build->cache, get_slot (build, a)->part, get_slot (build, b)->part };
}

CsNeighbours
cs_build_get_neighbours (const CsBuild *build, guint id)
{
  return build->is_pile ? (CsNeighbours){ 0 } : list_neighbours (get_slot (build, id));
}

void
cs_build_query (const CsBuild *build, CsAabb bounds, GArray *found)
{
  cs_broad_phase_query (&build->broad_phase, bounds, get_bounds, build, found);
}
