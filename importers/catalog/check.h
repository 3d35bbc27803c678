/* Checks the health of many parts of a catalog at once. */
#pragma once

#include "collision/fit/score.h"
#include "collision/health/health.h"
#include "importers/catalog/catalog.h"

typedef struct {
  CsHealth health;
  guint n_boxes;
  CsDiagnostics diagnostics;
  CsFitScore fit; /* It has no boxes unless the collider was scored */
} CsPartReport;

typedef enum {
  CS_CHECK_HEALTH,
  CS_CHECK_FIT, /* Also scores each collider against its part, which takes far longer unless it is cached */
} CsCheckDepth;

static inline gboolean
cs_part_report_is_scored (const CsPartReport *report)
{
  return report != NULL && report->fit.n_boxes > 0;
}

/* They are called on any thread. */
typedef struct {
  /* In no fixed order. It takes over the report's diagnostics. */
  void (*report) (guint part, CsCheckDepth depth, CsPartReport report, gpointer user_data);

  /* A part of the catalog that is to be checked and scored at once, or G_MAXUINT. It is asked between any two
   * parts, and may be NULL. */
  guint (*take_urgent) (gpointer user_data);
} CsCheckFuncs;

/* Checks the parts of @catalog at the positions in @parts, or all of them if that is NULL. Memory does not
 * grow with their number. Returns FALSE if cancelled. */
gboolean cs_check_parts (const CsCatalog *catalog, const GArray *parts, CsCheckDepth depth, CsWork work,
                         const CsCheckFuncs *funcs, gpointer user_data);

/* Like cs_check_parts(), but returns an array with a report for each part of the catalog, to be freed with
 * cs_part_reports_free(). The reports of parts that were not checked are all zeros. */
CsPartReport *cs_check_catalog (const CsCatalog *catalog, const GArray *parts, CsCheckDepth depth,
                                CsWork work);
void cs_part_reports_free (CsPartReport *reports, guint n_reports);

/* The translated label for the @health of @part in a list of parts. */
const char *cs_part_health_label (const CsPart *part, CsHealth health);

/* Hydrates @scene on this thread, and checks it. */
CsHealthReport *cs_check_scene (const CsScene *scene);
