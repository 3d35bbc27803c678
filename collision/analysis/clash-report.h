/* A scene's clashes in the form that showing them takes. Any tolerance can be applied without a new search.
 */
#pragma once

#include "collision/scene/scene-world.h"

/* Counted by reference, and never changed. */
typedef struct {
  GArray *clashes;           /* CsClash, the deepest first */
  CsDiagnostics diagnostics; /* One for each of those */
  gboolean *is_repeated;     /* For each of those, as by cs_scene_find_repeated_clashes() */
  CsDiagnostics overflow;    /* If there are too many to list: one that says so */
  CsPagedArray depths;       /* For each actor, how deep it and its shapes overlap others */
} CsClashReport;

/* Returns NULL if cancelled. */
CsClashReport *cs_clash_report_new (const CsScene *scene, const CsSceneWorld *runtime, CsWork work);

/* The report for the later scene of @diff, whose world is @runtime. Only the actors that differ are tested,
 * against their neighbours. If none of them has or had a clash, this is another reference to @before. */
CsClashReport *cs_clash_report_update (CsClashReport *before, const CsSceneDiff *diff,
                                       const CsSceneWorld *runtime);

CsClashReport *cs_clash_report_ref (CsClashReport *report);
void cs_clash_report_unref (CsClashReport *report);

/* How many pairs of parts have a clash that reaches @tolerance. */
guint cs_clash_report_count (const CsClashReport *report, float tolerance);

/* Adds a diagnostic for each of those pairs, or the one that says that there are too many. */
void cs_clash_report_list (const CsClashReport *report, float tolerance, CsDiagnostics *diagnostics);

/* The deepest overlap of an actor, and of one of its shapes; negative if it has none. */
float cs_clash_report_get_actor_depth (const CsClashReport *report, guint actor);
float cs_clash_report_get_depth (const CsClashReport *report, guint actor, guint shape);

/* Adds a `clash` that names both parts, their places and the depth. */
void cs_clash_describe (const CsClash *clash, const CsScene *scene, const CsWorld *world,
                        CsDiagnostics *diagnostics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsClashReport, cs_clash_report_unref)
