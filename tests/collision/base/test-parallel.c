#include "collision/base/parallel.h"
#include "tests/support.h"

#define N_ITEMS 200

typedef struct {
  int visits[N_ITEMS];
  GThread *threads[N_ITEMS];
  CsProgress progress;
} Log;

static void
visit (guint begin, guint end, guint thread, gpointer user_data)
{
  Log *log = user_data;

  g_assert_cmpuint (thread, <, 4);
  for (guint i = begin; i < end; i++) {
    g_atomic_int_inc (&log->visits[i]);
    g_atomic_pointer_set (&log->threads[i], g_thread_self ());
  }
}

static void
visit_all (guint begin, guint end, guint thread, gpointer user_data)
{
  cs_parallel_for ((CsWork){ .n_threads = 4 }, N_ITEMS, 7, visit, user_data);
}

static void
test_nested (void)
{
  g_autoptr (GHashTable) threads = g_hash_table_new (NULL, NULL);

  for (int round = 0; round < 50; round++) {
    Log log = { 0 };

    g_assert_true (cs_parallel_for ((CsWork){ 4, &log.progress }, 9, 1, visit_all, &log));
    g_assert_cmpfloat (cs_progress_fraction (&log.progress), ==, 1);
    for (guint i = 0; i < N_ITEMS; i++) {
      g_assert_cmpint (log.visits[i], ==, 9);
      g_hash_table_add (threads, log.threads[i]);
    }
  }
  g_assert_cmpuint (g_hash_table_size (threads), <=, 4);
}

static void
cancel (guint begin, guint end, guint thread, gpointer user_data)
{
  cs_progress_cancel (&((Log *) user_data)->progress);
  visit (begin, end, thread, user_data);
}

static void
test_cancel (void)
{
  Log log = { 0 };

  g_assert_false (cs_parallel_for ((CsWork){ 4, &log.progress }, N_ITEMS, 1, cancel, &log));
  g_assert_cmpint (log.visits[0], ==, 1);
  g_assert_cmpint (log.visits[4], ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/parallel/loops-within-loops-share-their-threads", test_nested);
  test_add ("/parallel/a-cancelled-loop-leaves-the-rest-out", test_cancel);
  return g_test_run ();
}
