#include "src/library/audit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const struct {
  const char *name;
  CsHealth health;
} statuses[CS_N_STATUSES] = {
  [CS_STATUS_PENDING] = { "pending", CS_HEALTH_NONE },
  [CS_STATUS_NO_COLLIDER] = { "no-collider", CS_HEALTH_NONE },
  [CS_STATUS_SOLID] = { "solid", CS_HEALTH_SOLID },
  [CS_STATUS_INACTIVE] = { "inactive", CS_HEALTH_INACTIVE },
  [CS_STATUS_WARNING] = { "warning", CS_HEALTH_WARNING },
  [CS_STATUS_ERROR] = { "error", CS_HEALTH_ERROR },
};

/* The status of a part that lacks a collider, which may have other faults too. */
static CsPartStatus
judge_bare_part (const CsDiagnostics *diagnostics)
{
  CsPartStatus status = CS_STATUS_NO_COLLIDER;

  for (guint i = 0; i < diagnostics->len; i++) {
    const CsDiagnostic *diagnostic = diagnostics->items[i];

    if (diagnostic->code != CS_CODE_COLLIDER_MISSING && diagnostic->severity != CS_SEVERITY_INFO)
      status = MAX (status, diagnostic->severity == CS_SEVERITY_ERROR ? CS_STATUS_ERROR : CS_STATUS_WARNING);
  }
  return status;
}

CsPartStatus
cs_part_get_status (const CsPart *part, CsLibraryCheck *check, guint position)
{
  const CsPartReport *report = cs_library_check_get_report (check, position);

  if (report == NULL)
    return CS_STATUS_PENDING;
  if (part->files[CS_ATTACHMENT_COLLIDER] == NULL && !cs_part_is_game_file (part))
    return judge_bare_part (&report->diagnostics);
  switch (report->health) {
  case CS_HEALTH_ERROR:
    return CS_STATUS_ERROR;
  case CS_HEALTH_WARNING:
    return CS_STATUS_WARNING;
  case CS_HEALTH_INACTIVE:
    return CS_STATUS_INACTIVE;
  default:
    return cs_library_check_is_due (check, position) ? CS_STATUS_PENDING : CS_STATUS_SOLID;
  }
}

const char *
cs_part_status_name (CsPartStatus status)
{
  return statuses[status].name;
}

const char *
cs_part_status_label (CsPartStatus status)
{
  if (status == CS_STATUS_PENDING)
    return _ ("Not checked yet");
  return status == CS_STATUS_NO_COLLIDER ? _ ("No collider") : cs_health_label (statuses[status].health);
}

CsHealth
cs_part_status_health (CsPartStatus status)
{
  return statuses[status].health;
}

/* A warning counts for a quarter, and the share of the surface or of the walls that is bare for itself. */
float
cs_part_measure_fault (CsPartStatus status, const CsPartReport *report)
{
  float bare = cs_part_report_is_scored (report) ? 1 - fminf (report->fit.reach, report->fit.walls) : 0;

  if (status == CS_STATUS_PENDING || status == CS_STATUS_SOLID)
    return bare;
  return status == CS_STATUS_WARNING && report->n_boxes > 0 ? fmaxf (bare, 0.25f) : 1;
}

guint
cs_part_report_get_fit_band (const CsPartReport *report)
{
  return cs_part_report_is_scored (report)
           ? MIN (cs_share_percent (report->fit.reach) / CS_BAND_PERCENT, CS_N_FIT_BANDS - 1)
           : CS_N_FIT_BANDS;
}

char *
cs_fit_band_dup_label (guint band)
{
  return g_strdup_printf ("%u–%u%%", band * CS_BAND_PERCENT,
                          band + 1 < CS_N_FIT_BANDS ? (band + 1) * CS_BAND_PERCENT - 1 : 100);
}

gboolean
cs_part_is_alias (const CsPart *part)
{
  return !cs_part_is_game_file (part) && part->description != NULL && strspn (part->description, "~=_") > 0;
}
