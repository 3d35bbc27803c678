/* A world's clashes in the form that showing them takes. Any tolerance can be applied without a new search.
 */
#pragma once

#include "collision/query/clash.h"

typedef struct {
  CsClashes *clashes;        /* At a tolerance of 0 */
  CsDiagnostics diagnostics; /* One for each, the deepest first */
  float *depths;             /* Of those */
  float *actor_depths;       /* Each actor's deepest overlap; negative if it has none */
  GHashTable *shape_depths;  /* For such actors, likewise an array for their shapes */
} CsClashReport;

/* Takes over @clashes. */
CsClashReport *cs_clash_report_new (CsClashes *clashes, const CsScene *scene, const CsWorld *world,
                                    const CsProgress *progress);
void cs_clash_report_free (CsClashReport *marks);

/* After cs_world_move(). */
void cs_clash_report_update (CsClashReport *marks, const CsScene *scene, const CsWorld *world, guint actor);

/* How many of the diagnostics reach @tolerance. */
guint cs_clash_report_count (const CsClashReport *marks, float tolerance);

/* The deepest overlap of one shape; negative if it has none. */
float cs_clash_report_get_depth (const CsClashReport *marks, guint actor, guint shape);
