/* The probe's controls. It hides while there is no probe. */
#pragma once

#include "src/document/probe.h"

#include <gtk/gtk.h>

#define CS_TYPE_PROBE_BAR (cs_probe_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsProbeBar, cs_probe_bar, CS, PROBE_BAR, GtkBox)

/* Once, before it is shown. */
void cs_probe_bar_set_probe (CsProbeBar *self, CsDocument *document, CsProbe *probe);
