/* A workbench is placed parts, against which another can be tried. Unlike a CsBuild it keeps no contacts of
 * its own, so putting a part down costs next to nothing, and a trial what the part's neighbours cost. It
 * judges two parts as a verdict does. One thread at a time may use it. */
#pragma once

#include "collision/verify/judge.h"

/* It borrows the actor and the type. */
typedef struct {
  gint64 id; /* The caller chooses it. Of two parts, the one with the lower comes first in a model */
  const CsActor *actor; /* What it is, and which submodel has it. Its transform and its colour are not read */
  CsPlacedPart placed;  /* Its type is NULL if it has no shape */
  guint32 color;
} CsBenchPart;

typedef struct CsWorkbench CsWorkbench;

/* It starts out empty. @model is NULL, or has the submodels that actors are in, and must outlive it. */
CsWorkbench *cs_workbench_new (const CsScene *model);
void cs_workbench_free (CsWorkbench *bench);

/* Takes note of @fits, an array of CsDesignedFit. */
void cs_workbench_learn_fits (CsWorkbench *bench, const GArray *fits);

/* Takes note of the numbers in a new line of the model. See CsRounding. */
void cs_workbench_learn_rounding (CsWorkbench *bench, const CsTransform *transform);

/* Adds a copy of @part, or puts that in the place of the one with its id. Its bounds must be finite. */
void cs_workbench_put (CsWorkbench *bench, const CsBenchPart *part);

/* There must be such a part. */
void cs_workbench_remove (CsWorkbench *bench, gint64 id);

/* NULL if there is none. It is valid until the next change, and so are those of the list. */
const CsBenchPart *cs_workbench_get (const CsWorkbench *bench, gint64 id);
guint cs_workbench_count (const CsWorkbench *bench);

/* A new array of pointers to all parts, by ascending id. */
GPtrArray *cs_workbench_list (const CsWorkbench *bench);

/* Arrays of ids, as ascending gint64. */
typedef struct {
  GArray *collides; /* Those that it would be in conflict with, or a copy of */
  GArray
    *joins; /* Those that connectors would join it to. If it met neither kind, those that would grasp it */
} CsFit;

/* What @part would meet, as the last part of the model. The result is valid until the next call. @cache
 * remembers the contacts, and need not be the one that has the types. */
CsFit cs_workbench_try (CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWorkbench, cs_workbench_free)
