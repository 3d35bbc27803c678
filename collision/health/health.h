/* Health: a pure function of what was authored (the scene) and what came of it (the world). */
#pragma once

#include "collision/scene/scene-world.h"

/* From best to worst. */
typedef enum {
  CS_HEALTH_NONE, /* Needs no collider */
  CS_HEALTH_SOLID,
  CS_HEALTH_TRIGGER,
  CS_HEALTH_INACTIVE,
  CS_HEALTH_WARNING,
  CS_HEALTH_ERROR,
  CS_N_HEALTHS,
} CsHealth;

/* A fault of a part that is placed many times is listed once. The first actor that shows a mesh is the leader
 * of the others that do, and those of its followers that are like it share its result. */
typedef struct {
  CsHealth health;
  CsHealth *shapes;   /* One for each shape of its description, or NULL; counted by reference */
  gboolean is_listed; /* Some of the report's diagnostics are under this actor */
  guint leader;       /* An index, or CS_NO_INDEX if it follows nobody */
  guint n_followers;
} CsActorHealth;

/* Never changed. */
typedef struct {
  CsPagedArray actors; /* CsActorHealth, parallel to the scene's */
  guint counts[CS_N_HEALTHS];
  gboolean has_stale;
  gboolean is_incremental;    /* It is an update, in which only the changed actors can have another health */
  CsDiagnostics *diagnostics; /* Counted by reference. Those of the scene as a whole, then by actor */
} CsHealthReport;

CsHealthReport *cs_health_check (const CsScene *scene, const CsSceneWorld *runtime);

/* What cs_health_check() gives for the later scene of @diff, whose world is @runtime. Only the actors that
 * differ are checked again, unless that changes who leads whom. */
CsHealthReport *cs_health_update (const CsHealthReport *before, const CsSceneDiff *diff,
                                  const CsSceneWorld *runtime);

void cs_health_report_free (CsHealthReport *report);

static inline const CsActorHealth *
cs_health_report_get (const CsHealthReport *report, guint actor)
{
  return cs_paged_array_get (&report->actors, actor);
}

/* As in JSON: "solid". */
const char *cs_health_name (CsHealth health);

/* A translated word. */
const char *cs_health_label (CsHealth health);

/* The health that a diagnostic of @severity stands for. */
CsHealth cs_severity_health (CsSeverity severity);

/* The health that a shape has at best if @code applies to it with @severity. */
CsHealth cs_code_health (CsCode code, CsSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHealthReport, cs_health_report_free)
