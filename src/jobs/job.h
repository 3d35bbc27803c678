/* Work that runs off the main loop, shows its progress and can be cancelled. */
#pragma once

#include "collision/base/parallel.h"

#include <gio/gio.h>

/* The flags of our objects' properties. A setter notifies only if the value changes. */
#define CS_PARAM_READ_ONLY (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)
#define CS_PARAM_WRITABLE (G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS)

#define CS_TYPE_JOB (cs_job_get_type ())
G_DECLARE_FINAL_TYPE (CsJob, cs_job, CS, JOB, GObject)

typedef void (*CsJobFinishFunc) (gpointer owner, CsJob *job, gpointer data);

typedef struct {
  /* On a worker thread. */
  void (*run) (gpointer data, CsWork work);

  /* Called on the main loop after run(), also when the job was cancelled. */
  CsJobFinishFunc finish;
  GDestroyNotify free_data;
} CsJobFuncs;

/* Starts a job, which is in @jobs until it has finished and which keeps the object @owner alive until then.
 * The result belongs to @jobs. */
CsJob *cs_job_start (GListStore *jobs, const char *title, const CsJobFuncs *funcs, gpointer owner,
                     gpointer data);

/* Cancels the job when @cancellable, which may be NULL, is cancelled. */
void cs_job_follow (CsJob *self, GCancellable *cancellable);

/* Starts a job for an _async() function. Its owner is @task, which the finishing function is to return on,
 * and the task's cancellable cancels it. */
CsJob *cs_job_start_task (GListStore *jobs, const char *title, const CsJobFuncs *funcs, GTask *task,
                          gpointer data);

typedef struct {
  /* On a worker thread. Returns a result, or NULL and an error. */
  gpointer (*call) (gpointer data, CsProgress *progress, GError **error);
  GDestroyNotify free_data;
  GDestroyNotify free_result;
} CsJobCall;

/* The whole of an _async() function whose work is one call. It takes over @data. g_task_propagate_pointer()
 * has the result, also if the job was cancelled too late to stop it. */
void cs_job_call_async (GListStore *jobs, const char *title, const CsJobCall *call, gpointer data,
                        GAsyncReadyCallback callback, gpointer user_data);

/* If the job was cancelled, returns G_IO_ERROR_CANCELLED on @task, and TRUE. */
gboolean cs_job_return_if_cancelled (CsJob *self, GTask *task);

const char *cs_job_get_title (CsJob *self);

/* As by cs_progress_fraction(). */
double cs_job_get_fraction (CsJob *self);

/* How long it has run, in microseconds. */
gint64 cs_job_get_age (CsJob *self);

/* @self may be NULL. */
void cs_job_cancel (CsJob *self);
gboolean cs_job_is_cancelled (CsJob *self);

/* Cancels all of @jobs, and runs the main loop until they have finished. */
void cs_job_drain (GListStore *jobs);
