#include "collision/workbench/workbench.h"

#include "collision/build/broad-phase.h"
#include "collision/plastic/crossing.h"

typedef struct {
  CsBenchPart part; /* It starts with the id */
  CsAabb reach;
  guint slot;
} Entry;

typedef struct {
  const CsBenchPart *part;
  const CsPartContact *contact; /* With the one that is tried */
} Neighbour;

struct CsWorkbench {
  GHashTable *entries; /* A set of Entry, by their ids */
  GPtrArray *slots;    /* Each entry under its number in the broad phase, or NULL */
  GArray *vacant;      /* The numbers that are free again */
  CsBroadPhase broad_phase;

  const CsGroup *groups;
  GArray *fits;
  CsRounding rounding;

  /* Of the last trial. */
  GArray *near; /* Numbers of slots */
  GArray *neighbours;
  CsFit fit;
};

CsWorkbench *
cs_workbench_new (const CsScene *model)
{
  CsWorkbench *bench = g_new (CsWorkbench, 1);

  *bench = (CsWorkbench){
    .entries = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    .slots = g_ptr_array_new (),
    .vacant = g_array_new (FALSE, FALSE, sizeof (guint)),
    .broad_phase = cs_broad_phase_new (),
    .groups = model != NULL ? model->groups : NULL,
    .fits = g_array_new (FALSE, FALSE, sizeof (CsDesignedFit)),
    .rounding = model != NULL ? model->rounding : CS_ROUNDING_COARSEST,
    .near = g_array_new (FALSE, FALSE, sizeof (guint)),
    .neighbours = g_array_new (FALSE, FALSE, sizeof (Neighbour)),
    .fit = { g_array_new (FALSE, FALSE, sizeof (gint64)), g_array_new (FALSE, FALSE, sizeof (gint64)) },
  };
  return bench;
}

void
cs_workbench_free (CsWorkbench *bench)
{
  g_hash_table_unref (bench->entries);
  g_ptr_array_unref (bench->slots);
  g_array_unref (bench->vacant);
  cs_broad_phase_clear (&bench->broad_phase);
  g_array_unref (bench->fits);
  g_array_unref (bench->near);
  g_array_unref (bench->neighbours);
  g_array_unref (bench->fit.collides);
  g_array_unref (bench->fit.joins);
  g_free (bench);
}

void
cs_workbench_learn_fits (CsWorkbench *bench, const GArray *fits)
{
  if (fits->len > 0)
    g_array_sort (g_array_append_vals (bench->fits, fits->data, fits->len), cs_compare_designed_fits);
}

void
cs_workbench_learn_rounding (CsWorkbench *bench, const CsTransform *transform)
{
  bench->rounding = cs_rounding_refine (bench->rounding, transform);
}

/* Two parts can be joined or in conflict only if their reaches overlap. That leaves out the many neighbours
 * that merely stand side by side. Magnets hold by touching. */
static CsAabb
measure_reach (const CsBenchPart *part)
{
  const CsPartType *type = part->placed.type;
  const CsRules *rules = &cs_default_rules;
  float margin = part->actor->material == CS_MATERIAL_MAGNET ? rules->contact_gap : -CS_TOUCH_DEPTH / 2;

  if (type == NULL)
    return CS_AABB_EMPTY;
  return cs_aabb_union (
    cs_aabb_grow (cs_aabb_transform (type->bounds, &part->placed.transform), margin),
    cs_aabb_grow (cs_aabb_transform (type->connector_bounds, &part->placed.transform), rules->nudge / 2));
}

static CsAabb
get_reach (guint slot, gconstpointer bench)
{
  const Entry *entry = g_ptr_array_index (((const CsWorkbench *) bench)->slots, slot);

  return entry != NULL ? entry->reach : CS_AABB_EMPTY;
}

static Entry *
add_entry (CsWorkbench *bench, gint64 id)
{
  Entry *entry = g_new (Entry, 1);

  entry->part.id = id;
  g_hash_table_add (bench->entries, entry);
  if (bench->vacant->len > 0) {
    entry->slot = g_array_index (bench->vacant, guint, bench->vacant->len - 1);
    g_array_set_size (bench->vacant, bench->vacant->len - 1);
    g_ptr_array_index (bench->slots, entry->slot) = entry;
  } else {
    entry->slot = bench->slots->len;
    g_ptr_array_add (bench->slots, entry);
  }
  return entry;
}

void
cs_workbench_put (CsWorkbench *bench, const CsBenchPart *part)
{
  Entry *entry = g_hash_table_lookup (bench->entries, &part->id);

  if (entry == NULL)
    entry = add_entry (bench, part->id);
  entry->part = *part;
  entry->reach = measure_reach (part);
  cs_broad_phase_add_one (&bench->broad_phase, entry->slot, get_reach, bench);
}

void
cs_workbench_remove (CsWorkbench *bench, gint64 id)
{
  const Entry *entry = g_hash_table_lookup (bench->entries, &id);

  g_ptr_array_index (bench->slots, entry->slot) = NULL;
  g_array_append_val (bench->vacant, entry->slot);
  g_hash_table_remove (bench->entries, &id);
}

const CsBenchPart *
cs_workbench_get (const CsWorkbench *bench, gint64 id)
{
  return g_hash_table_lookup (bench->entries, &id);
}

guint
cs_workbench_count (const CsWorkbench *bench)
{
  return g_hash_table_size (bench->entries);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(const CsBenchPart *const *) a)->id, second = (*(const CsBenchPart *const *) b)->id;

  return (first > second) - (first < second);
}

GPtrArray *
cs_workbench_list (const CsWorkbench *bench)
{
  GPtrArray *parts = g_ptr_array_sized_new (cs_workbench_count (bench));

  for (guint i = 0; i < bench->slots->len; i++) {
    if (g_ptr_array_index (bench->slots, i) != NULL)
      g_ptr_array_add (parts, g_ptr_array_index (bench->slots, i));
  }
  g_ptr_array_sort (parts, compare_ids);
  return parts;
}

/* By ascending id. */
static void
find_neighbours (CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *part)
{
  cs_broad_phase_query (&bench->broad_phase, measure_reach (part), get_reach, bench, bench->near);
  g_array_set_size (bench->neighbours, bench->near->len);
  for (guint i = 0; i < bench->near->len; i++) {
    const CsBenchPart *other = g_ptr_array_index (bench->slots, g_array_index (bench->near, guint, i));

    g_array_index (bench->neighbours, Neighbour, i) =
      (Neighbour){ other,
                   cs_placed_pair_get_contact (&(CsPlacedPair){ cache, other->placed, part->placed }) };
  }

  /* A neighbour starts with its part. */
  g_array_sort (bench->neighbours, compare_ids);
}

static CsPairCase
get_case (const CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *other, const CsBenchPart *part)
{
  return (CsPairCase){ { cache, other->placed, part->placed },
                       { other->actor, part->actor },
                       bench->groups,
                       bench->fits,
                       bench->rounding };
}

/* Whether studs join @other to a part that they would join the tried one to. */
static gboolean
shares_a_base (const CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *other)
{
  for (guint i = 0; i < bench->neighbours->len; i++) {
    const Neighbour *base = &g_array_index (bench->neighbours, Neighbour, i);

    if (base->part != other && cs_contact_has_stud_joint (base->contact) &&
        cs_contact_has_stud_joint (
          cs_placed_pair_get_contact (&(CsPlacedPair){ cache, base->part->placed, other->placed })))
      return TRUE;
  }
  return FALSE;
}

static gboolean
collides (const CsWorkbench *bench, CsBuildCache *cache, const Neighbour *other, const CsBenchPart *part)
{
  const CsRules *rules = cs_build_cache_get_rules (cache);
  CsPairCase pair;
  CsJudgement judged;

  if (other->contact->is_duplicate && part->actor->is_part)
    return TRUE;
  if (!cs_contact_needs_judging (other->contact, rules))
    return FALSE;
  pair = get_case (bench, cache, other->part, part);
  if (other->contact->offset > rules->tight)
    pair.rounding = cs_rounding_refine (pair.rounding, &part->placed.transform);
  judged = cs_judge_pair (&pair, other->contact);
  return judged.conflict != CS_CONFLICT_NONE ||
         (judged.excuse == CS_EXCUSE_POSE && shares_a_base (bench, cache, other->part));
}

static void
add_interlocks (CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *part)
{
  for (guint i = 0; i < bench->neighbours->len; i++) {
    const Neighbour *other = &g_array_index (bench->neighbours, Neighbour, i);
    CsPairCase pair = get_case (bench, cache, other->part, part);

    if (cs_judge_interlock (&pair, cs_placed_pair_get_touch (&pair.parts, other->contact)))
      g_array_append_val (bench->fit.joins, other->part->id);
  }
}

CsFit
cs_workbench_try (CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *part)
{
  g_array_set_size (bench->fit.collides, 0);
  g_array_set_size (bench->fit.joins, 0);
  if (part->placed.type == NULL)
    return bench->fit;
  find_neighbours (bench, cache, part);
  for (guint i = 0; i < bench->neighbours->len; i++) {
    const Neighbour *other = &g_array_index (bench->neighbours, Neighbour, i);

    if (other->contact->n_joints > 0)
      g_array_append_val (bench->fit.joins, other->part->id);
    if (collides (bench, cache, other, part))
      g_array_append_val (bench->fit.collides, other->part->id);
  }
  if (bench->fit.joins->len + bench->fit.collides->len == 0)
    add_interlocks (bench, cache, part);
  return bench->fit;
}
