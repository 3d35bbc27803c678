#include "importers/catalog/mates.h"

#include "collision/joints/join.h"
#include "collision/query/pair.h"
#include "importers/check/check.h"

/* The smallest that there are, so that they get in the way of nothing else. The first that fits is taken. */
static const char *const names[] = {
  "3024.dat",                /* Plate 1 x 1 */
  "3673.dat",                /* Pin */
  "4519.dat",                /* Axle 3 */
  "30374.dat",               /* Bar 4L */
  "18654.dat",               /* Beam 1 */
  "3700.dat",                /* Brick 1 x 2 with a pin hole */
  "32123a.dat",              /* Half a bush */
  "15712.dat",               /* Tile 1 x 1 with a clip */
  "85861.dat",               /* Round plate 1 x 1 with an open stud */
  "3937.dat",   "3938.dat",  /* The halves of a hinge brick */
  "4275b.dat",  "4276b.dat", /* Those of a finger hinge */
  "3614a.dat",  "14418.dat", /* A tow ball and its socket */
  "32474.dat",  "32174.dat", /* A Technic ball and its socket */
};

#define N_MATES G_N_ELEMENTS (names)

struct CsMates {
  CsBuildCache *cache;
  CsScene *scenes[N_MATES]; /* NULL for a part that is not there */
  CsMate mates[N_MATES];
};

CsMates *
cs_mates_new (CsLibraryIndex *index, CsBuildCache *cache, CsWork work)
{
  const CsImport import = { .index = index,
                            .detail = CS_DETAIL_FULL,
                            .work = work,
                            .fill = TRUE,
                            .fill_part = TRUE,
                            .fill_connectors = TRUE };
  CsMates *mates = g_new0 (CsMates, 1);

  mates->cache = cs_build_cache_ref (cache);
  for (guint i = 0; i < N_MATES; i++) {
    const CsActor *actor;

    mates->scenes[i] = cs_import_part (import, names[i], NULL);
    actor = mates->scenes[i] != NULL ? cs_scene_get_actor (mates->scenes[i], 0) : NULL;
    if (actor != NULL && actor->mesh->source->whole && actor->mesh->n_faces > 0)
      mates->mates[i] = (CsMate){ actor,
                                  { cs_build_cache_get_type (cache, actor->mesh,
                                                             cs_connector_set_get_all (actor->connectors)),
                                    CS_TRANSFORM_IDENTITY },
                                  actor->collider != NULL ? cs_collider_desc_cook (actor->collider) : NULL };
  }
  return mates;
}

void
cs_mates_free (CsMates *mates)
{
  for (guint i = 0; i < N_MATES; i++) {
    g_clear_pointer (&mates->scenes[i], cs_scene_unref);
    if (mates->mates[i].collider != NULL)
      cs_collider_unref ((CsCollider *) mates->mates[i].collider);
  }
  cs_build_cache_unref (mates->cache);
  g_free (mates);
}

/* A stud also goes into a pin hole, and a bar into a pin. Those are not what the connector is for. */
static gboolean
is_proper (const CsConnector *own, const CsConnector *theirs)
{
  return !(theirs->flags & CS_CONNECTOR_AT_PIN_HOLE) &&
         (cs_connector_is_node (own) == cs_connector_is_node (theirs)) &&
         (own->kind != CS_CONNECTOR_PIN_HOLE || theirs->kind == CS_CONNECTOR_PIN) &&
         (own->kind != CS_CONNECTOR_AXLE || theirs->kind == CS_CONNECTOR_AXLE_HOLE);
}

CsMating
cs_mates_join (const CsMates *mates, const CsPartType *part, guint index, CsMate *mate)
{
  const CsConnector *own = &part->connectors.items[index];
  CsMating mating = CS_MATING_NO_MATE;

  for (const CsMate *next = mates->mates; next < mates->mates + N_MATES; next++) {
    g_autoptr (GArray) joins =
      next->actor != NULL ? cs_list_joins ((CsConnectors){ own, 1 }, next->placed.type->connectors) : NULL;

    for (guint i = 0; joins != NULL && i < joins->len; i++) {
      const CsJoin *join = &g_array_index (joins, CsJoin, i);
      CsPlacedPair pair = { mates->cache,
                            { part, CS_TRANSFORM_IDENTITY },
                            { next->placed.type, join->placement } };
      gboolean fits;

      if (!is_proper (own, &next->placed.type->connectors.items[join->moving]))
        continue;
      fits = cs_contact_is_forgiven (cs_placed_pair_get_contact (&pair));
      if (fits || mating == CS_MATING_NO_MATE)
        *mate = (CsMate){ next->actor, pair.b, next->collider };
      if (fits)
        return CS_MATING_FITS;
      mating = CS_MATING_COLLIDES;
    }
  }
  return mating;
}

gboolean
cs_mate_clashes (const CsMate *mate, const CsCollider *collider)
{
  return collider != NULL && mate->collider != NULL &&
         cs_pair_overlap (&(CsPlacedCollider){ collider, CS_TRANSFORM_IDENTITY },
                          &(CsPlacedCollider){ mate->collider, mate->placed.transform }, &(CsOverlap){ 0 });
}

GArray *
cs_try_connectors (CsLibraryIndex *index, const CsActor *part, CsWork work)
{
  g_autoptr (CsBuildCache) cache = cs_check_ref_cache ();
  g_autoptr (CsMates) mates = cs_mates_new (index, cache, work);
  g_autoptr (CsCollider) collider = part->collider != NULL ? cs_collider_desc_cook (part->collider) : NULL;
  g_autoptr (GArray) matings = g_array_new (FALSE, FALSE, sizeof (CsMating));
  const CsPartType *type =
    cs_build_cache_get_type (cache, part->mesh, cs_connector_set_get_all (part->connectors));

  cs_progress_start (work.progress, type->connectors.len);
  for (guint i = 0; i < type->connectors.len; i++) {
    CsMate mate;
    CsMating mating = cs_mates_join (mates, type, i, &mate);

    if (cs_progress_is_cancelled (work.progress))
      return NULL;
    if (mating == CS_MATING_FITS && cs_mate_clashes (&mate, collider))
      mating = CS_MATING_BLOCKED;
    g_array_append_val (matings, mating);
    cs_progress_advance (work.progress, 1);
  }
  return g_steal_pointer (&matings);
}
