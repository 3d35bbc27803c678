#include "importers/catalog/trial.h"

#include "collision/base/hash.h"
#include "importers/catalog/mates.h"
#include "importers/check/check.h"
#include "importers/io/text.h"
#include "importers/parts/connectors.h"

#include <glib/gi18n-lib.h>

/* A part is tried with at most this many standard parts, and as many distinct neighbours from models. */
#define MAX_NEIGHBOURS 200

/* So many of either are also pushed into it, by PUSH LDU along each of its axes. That counts as an overlap if
 * no move shorter than GROSS parts them. */
#define MAX_PUSHED 8
#define PUSH 6.0f
#define GROSS 4.0f

/* What the models have next to one part. */
typedef struct {
  GArray *legal; /* CsMate */
  GArray *overlapping;
  guint n_models;
  const CsScene *last_model;
} Neighbours;

struct CsNeighbourhood {
  CsBuildCache *cache;
  CsMates *mates;
  GHashTable *by_part;   /* From a folded name to its Neighbours */
  GHashTable *colliders; /* From the description of a neighbour's collider to the cooked one. It holds both */
  GHashTable *seen;      /* The hashes of the two parts and the placement of each neighbour */
};

static void
free_neighbours (gpointer data)
{
  Neighbours *neighbours = data;

  g_array_unref (neighbours->legal);
  g_array_unref (neighbours->overlapping);
  g_free (neighbours);
}

static const CsCollider *
cook (CsNeighbourhood *neighbourhood, CsColliderDesc *desc)
{
  CsCollider *collider = g_hash_table_lookup (neighbourhood->colliders, desc);

  if (collider == NULL && desc != NULL && (collider = cs_collider_desc_cook (desc)) != NULL)
    g_hash_table_insert (neighbourhood->colliders, cs_collider_desc_ref (desc), collider);
  return collider;
}

static void
add_neighbour (CsNeighbourhood *neighbourhood, const CsModelBuild *build, const CsActorPair *pair, int side)
{
  const CsActor *own = cs_scene_get_actor (build->scene, pair->actors[side]),
                *other = cs_scene_get_actor (build->scene, pair->actors[1 - side]);
  g_autofree char *name = cs_text_fold_string (own->name);
  Neighbours *neighbours = g_hash_table_lookup (neighbourhood->by_part, name);
  gboolean overlaps = pair->judged.conflict == CS_CONFLICT_OVERLAP;
  CsTransform inverse;
  CsMate mate;

  if (neighbours == NULL || (overlaps ? neighbours->overlapping : neighbours->legal)->len >= MAX_NEIGHBOURS ||
      (!overlaps && cs_contact_intersects (pair->contact, build->rules)) ||
      !cs_transform_invert (&own->transform, &inverse))
    return;
  mate = (CsMate){ NULL,
                   { cs_build_cache_get_type (neighbourhood->cache, other->mesh,
                                              cs_connector_set_get_all (other->connectors)),
                     cs_transform_compose (&inverse, &other->transform) },
                   cook (neighbourhood, other->collider) };
  if (mate.collider == NULL)
    return;
  neighbours->n_models += neighbours->last_model != build->scene;
  neighbours->last_model = build->scene;

  /* Pairs that lie alike share their contact. */
  if (g_hash_table_add (
        neighbourhood->seen,
        GSIZE_TO_POINTER (
          cs_hash_mix (cs_hash_mix (g_str_hash (name), GPOINTER_TO_SIZE (pair->contact)), (guint64) side))))
    g_array_append_val (overlaps ? neighbours->overlapping : neighbours->legal, mate);
}

static gboolean
has_any (GHashTable *parts, GHashTable *wanted)
{
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, parts); g_hash_table_iter_next (&iter, &name, NULL);) {
    if (g_hash_table_contains (wanted, name))
      return TRUE;
  }
  return FALSE;
}

static void
add_model (CsNeighbourhood *neighbourhood, CsImport import, const char *path)
{
  g_autoptr (CsScene) scene = cs_import_file (import, path, NULL);
  g_autoptr (CsModelBuild) build =
    scene != NULL ? cs_model_build_new (scene, neighbourhood->cache, NULL, import.work) : NULL;
  GHashTableIter iter;
  gpointer neighbours;

  for (guint i = 0; build != NULL && i < 2 * build->pairs->len; i++)
    add_neighbour (neighbourhood, build, cs_model_build_get_pair (build, i / 2), (int) (i % 2));
  for (g_hash_table_iter_init (&iter, neighbourhood->by_part);
       g_hash_table_iter_next (&iter, NULL, &neighbours);)
    ((Neighbours *) neighbours)->last_model = NULL;
}

CsNeighbourhood *
cs_neighbourhood_new (CsLibraryIndex *index, const CsUsage *usage, const char *const *names, CsWork work)
{
  const CsImport import = {
    .index = index, .detail = CS_DETAIL_FACES, .work = work, .fill = TRUE, .to_verify = TRUE
  };
  CsNeighbourhood *neighbourhood = g_new (CsNeighbourhood, 1);
  CsBuildCache *cache = cs_check_ref_cache ();

  *neighbourhood =
    (CsNeighbourhood){ cache, cs_mates_new (index, cache, work),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_neighbours),
                       g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cs_collider_desc_unref,
                                              (GDestroyNotify) cs_collider_unref),
                       g_hash_table_new (NULL, NULL) };
  for (; *names != NULL; names++) {
    Neighbours neighbours = { .legal = g_array_new (FALSE, FALSE, sizeof (CsMate)),
                              .overlapping = g_array_new (FALSE, FALSE, sizeof (CsMate)) };

    g_hash_table_insert (neighbourhood->by_part, cs_text_fold_string (*names),
                         g_memdup2 (&neighbours, sizeof neighbours));
  }
  for (guint i = 0; usage != NULL && i < usage->models->len && !cs_progress_is_cancelled (work.progress);
       i++) {
    if (has_any (g_ptr_array_index (usage->parts, i), neighbourhood->by_part))
      add_model (neighbourhood, import, g_ptr_array_index (usage->models, i));
  }
  return neighbourhood;
}

void
cs_neighbourhood_free (CsNeighbourhood *neighbourhood)
{
  g_hash_table_unref (neighbourhood->seen);
  g_hash_table_unref (neighbourhood->colliders);
  g_hash_table_unref (neighbourhood->by_part);
  cs_mates_free (neighbourhood->mates);
  cs_build_cache_unref (neighbourhood->cache);
  g_free (neighbourhood);
}

typedef struct {
  CsPlacedPair pair; /* The part at the origin, and room for a neighbour */
  CsCollider *colliders[2];
  CsColliderTrial result;
  const CsProgress *progress;
} Trier;

static void
count_clashes (const Trier *trier, const CsMate *mate, guint counts[2])
{
  for (int i = 0; i < 2; i++)
    counts[i] += cs_mate_clashes (mate, trier->colliders[i]) != FALSE;
}

static void
try_overlap (Trier *trier, const CsMate *mate)
{
  trier->pair.b = mate->placed;
  if (cs_contact_is_forgiven (cs_placed_pair_get_contact (&trier->pair)) ||
      cs_vec3_length (cs_placed_pair_get_parting (&trier->pair, cs_vec3_splat (0))) < GROSS)
    return;
  trier->result.n_overlaps++;
  count_clashes (trier, mate, trier->result.n_caught);
}

static void
try_legal (Trier *trier, const GArray *mates)
{
  guint stride = (mates->len + MAX_PUSHED - 1) / MAX_PUSHED;

  trier->result.n_legal += mates->len;
  for (guint i = 0; i < mates->len && !cs_progress_is_cancelled (trier->progress); i++) {
    count_clashes (trier, &g_array_index (mates, CsMate, i), trier->result.n_false_alarms);
    for (int way = 0; way < 6 && i % stride == 0; way++) {
      CsMate pushed = g_array_index (mates, CsMate, i);

      pushed.placed.transform.origin =
        cs_vec3_mul_add (pushed.placed.transform.origin, cs_vec3_unit (way / 2), way % 2 ? PUSH : -PUSH);
      try_overlap (trier, &pushed);
    }
  }
}

static GArray *
list_standard_mates (const CsMates *mates, const CsPartType *part, const CsProgress *progress)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (CsMate));

  for (guint i = 0; i < part->connectors.len && !cs_progress_is_cancelled (progress);
       i += 1 + part->connectors.len / MAX_NEIGHBOURS) {
    CsMate mate;

    if (cs_mates_join (mates, part, i, &mate) == CS_MATING_FITS && mate.collider != NULL)
      g_array_append_val (found, mate);
  }
  return found;
}

CsColliderTrial
cs_neighbourhood_try (const CsNeighbourhood *neighbourhood, const CsActor *part,
                      const CsColliderDesc *const colliders[2], const CsProgress *progress)
{
  g_autofree char *name = cs_text_fold_string (part->name);
  const Neighbours *neighbours = g_hash_table_lookup (neighbourhood->by_part, name);
  g_autoptr (CsConnectorSet) found =
    cs_connector_set_get_all (part->connectors).len == 0 ? cs_connectors_from_geometry (part->mesh) : NULL;
  const CsPartType *type = cs_build_cache_get_type (
    neighbourhood->cache, part->mesh, cs_connector_set_get_all (found != NULL ? found : part->connectors));
  g_autoptr (GArray) standard = list_standard_mates (neighbourhood->mates, type, progress);
  Trier trier = { .pair = { .cache = neighbourhood->cache, .a = { type, CS_TRANSFORM_IDENTITY } },
                  .progress = progress };

  for (int i = 0; i < 2; i++)
    trier.colliders[i] = colliders[i] != NULL ? cs_collider_desc_cook (colliders[i]) : NULL;
  try_legal (&trier, standard);
  if (neighbours != NULL) {
    try_legal (&trier, neighbours->legal);
    for (guint i = 0; i < neighbours->overlapping->len; i++)
      try_overlap (&trier, &g_array_index (neighbours->overlapping, CsMate, i));
    trier.result.n_models = neighbours->n_models;
  }
  for (int i = 0; i < 2; i++)
    g_clear_pointer (&trier.colliders[i], cs_collider_unref);
  return trier.result;
}

gboolean
cs_collider_trial_is_worse (const CsColliderTrial *trial)
{
  return trial->n_false_alarms[1] > trial->n_false_alarms[0] || trial->n_caught[1] < trial->n_caught[0];
}

static char *
describe_catches (const CsColliderTrial *trial)
{
  guint before = trial->n_caught[0], after = trial->n_caught[1];

  if (after > before)
    return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Catches %u more overlap", "Catches %u more overlaps", after - before),
      after - before);
  if (after < before)
    return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Misses %u more overlap", "Misses %u more overlaps", before - after),
      before - after);
  return g_strdup (_ ("Catches as many overlaps as before"));
}

char *
cs_collider_trial_describe (const CsColliderTrial *trial)
{
  const guint *alarms = trial->n_false_alarms;
  g_autofree char *catches = describe_catches (trial);
  GString *text;

  if (trial->n_legal + trial->n_overlaps == 0)
    return g_strdup (_ ("Not tried: no standard part fits it, and none of your models has it."));
  text = g_string_new (NULL);
  if (alarms[0] + alarms[1] == 0)
    g_string_printf (text, _ ("%s, and raises no false alarm."), catches);
  else
    g_string_printf (text, _ ("%s. False alarms: %u, and %u before."), catches, alarms[1], alarms[0]);
  g_string_append_printf (g_string_append_c (text, ' '), _ ("Caught: %u of %u. Legal places tried: %u."),
                          trial->n_caught[1], trial->n_overlaps, trial->n_legal);
  if (trial->n_models > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Some are from %u of your models."),
                            trial->n_models);
  return g_string_free (text, FALSE);
}
