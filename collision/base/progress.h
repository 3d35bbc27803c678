/* Progress and cancellation, shared between a long task and whoever waits for it. Every function is
 * thread-safe, and accepts a NULL @progress. */
#pragma once

#include <glib.h>

/* Starts out as all zeros. */
typedef struct {
  int done;
  int total;
  int cancelled;
} CsProgress;

/* Begins a phase of @total steps. */
void cs_progress_start (CsProgress *progress, guint total);
void cs_progress_advance (CsProgress *progress, guint steps);

/* From 0 to 1, or negative while the amount of work is unknown. */
double cs_progress_fraction (const CsProgress *progress);

void cs_progress_cancel (CsProgress *progress);
gboolean cs_progress_is_cancelled (const CsProgress *progress);
