#include "collision/base/parallel.h"

typedef struct {
  CsRangeFunc func;
  gpointer user_data;
  CsProgress *progress;
  guint n_items;
  guint grain;
  int next_range;
  int next_thread;
} Loop;

static gpointer
run_loop (gpointer data)
{
  Loop *loop = data;
  guint thread = (guint) g_atomic_int_add (&loop->next_thread, 1);

  while (!cs_progress_is_cancelled (loop->progress)) {
    guint64 begin = (guint64) g_atomic_int_add (&loop->next_range, 1) * loop->grain;
    guint64 end = MIN (begin + loop->grain, loop->n_items);

    if (begin >= loop->n_items)
      break;
    loop->func ((guint) begin, (guint) end, thread, loop->user_data);
    cs_progress_advance (loop->progress, (guint) (end - begin));
  }
  return NULL;
}

gboolean
cs_parallel_for (CsWork work, guint n_items, guint grain, CsRangeFunc func, gpointer user_data)
{
  Loop loop = { func, user_data, work.progress, n_items, grain, 0, 0 };
  GThread *helpers[CS_MAX_THREADS];
  guint n_ranges = (n_items + grain - 1) / grain;
  guint n_threads = work.n_threads > 0 || n_ranges < 2 ? work.n_threads : g_get_num_processors ();
  guint n_helpers = 0;

  n_threads = MIN (n_threads, MIN (n_ranges, CS_MAX_THREADS));
  cs_progress_start (work.progress, n_items);

  /* The caller works too, so the loop ends even if the system grants no thread. */
  for (guint i = 1; i < n_threads; i++) {
    helpers[n_helpers] = g_thread_try_new ("cs-worker", run_loop, &loop, NULL);
    if (helpers[n_helpers] != NULL)
      n_helpers++;
  }
  run_loop (&loop);
  for (guint i = 0; i < n_helpers; i++)
    g_thread_join (helpers[i]);

  return !cs_progress_is_cancelled (work.progress);
}
