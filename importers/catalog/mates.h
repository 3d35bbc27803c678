/* Standard parts to join to the connectors of another: a plate for a stud, a pin for a pin hole, and so on.
 */
#pragma once

#include "collision/build/placed-pair.h"
#include "importers/formats.h"

/* A part as it lies to the one that is tried. */
typedef struct {
  const CsActor *actor; /* It belongs to whatever gave the mate */
  CsPlacedPart placed;
  const CsCollider *collider; /* Likewise. May be NULL */
} CsMate;

typedef enum {
  CS_MATING_NO_MATE,  /* The libraries have no standard part for this kind of connector */
  CS_MATING_COLLIDES, /* The plastic of the two overlaps, however the mate is turned */
  CS_MATING_FITS,
  CS_MATING_BLOCKED, /* It fits, but the colliders meet, so Studio would refuse it. Only a trial tells that */
  CS_N_MATINGS,
} CsMating;

/* It does not change, so any thread may use it. */
typedef struct CsMates CsMates;

/* Reads the standard parts that @index has. Those that lack a collider or connectors are given them. */
CsMates *cs_mates_new (CsLibraryIndex *index, CsBuildCache *cache, CsWork work);
void cs_mates_free (CsMates *mates);

/* Joins a standard part to the connector at @index of @part, and sets @mate unless there is none. */
CsMating cs_mates_join (const CsMates *mates, const CsPartType *part, guint index, CsMate *mate);

/* Whether @mate meets @collider, which is at the origin and may be NULL. */
gboolean cs_mate_clashes (const CsMate *mate, const CsCollider *collider);

/* A new array of the CsMating of each connector of @part, or NULL if cancelled. */
GArray *cs_try_connectors (CsLibraryIndex *index, const CsActor *part, CsWork work);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMates, cs_mates_free)
