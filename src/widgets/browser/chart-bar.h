/* One bar of a chart, which is a toggle button: a label, a count, and a length for that count. */
#pragma once

#include "collision/health/health.h"

#include <gtk/gtk.h>

#define CS_TYPE_CHART_BAR (cs_chart_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsChartBar, cs_chart_bar, CS, CHART_BAR, GtkToggleButton)

/* It has the colour of @health. @name says what it counts, for the tooltip. */
CsChartBar *cs_chart_bar_new (GtkOrientation orientation, const char *label, const char *name,
                              CsHealth health);

/* @most is the count of the chart's longest bar. */
void cs_chart_bar_set_count (CsChartBar *self, guint count, guint most);
