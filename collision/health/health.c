#include "collision/health/health.h"

#include <glib/gi18n-lib.h>

const char *
cs_health_name (CsHealth health)
{
  static const char *const names[CS_N_HEALTHS] = {
    "none", "solid", "trigger", "inactive", "warning", "error"
  };

  return names[health];
}

const char *
cs_health_label (CsHealth health)
{
  static const char *const labels[CS_N_HEALTHS] = {
    N_ ("Not needed"), N_ ("Solid"), N_ ("Trigger"), N_ ("Inactive"), N_ ("Warning"), N_ ("Error"),
  };

  return _ (labels[health]);
}

CsHealth
cs_severity_health (CsSeverity severity)
{
  static const CsHealth healths[] = { CS_HEALTH_INACTIVE, CS_HEALTH_WARNING, CS_HEALTH_ERROR };

  return healths[severity];
}

/* An open volume and an empty .conn get a note, but the collider works as it should. */
CsHealth
cs_code_health (CsCode code, CsSeverity severity)
{
  return code == CS_CODE_VOLUME_OPEN || code == CS_CODE_CONNECTORS_EMPTY ? CS_HEALTH_SOLID
                                                                         : cs_severity_health (severity);
}
