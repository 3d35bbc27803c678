#include "src/widgets/diagnostics/verdict-card.h"

#include "collision/verify/fix.h"
#include "src/widgets/common/util.h"
#include "src/widgets/diagnostics/load-form.h"

#include <glib/gi18n.h>

struct _CsVerdictCard {
  GtkBox parent_instance;

  GtkImage *health_image;
  GtkSpinner *spinner;
  GtkLabel *headline_label;
  GtkLabel *summary_label;
  GtkLabel *statics_label;
  CsLoadForm *load_form;
  GtkLabel *gaps_label;
  GtkLabel *limits_label;
  GtkWidget *fix_button;
  GtkWidget *resume_button;

  CsDocument *document;
};

G_DEFINE_FINAL_TYPE (CsVerdictCard, cs_verdict_card, GTK_TYPE_BOX)

/* The figures of the last review stay while the next is made, so that the list below does not jump. */
static void
update (CsVerdictCard *self)
{
  CsReviewer *reviewer = cs_document_get_reviewer (self->document);
  CsReviewState state = cs_reviewer_get_state (reviewer);
  const CsReview *review = cs_reviewer_get_review (reviewer);
  gboolean is_shown = cs_document_shows_review (self->document);
  g_autofree char *headline = review != NULL ? cs_review_dup_headline (review) : NULL;
  g_autofree char *summary = review != NULL ? cs_review_summarize (review) : NULL;
  g_autofree char *statics = review != NULL ? cs_statics_describe (review->verdict->statics) : NULL;
  g_autofree char *gaps = review != NULL ? cs_review_describe_gaps (review) : NULL;

  gtk_spinner_set_spinning (self->spinner, is_shown && state == CS_REVIEW_DUE);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), state == CS_REVIEW_DUE);
  gtk_widget_set_visible (GTK_WIDGET (self->health_image), state != CS_REVIEW_DUE);
  gtk_widget_set_visible (self->resume_button, state == CS_REVIEW_STOPPED);
  cs_image_set_health (self->health_image, review != NULL ? review->health : CS_HEALTH_NONE);
  if (state == CS_REVIEW_CURRENT)
    cs_label_show (self->headline_label, headline);
  else
    cs_label_show (self->headline_label,
                   state == CS_REVIEW_DUE ? _ ("Checking…") : _ ("The check was stopped"));
  cs_label_show (self->summary_label, summary);
  cs_label_show (self->statics_label, statics);
  cs_label_show (self->gaps_label, gaps);
  cs_label_show (self->limits_label, cs_review_get_limits ());
  gtk_widget_set_visible (self->fix_button, review != NULL && cs_review_may_be_fixed (review));
}

static void
on_resume_clicked (CsVerdictCard *self)
{
  cs_reviewer_resume (cs_document_get_reviewer (self->document));
}

static void
cs_verdict_card_dispose (GObject *object)
{
  CsVerdictCard *self = CS_VERDICT_CARD (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_VERDICT_CARD);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (cs_verdict_card_parent_class)->dispose (object);
}

static void
cs_verdict_card_class_init (CsVerdictCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_verdict_card_dispose;
  g_type_ensure (CS_TYPE_LOAD_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("verdict-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, health_image);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, headline_label);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, summary_label);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, gaps_label);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, limits_label);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, fix_button);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, resume_button);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, statics_label);
  gtk_widget_class_bind_template_child (widget_class, CsVerdictCard, load_form);
  gtk_widget_class_bind_template_callback (widget_class, on_resume_clicked);
}

static void
cs_verdict_card_init (CsVerdictCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_verdict_card_set_document (CsVerdictCard *self, CsDocument *document)
{
  self->document = g_object_ref (document);
  cs_load_form_set_document (self->load_form, document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
