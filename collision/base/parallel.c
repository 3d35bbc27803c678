#include "collision/base/parallel.h"

/* Counted by reference, since a helper may get its turn only after the loop has ended. */
typedef struct {
  CsRangeFunc func;
  gpointer user_data;
  CsProgress *progress;
  guint n_items;
  guint grain;
  int next_range;
  int next_thread;

  GMutex lock;
  GCond helper_left;
  guint n_helping;
  gboolean has_ended; /* The caller has no more to do, so no helper may join */
} Loop;

static void
run_ranges (Loop *loop)
{
  guint thread = (guint) g_atomic_int_add (&loop->next_thread, 1);

  while (!cs_progress_is_cancelled (loop->progress)) {
    guint64 begin = (guint64) g_atomic_int_add (&loop->next_range, 1) * loop->grain;
    guint64 end = MIN (begin + loop->grain, loop->n_items);

    if (begin >= loop->n_items)
      break;
    loop->func ((guint) begin, (guint) end, thread, loop->user_data);
    cs_progress_advance (loop->progress, (guint) (end - begin));
  }
}

static void
clear_loop (gpointer data)
{
  Loop *loop = data;

  g_cond_clear (&loop->helper_left);
  g_mutex_clear (&loop->lock);
}

static void
help (gpointer data, gpointer user_data)
{
  Loop *loop = data;

  g_mutex_lock (&loop->lock);
  if (!loop->has_ended) {
    loop->n_helping++;
    g_mutex_unlock (&loop->lock);
    run_ranges (loop);
    g_mutex_lock (&loop->lock);
    loop->n_helping--;
    g_cond_signal (&loop->helper_left);
  }
  g_mutex_unlock (&loop->lock);
  g_atomic_rc_box_release_full (loop, clear_loop);
}

/* All loops share one pool, which has as many threads as the greediest has asked for. So loops that run at
 * once, or within each other, do not multiply the threads. */
static void
call_helpers (Loop *loop, guint count)
{
  static GThreadPool *pool;
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (pool == NULL)
    pool = g_thread_pool_new (help, NULL, 0, TRUE, NULL);
  if ((int) count > g_thread_pool_get_max_threads (pool))
    g_thread_pool_set_max_threads (pool, (int) count, NULL);
  for (guint i = 0; i < count; i++)
    g_thread_pool_push (pool, g_atomic_rc_box_acquire (loop), NULL);
}

/* The caller works too, so the loop ends even if the pool is busy, or the system grants no thread. */
gboolean
cs_parallel_for (CsWork work, guint n_items, guint grain, CsRangeFunc func, gpointer user_data)
{
  Loop *loop = g_atomic_rc_box_new (Loop);
  guint n_ranges = (n_items + grain - 1) / grain;
  guint n_threads = work.n_threads > 0 || n_ranges < 2 ? work.n_threads : g_get_num_processors ();

  *loop = (Loop){ func, user_data, work.progress, n_items, .grain = grain };
  g_mutex_init (&loop->lock);
  g_cond_init (&loop->helper_left);
  n_threads = MIN (n_threads, MIN (n_ranges, CS_MAX_THREADS));
  cs_progress_start (work.progress, n_items);
  g_mutex_lock (&loop->lock);
  if (n_threads > 1)
    call_helpers (loop, n_threads - 1);
  g_mutex_unlock (&loop->lock);
  run_ranges (loop);

  g_mutex_lock (&loop->lock);
  loop->has_ended = TRUE;
  while (loop->n_helping > 0)
    g_cond_wait (&loop->helper_left, &loop->lock);
  g_mutex_unlock (&loop->lock);
  g_atomic_rc_box_release_full (loop, clear_loop);
  return !cs_progress_is_cancelled (work.progress);
}
