#include "src/document/reviewer.h"

#include "importers/check/accepted.h"
#include "importers/io/file.h"
#include "src/jobs/job.h"

#include <glib/gi18n-lib.h>

struct _CsReviewer {
  GObject parent_instance;

  GListStore *jobs;
  CsScene *model; /* May be NULL */
  CsReview *review;
  CsReviewState state;
  CsLoading loading;
  CsJob *job; /* That is making a review of @model; may be NULL */
};

G_DEFINE_FINAL_TYPE (CsReviewer, cs_reviewer, G_TYPE_OBJECT)

static guint changed_signal;
static guint failed_signal;

typedef struct {
  CsScene *model;
  CsReview *earlier; /* May be NULL */
  CsReview *review;
  CsLoading loading;
} Check;

static void
run_check (gpointer data, CsWork work)
{
  Check *check = data;

  check->review = cs_check_loaded_model (check->model, check->earlier, &check->loading, work);
}

/* Our own write to the file of acceptances is noticed as a change too. */
static gboolean
is_same_review (const CsReview *a, const CsReview *b)
{
  return a->verdict == b->verdict && a->diagnostics.len == b->diagnostics.len &&
         cs_bytes_equal0 (a->acceptances->source, b->acceptances->source);
}

static void
finish_check (gpointer owner, CsJob *job, gpointer data)
{
  CsReviewer *self = owner;
  Check *check = data;

  if (job != self->job)
    return;
  self->job = NULL;
  if (self->state == CS_REVIEW_CURRENT &&
      (check->review == NULL || is_same_review (self->review, check->review)))
    return;
  self->state = check->review != NULL ? CS_REVIEW_CURRENT : CS_REVIEW_STOPPED;
  g_clear_pointer (&self->review, cs_review_unref);
  self->review = g_steal_pointer (&check->review);
  g_signal_emit (self, changed_signal, 0);
}

static void
free_check (gpointer data)
{
  Check *check = data;

  cs_scene_unref (check->model);
  g_clear_pointer (&check->earlier, cs_review_unref);
  g_clear_pointer (&check->review, cs_review_unref);
  g_free (check);
}

static void
start_check (CsReviewer *self)
{
  static const CsJobFuncs funcs = { run_check, finish_check, free_check };
  Check check = { cs_scene_ref (self->model), self->review != NULL ? cs_review_ref (self->review) : NULL,
                  NULL, self->loading };

  cs_job_cancel (self->job);
  self->job =
    cs_job_start (self->jobs, _ ("Checking the build"), &funcs, self, g_memdup2 (&check, sizeof check));
}

/* An edit to a collider changes no verdict. */
static gboolean
is_same_build (const CsScene *a, const CsScene *b)
{
  g_auto (CsSceneDiff) diff = cs_scene_diff (a, b);

  for (guint i = 0; diff.actors != NULL && i < diff.actors->len; i++) {
    guint actor = g_array_index (diff.actors, guint, i);

    if (cs_scene_get_actor (a, actor)->connectors != cs_scene_get_actor (b, actor)->connectors)
      return FALSE;
  }
  return diff.actors != NULL && a->edits == b->edits;
}

void
cs_reviewer_set_model (CsReviewer *self, CsScene *model, gboolean is_editing)
{
  if (model == NULL || self->model == NULL || !is_same_build (self->model, model)) {
    cs_job_cancel (g_steal_pointer (&self->job));
    self->state = CS_REVIEW_DUE;
    if (model == NULL || self->model == NULL || !g_str_equal (model->file, self->model->file) ||
        !cs_format_options_equal (model->options, self->model->options))
      g_clear_pointer (&self->review, cs_review_unref);

    /* A weight is on a part by its index, which may now be another's. */
    if (self->review == NULL)
      self->loading = (CsLoading){ 0 };
    else if (model == NULL || self->model == NULL || model->actors.len != self->model->actors.len)
      self->loading.n_loads = 0;
    cs_scene_set (&self->model, model);
  }
  if (model != NULL && !is_editing && self->state == CS_REVIEW_DUE && self->job == NULL)
    start_check (self);
}

const CsLoading *
cs_reviewer_get_loading (CsReviewer *self)
{
  return &self->loading;
}

void
cs_reviewer_set_loading (CsReviewer *self, const CsLoading *loading)
{
  if (self->model == NULL || cs_loading_equal (loading, &self->loading))
    return;
  self->loading = *loading;
  self->state = CS_REVIEW_DUE;
  start_check (self);
  g_signal_emit (self, changed_signal, 0);
}

void
cs_reviewer_resume (CsReviewer *self)
{
  if (self->state != CS_REVIEW_STOPPED)
    return;
  self->state = CS_REVIEW_DUE;
  start_check (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
read_acceptances_again (CsReviewer *self)
{
  if (self->state == CS_REVIEW_CURRENT || self->job != NULL)
    start_check (self);
}

void
cs_reviewer_notice_change (CsReviewer *self, const char *path)
{
  g_autofree char *own = self->model != NULL ? cs_accepted_locate (self->model->file) : NULL;

  if (g_strcmp0 (path, own) == 0)
    read_acceptances_again (self);
}

CsReviewState
cs_reviewer_get_state (CsReviewer *self)
{
  return self->state;
}

CsReview *
cs_reviewer_get_review (CsReviewer *self)
{
  return self->review;
}

typedef struct {
  CsReview *review;
  guint finding;
  gboolean all_alike;
  char *note;
  GError *error;
} Storing;

static void
run_storing (gpointer data, CsWork work)
{
  Storing *storing = data;

  cs_check_accept (storing->review, storing->finding, storing->all_alike, storing->note, &storing->error);
}

static void
finish_storing (gpointer owner, CsJob *job, gpointer data)
{
  CsReviewer *self = owner;
  const Storing *storing = data;

  if (storing->error != NULL)
    g_signal_emit (self, failed_signal, 0, storing->error->message);
  else
    read_acceptances_again (self);
}

static void
free_storing (gpointer data)
{
  Storing *storing = data;

  cs_review_unref (storing->review);
  g_free (storing->note);
  g_clear_error (&storing->error);
  g_free (storing);
}

void
cs_reviewer_accept (CsReviewer *self, CsReview *review, guint finding, gboolean all_alike, const char *note)
{
  static const CsJobFuncs funcs = { run_storing, finish_storing, free_storing };
  Storing storing = { cs_review_ref (review), finding, all_alike, g_strdup (note), NULL };

  cs_job_start (self->jobs, _ ("Saving"), &funcs, self, g_memdup2 (&storing, sizeof storing));
}

static void
cs_reviewer_finalize (GObject *object)
{
  CsReviewer *self = CS_REVIEWER (object);

  g_clear_pointer (&self->review, cs_review_unref);
  g_clear_pointer (&self->model, cs_scene_unref);
  g_object_unref (self->jobs);
  G_OBJECT_CLASS (cs_reviewer_parent_class)->finalize (object);
}

static void
cs_reviewer_class_init (CsReviewerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_reviewer_finalize;
  changed_signal =
    g_signal_new ("changed", CS_TYPE_REVIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", CS_TYPE_REVIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_reviewer_init (CsReviewer *self)
{
  self->state = CS_REVIEW_DUE;
}

CsReviewer *
cs_reviewer_new (GListStore *jobs)
{
  CsReviewer *self = g_object_new (CS_TYPE_REVIEWER, NULL);

  self->jobs = g_object_ref (jobs);
  return self;
}
