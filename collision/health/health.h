/* Health: a pure function of what was authored (the scene) and what came of it (the world). */
#pragma once

#include "collision/query/world.h"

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

typedef struct {
  CsHealth health;
  const CsHealth *shapes; /* One for each shape of its description; belongs to the report */
} CsActorHealth;

typedef struct {
  CsActorHealth *actors; /* Parallel to the scene's */
  guint counts[CS_N_HEALTHS];

  /* A fault of a part that is placed many times is listed once, under its first actor. */
  CsDiagnostics diagnostics;
  GPtrArray *shape_arrays;
} CsHealthReport;

CsHealthReport *cs_health_check (const CsScene *scene, const CsWorld *world);
void cs_health_report_free (CsHealthReport *report);

/* As in JSON: "solid". */
const char *cs_health_name (CsHealth health);

/* A translated word. */
const char *cs_health_label (CsHealth health);

/* The health that a diagnostic of @severity stands for. */
CsHealth cs_severity_health (CsSeverity severity);

/* The health that a shape has at best if @code applies to it with @severity. */
CsHealth cs_code_health (CsCode code, CsSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHealthReport, cs_health_report_free)
