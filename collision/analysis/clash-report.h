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
} CsClashMarks;

/* Takes over @clashes. */
CsClashMarks *cs_clash_marks_new (CsClashes *clashes, const CsScene *scene, const CsWorld *world,
                                  const CsProgress *progress);
void cs_clash_marks_free (CsClashMarks *marks);

/* After cs_world_move(). */
void cs_clash_marks_update (CsClashMarks *marks, const CsScene *scene, const CsWorld *world, guint actor);

/* How many of the diagnostics reach @tolerance. */
guint cs_clash_marks_count (const CsClashMarks *marks, float tolerance);

/* The deepest overlap of one shape; negative if it has none. */
float cs_clash_marks_get_depth (const CsClashMarks *marks, guint actor, guint shape);
