/* The probe's controls, which take the inspector's place while there is a probe. */
#pragma once

#include "src/document/probe.h"

#include <gtk/gtk.h>

#define CS_TYPE_PROBE_PANEL (cs_probe_panel_get_type ())
G_DECLARE_FINAL_TYPE (CsProbePanel, cs_probe_panel, CS, PROBE_PANEL, GtkBox)

/* Once, before it is shown. */
void cs_probe_panel_set_probe (CsProbePanel *self, CsDocument *document, CsProbe *probe);
