#include "src/widgets/window/activity.h"

#include "src/jobs/job.h"
#include "src/widgets/common/util.h"

#define POLL_MS 150

/* Most jobs are over before anyone could read their title. */
#define PATIENCE (250 * G_TIME_SPAN_MILLISECOND)

struct _CsActivity {
  GtkBox parent_instance;

  GtkLabel *title_label;
  GtkProgressBar *progress_bar;

  GListModel *jobs;
  CsJob *shown;
  guint poll_source;
};

G_DEFINE_FINAL_TYPE (CsActivity, cs_activity, GTK_TYPE_BOX)

static gboolean
on_poll (gpointer user_data)
{
  CsActivity *self = user_data;
  guint n_jobs = g_list_model_get_n_items (self->jobs);

  g_clear_object (&self->shown);
  for (guint i = 0; i < n_jobs; i++) {
    g_autoptr (CsJob) job = g_list_model_get_item (self->jobs, i);

    if (cs_job_get_age (job) >= PATIENCE && !cs_job_is_cancelled (job))
      g_set_object (&self->shown, job);
  }

  gtk_widget_set_visible (GTK_WIDGET (self), self->shown != NULL);
  if (self->shown != NULL) {
    gtk_label_set_text (self->title_label, cs_job_get_title (self->shown));
    if (cs_job_get_fraction (self->shown) >= 0)
      gtk_progress_bar_set_fraction (self->progress_bar, cs_job_get_fraction (self->shown));
    else
      gtk_progress_bar_pulse (self->progress_bar);
  }
  if (n_jobs == 0)
    self->poll_source = 0;
  return n_jobs > 0;
}

static void
on_jobs_changed (CsActivity *self)
{
  if (self->poll_source == 0)
    self->poll_source = g_timeout_add (POLL_MS, on_poll, self);
}

static void
on_cancel_clicked (CsActivity *self)
{
  cs_job_cancel (self->shown);
}

static void
cs_activity_dispose (GObject *object)
{
  CsActivity *self = CS_ACTIVITY (object);

  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_clear_object (&self->shown);
  g_clear_object (&self->jobs);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_ACTIVITY);
  G_OBJECT_CLASS (cs_activity_parent_class)->dispose (object);
}

static void
cs_activity_class_init (CsActivityClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_activity_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("activity.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsActivity, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsActivity, progress_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel_clicked);
}

static void
cs_activity_init (CsActivity *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_activity_set_jobs (CsActivity *self, GListModel *jobs)
{
  self->jobs = g_object_ref (jobs);
  g_signal_connect_object (jobs, "items-changed", G_CALLBACK (on_jobs_changed), self, G_CONNECT_SWAPPED);
}
