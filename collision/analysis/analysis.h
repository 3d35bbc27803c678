/* A scene with everything that showing it takes. */
#pragma once

#include "collision/analysis/clash-report.h"
#include "collision/health/health.h"
#include "src/render/fit-map.h"

/* Counted by reference, so that a worker can go on reading its scene after it has left the screen. */
typedef struct {
  CsScene *scene;
  CsWorld *world;
  CsHealthReport *health;
  CsClashReport *marks;
  GHashTable *surfaces; /* By mesh */
  GArray *extents;      /* The finite CsAabb of each actor and piece of scenery; at least one */
  CsAabb bounds;        /* Of those */
  CsFitMap *fit;        /* Of a part, once someone has made it. It may be of an earlier collider */
  CsSurface *depths;    /* Of an object's BSP tree */
} CsAnalysis;

/* Takes over @scene, hydrates it, checks it, finds its clashes and prepares its meshes. Returns NULL if
 * cancelled. */
CsAnalysis *cs_analysis_new (CsScene *scene, CsWork work);
/* Likewise for an edited copy of the scene of @previous, sharing what has not changed. */
CsAnalysis *cs_analysis_new_after (const CsAnalysis *previous, CsScene *scene);
CsAnalysis *cs_analysis_ref (CsAnalysis *analysis);
void cs_analysis_unref (CsAnalysis *analysis);

/* Whether the analysis is of a part whose fit can be shown, and whether its map is of the present collider.
 */
gboolean cs_analysis_can_show_fit (const CsAnalysis *analysis);
gboolean cs_analysis_has_current_fit (const CsAnalysis *analysis);

/* Marks what was made from the file at @path as stale, and checks again. */
void cs_analysis_mark_stale (CsAnalysis *analysis, const char *path);

/* Moves one actor, and tests it for clashes again. */
void cs_analysis_move (CsAnalysis *analysis, guint actor, const CsTransform *transform);

/* Where a shape's envelope is drawn in the world. One with no thickness gets a little, so that its fault can
 * be seen. Returns FALSE for a shape that is nowhere, and for a static mesh that has not been cooked. */
gboolean cs_analysis_get_shape_frame (const CsAnalysis *analysis, guint actor, guint shape,
                                      CsTransform *frame);

/* An actor of a level that has something wrong, and no shape to show it on, has a marker in this frame. */
gboolean cs_analysis_get_marker_frame (const CsAnalysis *analysis, guint actor, CsTransform *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAnalysis, cs_analysis_unref)
