/* Finds the move that puts misplaced parts right, and tries it in the build. */
#pragma once

#include "collision/verify/finding.h"

/* The searches of one check. Those of the check before an edit hold, unless something has changed near them.
 */
typedef struct {
  const CsModelBuild *build;
  const gboolean *is_left_out; /* For each actor */
  const guint *assemblies;     /* For each actor, the number of its assembly */
  guint64 left_out_hash;
  float floor;         /* The Y of the model's lowest point */
  GHashTable *earlier; /* May be NULL */
  CsTree changes;

  GMutex lock;
  GHashTable *results; /* To be referenced for the next check */
} CsReseater;

/* @earlier and its @results may be NULL. They must outlive @reseater, as must the other arguments. */
void cs_reseater_init (CsReseater *reseater, const CsModelBuild *build, const gboolean *is_left_out,
                       const guint *assemblies, const CsModelBuild *earlier, GHashTable *results);
void cs_reseater_clear (CsReseater *reseater);

/* Looks for the shortest move within @reach after which the movers of @finding are joined to the rest of the
 * model, and in nothing's way. If there is one, it sets the finding's seating, and offers that as its repair
 * unless it would leave other parts behind. It appends to @joined, an array of guint that may be NULL, the
 * actors that they would be joined to. Several threads may call it at once. */
gboolean cs_reseat (CsReseater *reseater, CsFinding *finding, CsReach reach, GArray *joined);
