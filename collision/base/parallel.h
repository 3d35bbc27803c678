/* Loops that run on several threads. */
#pragma once

#include "collision/base/progress.h"

#define CS_MAX_THREADS 64

/* How a long call may run. All zeros means one thread for each core, and no progress reporting. */
typedef struct {
  guint n_threads;
  CsProgress *progress;
} CsWork;

/* Handles the items from @begin up to @end. @thread is below CS_MAX_THREADS, and picks per-thread scratch. */
typedef void (*CsRangeFunc) (guint begin, guint end, guint thread, gpointer user_data);

/* Calls @func over 0 to @n_items in ranges of @grain, in no fixed order, and counts them as a phase of
 * the progress. Returns FALSE if that was cancelled, in which case some ranges have been left out. */
gboolean cs_parallel_for (CsWork work, guint n_items, guint grain, CsRangeFunc func, gpointer user_data);
