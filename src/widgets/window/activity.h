/* The progress of the newest long job, with a button that cancels it. Hidden while there is none. */
#pragma once

#include <gtk/gtk.h>

#define CS_TYPE_ACTIVITY (cs_activity_get_type ())
G_DECLARE_FINAL_TYPE (CsActivity, cs_activity, CS, ACTIVITY, GtkBox)

/* Shows the progress of @jobs, a list of CsJob. Call it once. */
void cs_activity_set_jobs (CsActivity *self, GListModel *jobs);
