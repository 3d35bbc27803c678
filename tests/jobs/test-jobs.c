#include "src/jobs/folder-monitor.h"
#include "src/jobs/job.h"
#include "tests/support.h"
#include "tests/wait.h"

#include <glib/gstdio.h>

typedef struct {
  gboolean waits; /* Until it is cancelled */
  GThread *ran_on;
  GThread *finished_on;
  gboolean was_cancelled;
  gboolean is_freed;
} Trace;

static void
run_trace (gpointer data, CsWork work)
{
  Trace *trace = data;

  trace->ran_on = g_thread_self ();
  cs_progress_start (work.progress, 4);
  cs_progress_advance (work.progress, 1);
  while (trace->waits && !cs_progress_is_cancelled (work.progress))
    g_usleep (1000);
}

static void
finish_trace (gpointer owner, CsJob *job, gpointer data)
{
  Trace *trace = data;

  g_assert_true (G_IS_OBJECT (owner));
  trace->finished_on = g_thread_self ();
  trace->was_cancelled = cs_job_is_cancelled (job);
}

static void
free_trace (gpointer data)
{
  ((Trace *) data)->is_freed = TRUE;
}

static const CsJobFuncs tracing = { run_trace, finish_trace, free_trace };

static guint
count (GListStore *jobs)
{
  return g_list_model_get_n_items (G_LIST_MODEL (jobs));
}

static void
test_threads (void)
{
  g_autoptr (GListStore) jobs = g_list_store_new (CS_TYPE_JOB);
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);
  Trace trace = { 0 };

  g_object_add_weak_pointer (owner, (gpointer *) &owner);
  g_assert_cmpstr (cs_job_get_title (cs_job_start (jobs, "Title", &tracing, owner, &trace)), ==, "Title");
  g_object_unref (owner);
  g_assert_nonnull (owner);
  g_assert_cmpuint (count (jobs), ==, 1);
  wait_until (count (jobs) == 0);
  g_assert_true (trace.ran_on != NULL && trace.ran_on != g_thread_self ());
  g_assert_true (trace.finished_on == g_thread_self ());
  g_assert_true (trace.is_freed && !trace.was_cancelled);
  g_assert_null (owner);
}

static void
test_cancel (void)
{
  g_autoptr (GListStore) jobs = g_list_store_new (CS_TYPE_JOB);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Trace traces[] = { { .waits = TRUE }, { .waits = TRUE }, { .waits = TRUE } };
  CsJob *job = cs_job_start (jobs, "", &tracing, jobs, &traces[0]);

  cs_job_follow (job, cancellable);
  cs_job_start (jobs, "", &tracing, jobs, &traces[1]);
  wait_until (cs_job_get_fraction (job) == 0.25);
  g_cancellable_cancel (cancellable);
  cs_job_follow (cs_job_start (jobs, "", &tracing, jobs, &traces[2]), cancellable);
  wait_until (count (jobs) == 1);
  g_assert_true (traces[0].was_cancelled && traces[2].was_cancelled && !traces[1].is_freed);
  cs_job_drain (jobs);
  g_assert_true (traces[1].was_cancelled && traces[1].is_freed);
}

static gpointer
repeat_word (gpointer word, CsProgress *progress, GError **error)
{
  if (*(const char *) word != '\0')
    return g_strconcat (word, word, NULL);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "No word");
  return NULL;
}

static void
note_result (GObject *source, GAsyncResult *result, gpointer text)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *word = g_task_propagate_pointer (G_TASK (result), &error);

  g_string_append (text, word != NULL ? word : error->message);
}

static void
test_call (void)
{
  static const CsJobCall call = { repeat_word, g_free, g_free };
  g_autoptr (GListStore) jobs = g_list_store_new (CS_TYPE_JOB);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 2; i++) {
    cs_job_call_async (jobs, "", &call, g_strdup (i == 0 ? "ha" : ""), note_result, text);
    cs_job_drain (jobs);
  }
  g_assert_cmpstr (text->str, ==, "hahaNo word");
}

static void
note_change (GHashTable *changed, const char *path)
{
  g_hash_table_add (changed, g_strdup (path));
}

static void
test_monitor (void)
{
  g_autoptr (CsFolderMonitor) monitor = cs_folder_monitor_new ();
  g_autoptr (GHashTable) changed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  cs_folder_monitor_add (monitor, put_file ("a/part.dat", "0\n"));
  put_file ("b/parts.zip", "");
  cs_folder_monitor_add (monitor, scratch ("b/parts.zip/parts/1.dat"));
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (note_change), changed);
  put_file ("c/other.dat", "0\n");
  put_file ("a/new.dat", "0\n");
  g_assert_no_errno (g_remove (scratch ("b/parts.zip")));
  wait_until (g_hash_table_contains (changed, scratch ("a/new.dat")) &&
              g_hash_table_contains (changed, scratch ("b/parts.zip")));
  g_assert_false (g_hash_table_contains (changed, scratch ("c/other.dat")));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/job/runs-on-a-worker-and-finishes-on-the-main-loop", test_threads);
  test_add ("/job/shows-progress-and-can-be-cancelled", test_cancel);
  test_add ("/job/a-call-gives-its-result-or-its-error", test_call);
  test_add ("/monitor/watches-the-nearest-folder", test_monitor);
  return g_test_run ();
}
