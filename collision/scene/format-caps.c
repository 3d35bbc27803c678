#include "collision/scene/format-caps.h"

#include <glib/gi18n-lib.h>

char *
cs_format_caps_explain (CsFormatCaps caps, CsStores what)
{
  if (caps.stores & what)
    return NULL;
  for (const CsRefusal *refusal = caps.refusals; refusal != NULL && refusal->what != 0; refusal++) {
    if (refusal->what & what)
      return g_strdup (_ (refusal->message));
  }
  if (what == CS_STORES_TRIGGER && caps.needs_body)
    return g_strdup_printf (_ ("In a %s file, a collider is a trigger if it has no rigid body."),
                            caps.suffix);
  if (what == CS_STORES_DISABLED)
    return g_strdup_printf (_ ("A %s file cannot switch a collider off."), caps.suffix);
  if (what == CS_STORES_KINEMATIC)
    return g_strdup_printf (_ ("A %s file has no kinematic bodies."), caps.suffix);
  if (what == CS_STORES_MESH)
    return g_strdup_printf (_ ("A %s file has no mesh colliders."), caps.suffix);
  return g_strdup_printf (_ ("A %s file cannot store that."), caps.suffix);
}
