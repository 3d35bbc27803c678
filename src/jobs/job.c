#include "src/jobs/job.h"

struct _CsJob {
  GObject parent_instance;

  char *title;
  gint64 start_time;
  CsProgress progress;
  CsJobFuncs funcs;
  gpointer data;
  GObject *owner;
  GListStore *jobs;
};

G_DEFINE_FINAL_TYPE (CsJob, cs_job, G_TYPE_OBJECT)

static void
cs_job_finalize (GObject *object)
{
  g_free (CS_JOB (object)->title);
  G_OBJECT_CLASS (cs_job_parent_class)->finalize (object);
}

static void
cs_job_class_init (CsJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_job_finalize;
}

static void
cs_job_init (CsJob *self)
{
  self->start_time = g_get_monotonic_time ();
}

static void
run_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  CsJob *self = source;

  self->funcs.run (self->data, (CsWork){ .progress = &self->progress });
  g_task_return_boolean (task, TRUE);
}

static void
leave_list (CsJob *self)
{
  g_autoptr (GListStore) jobs = g_steal_pointer (&self->jobs);
  guint position;

  if (g_list_store_find (jobs, self, &position))
    g_list_store_remove (jobs, position);
}

/* The worker's task may be freed on the worker, so the owner and the data are let go of here. */
static void
on_finished (GObject *source, GAsyncResult *result, gpointer user_data)
{
  CsJob *self = CS_JOB (source);
  g_autoptr (GObject) owner = g_steal_pointer (&self->owner);

  self->funcs.finish (owner, self, self->data);
  self->funcs.free_data (g_steal_pointer (&self->data));

  /* A task may call back from an idle handler. The job stays listed until then, so that cs_job_drain() waits
   * for the callback too. */
  if (G_IS_TASK (owner) && !g_task_get_completed (G_TASK (owner)))
    g_signal_connect_object (owner, "notify::completed", G_CALLBACK (leave_list), self, G_CONNECT_SWAPPED);
  else
    leave_list (self);
}

CsJob *
cs_job_start (GListStore *jobs, const char *title, const CsJobFuncs *funcs, gpointer owner, gpointer data)
{
  g_autoptr (CsJob) self = g_object_new (CS_TYPE_JOB, NULL);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_finished, NULL);

  self->title = g_strdup (title);
  self->funcs = *funcs;
  self->data = data;
  self->owner = g_object_ref (owner);
  self->jobs = g_object_ref (jobs);
  g_list_store_append (jobs, self);
  g_task_run_in_thread (task, run_in_thread);
  return self;
}

void
cs_job_follow (CsJob *self, GCancellable *cancellable)
{
  if (cancellable != NULL)
    g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (cs_job_cancel), self, G_CONNECT_SWAPPED);
  if (g_cancellable_is_cancelled (cancellable))
    cs_job_cancel (self);
}

CsJob *
cs_job_start_task (GListStore *jobs, const char *title, const CsJobFuncs *funcs, GTask *task, gpointer data)
{
  CsJob *self = cs_job_start (jobs, title, funcs, task, data);

  cs_job_follow (self, g_task_get_cancellable (task));
  return self;
}

gboolean
cs_job_return_if_cancelled (CsJob *self, GTask *task)
{
  if (!cs_job_is_cancelled (self))
    return FALSE;
  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s", self->title);
  return TRUE;
}

const char *
cs_job_get_title (CsJob *self)
{
  return self->title;
}

double
cs_job_get_fraction (CsJob *self)
{
  return cs_progress_fraction (&self->progress);
}

gint64
cs_job_get_age (CsJob *self)
{
  return g_get_monotonic_time () - self->start_time;
}

void
cs_job_cancel (CsJob *self)
{
  if (self != NULL)
    cs_progress_cancel (&self->progress);
}

gboolean
cs_job_is_cancelled (CsJob *self)
{
  return cs_progress_is_cancelled (&self->progress);
}

void
cs_job_drain (GListStore *jobs)
{
  while (g_list_model_get_n_items (G_LIST_MODEL (jobs)) > 0) {
    for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (jobs)); i++) {
      g_autoptr (CsJob) job = g_list_model_get_item (G_LIST_MODEL (jobs), i);

      cs_job_cancel (job);
    }
    g_main_context_iteration (NULL, TRUE);
  }
}

typedef struct {
  const CsJobCall *call;
  gpointer data;
  gpointer result;
  GError *error;
} Call;

static void
run_call (gpointer data, CsWork work)
{
  Call *call = data;

  call->result = call->call->call (call->data, work.progress, &call->error);
}

static void
finish_call (gpointer task, CsJob *job, gpointer data)
{
  Call *call = data;

  if (call->result != NULL)
    g_task_return_pointer (task, call->result, call->call->free_result);
  else
    g_task_return_error (task, call->error);
}

static void
free_call (gpointer data)
{
  Call *call = data;

  call->call->free_data (call->data);
  g_free (call);
}

void
cs_job_call_async (GListStore *jobs, const char *title, const CsJobCall *call, gpointer data,
                   GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_call, finish_call, free_call };
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);

  cs_job_start_task (jobs, title, &funcs, task, g_memdup2 (&(Call){ call, data, NULL, NULL }, sizeof (Call)));
}
