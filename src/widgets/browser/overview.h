/* The library at a glance: a chart of health and one of fit, whose bars filter the browser's list. */
#pragma once

#include "src/widgets/browser/browser.h"

#define CS_TYPE_OVERVIEW (cs_overview_get_type ())
G_DECLARE_FINAL_TYPE (CsOverview, cs_overview, CS, OVERVIEW, GtkBox)

/* Once, before it is shown. It counts the parts that the search of @browser lets through. */
void cs_overview_set_browser (CsOverview *self, CsBrowser *browser);
