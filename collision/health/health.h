/* Health: whether each actor's collider is in order. It depends only on what was authored (the scene) and on
 * the runtime colliders that were made from that (the world). */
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

/* One actor's health. So that a fault of a part that is placed many times is listed once, the first actor
 * that shows a mesh is the "leader" of the later ones. Those "followers" that have the leader's collider and
 * hydration share its result. */
typedef struct {
  CsHealth health;
  CsHealth *shapes;   /* One for each shape of its description, or NULL; counted by reference */
  gboolean is_listed; /* Some of the report's diagnostics are under this actor */
  guint leader;       /* The index of its leader, or CS_NO_INDEX if it has none */
  guint n_followers;
} CsActorHealth;

/* The health of a whole scene. It is never changed once made. */
typedef struct {
  CsPagedArray actors;        /* CsActorHealth, parallel to the scene's */
  guint counts[CS_N_HEALTHS]; /* How many actors have each health */
  gboolean has_stale;         /* A file had changed on disk when the report was made */
  gboolean is_incremental;    /* cs_health_update() checked only the changed actors again */
  CsDiagnostics *diagnostics; /* Counted by reference. The scene's own first, then by actor */
  guint n_general;            /* How many of them are the scene's own */
} CsHealthReport;

CsHealthReport *cs_health_check (const CsScene *scene, const CsSceneWorld *runtime);

/* The report that cs_health_check() would give for the later scene of @diff, whose world is @runtime. Only
 * the actors that differ are checked again, unless the change affects others that share their results. */
CsHealthReport *cs_health_update (const CsHealthReport *before, const CsSceneDiff *diff,
                                  const CsSceneWorld *runtime);

void cs_health_report_free (CsHealthReport *report);

static inline const CsActorHealth *
cs_health_report_get (const CsHealthReport *report, guint actor)
{
  return cs_paged_array_get (&report->actors, actor);
}

/* The name of @health as in JSON, such as "solid". */
const char *cs_health_name (CsHealth health);

/* The translated name of @health. */
const char *cs_health_label (CsHealth health);

/* The health that a diagnostic of @severity stands for. */
CsHealth cs_severity_health (CsSeverity severity);

/* The health that a shape has at best if @code applies to it with @severity. */
CsHealth cs_code_health (CsCode code, CsSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHealthReport, cs_health_report_free)
