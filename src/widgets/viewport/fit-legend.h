/* What the colours of the fit view mean. */
#pragma once

#include <gtk/gtk.h>

#define CS_TYPE_FIT_LEGEND (cs_fit_legend_get_type ())
G_DECLARE_FINAL_TYPE (CsFitLegend, cs_fit_legend, CS, FIT_LEGEND, GtkWidget)
