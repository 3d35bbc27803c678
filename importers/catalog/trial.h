/* Tries two colliders of a part by what they do between it and its neighbours: a standard part on each
 * connector, and those that it has in the user's models. */
#pragma once

#include "importers/catalog/usage.h"

/* The arrays have the old collider first. */
typedef struct {
  guint n_legal;           /* Places in which a neighbour can really be */
  guint n_false_alarms[2]; /* Those in which the colliders meet all the same */
  guint n_overlaps;        /* Places in which one is pushed well into the plastic */
  guint n_caught[2];
  guint n_models; /* That had a neighbour for it */
} CsColliderTrial;

/* It does not change, so any thread may use it. */
typedef struct CsNeighbourhood CsNeighbourhood;

/* The neighbours of the parts that have the NULL-terminated @names. @usage may be NULL. */
CsNeighbourhood *cs_neighbourhood_new (CsLibraryIndex *index, const CsUsage *usage, const char *const *names,
                                       CsWork work);
void cs_neighbourhood_free (CsNeighbourhood *neighbourhood);

/* Either of @colliders may be NULL. */
CsColliderTrial cs_neighbourhood_try (const CsNeighbourhood *neighbourhood, const CsActor *part,
                                      const CsColliderDesc *const colliders[2], const CsProgress *progress);

/* Whether the new collider raises more false alarms, or catches fewer overlaps. */
gboolean cs_collider_trial_is_worse (const CsColliderTrial *trial);

/* Translated sentences on what the new collider gains and loses. */
char *cs_collider_trial_describe (const CsColliderTrial *trial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNeighbourhood, cs_neighbourhood_free)
