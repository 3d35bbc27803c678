/* What the window does for a finding: flying to it, putting it right and accepting it. */
#include "collision/verify/repair.h"
#include "src/commands/model-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n.h>

static void
reveal (CsWindow *self, const CsDiagnostic *diagnostic)
{
  cs_window_show_view (self);
  cs_selection_set (cs_document_get_selection (self->document), diagnostic->element);
  cs_viewport_reveal_finding (self->viewport, diagnostic->finding);
}

/* An edit to a model that waits for the user's word. */
typedef struct {
  CsScene *model;
  GArray *lines;
  const char *label;
} Proposal;

static void
free_proposal (gpointer data)
{
  Proposal *proposal = data;

  cs_scene_unref (proposal->model);
  g_array_unref (proposal->lines);
  g_free (proposal);
}

/* The file may have been read again meanwhile, and its lines are then other ones. */
static void
on_proposal_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsDocument *document = CS_WINDOW (window)->document;
  const Proposal *proposal = data;

  if (answer != CS_ANSWER_YES)
    return;
  if (proposal->model == cs_editor_get_scene (cs_document_get_editor (document)))
    cs_edit_change_lines (document, proposal->model, proposal->lines, proposal->label);
  else
    cs_messenger_show (CS_WINDOW (window)->messenger, CS_MESSAGE_ERROR,
                       _ ("The model has changed on disk meanwhile, so nothing was done."));
}

static void
propose (CsWindow *self, GArray *lines, const char *label, CsQuestion question)
{
  Proposal proposal = { cs_scene_ref (cs_editor_get_scene (cs_document_get_editor (self->document))),
                        g_array_ref (lines), label };

  cs_ask (GTK_WINDOW (self), question, on_proposal_answer, g_memdup2 (&proposal, sizeof proposal),
          free_proposal);
}

void
cs_window_change_lines (CsWindow *self, GArray *lines, const char *label)
{
  CsScene *model = cs_editor_get_scene (cs_document_get_editor (self->document));
  g_autofree char *reach = cs_model_describe_reach (model, lines);

  if (reach == NULL)
    cs_edit_change_lines (self->document, model, lines, label);
  else
    propose (self, lines, label,
             (CsQuestion){ _ ("Change every placement?"), reach, _ ("Change _All"), NULL, CS_ANSWER_CANCEL });
}

static void
offer_to_delete (CsWindow *self, const CsReview *review, GArray *lines)
{
  g_autofree char *reach = cs_model_describe_reach (review->scene, lines);
  g_autofree char *text = g_strjoin (
    " ", _ ("Its line also places parts that are not doubled, and they would go with it."), reach, NULL);

  propose (self, lines, _ ("Delete"),
           (CsQuestion){ _ ("The copy cannot be removed by itself"), text, _ ("_Delete Them All"), NULL,
                         CS_ANSWER_YES });
}

static void
repair (CsWindow *self, const CsReview *review, const CsDiagnostic *diagnostic)
{
  g_auto (CsRepairPlan) plan =
    cs_repair_plan_new (review->verdict, cs_verdict_get_finding (review->verdict, diagnostic->finding));

  if (plan.refusal != NULL)
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, plan.refusal);
  else if (plan.removes_single_parts)
    offer_to_delete (self, review, plan.lines);
  else
    cs_window_change_lines (self, plan.lines, cs_repair_label (diagnostic->repair));
}

static void
on_accept_answer (GtkWindow *window, CsAnswer answer, gpointer entry)
{
  if (answer != CS_ANSWER_CANCEL)
    cs_reviewer_accept (cs_document_get_reviewer (CS_WINDOW (window)->document),
                        g_object_get_data (entry, "review"),
                        GPOINTER_TO_UINT (g_object_get_data (entry, "finding")), answer == CS_ANSWER_OTHER,
                        gtk_editable_get_text (entry));
}

static void
ask_to_accept (CsWindow *self, CsReview *review, const CsDiagnostic *diagnostic)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "placeholder-text",
                                   _ ("Why it is all right"), NULL);
  guint n_alike = cs_review_count_alike (review, diagnostic->finding);
  g_autofree char *all = n_alike > 1 ? g_strdup_printf (_ ("Accept All %u _Like It"), n_alike) : NULL;
  g_autofree char *text =
    g_strdup_printf ("%s\n\n%s", diagnostic->message,
                     _ ("It then no longer counts against the model. That is kept in a file beside it."));

  cs_widget_set_label (entry, _ ("Why it is all right"));
  g_object_set_data_full (G_OBJECT (entry), "review", cs_review_ref (review),
                          (GDestroyNotify) cs_review_unref);
  g_object_set_data (G_OBJECT (entry), "finding", GUINT_TO_POINTER (diagnostic->finding));
  cs_ask_with_widget (GTK_WINDOW (self),
                      (CsQuestion){ _ ("Accept this finding?"), text, _ ("_Accept"), all, CS_ANSWER_CANCEL },
                      entry, on_accept_answer);
}

void
cs_window_follow_findings (CsWindow *self)
{
  const CsReview *review = cs_document_get_review (self->document);
  g_autoptr (CsReview) settled = NULL;
  const CsDiagnostic *next;

  if (self->settled == NULL || review == NULL || review == self->settled)
    return;
  settled = g_steal_pointer (&self->settled);
  next = cs_diagnostic_view_get_current (cs_diagnostics_panel_get_view (self->diagnostics));

  /* The user may have backed out of the question, and gone on to something else. */
  if (cs_scene_get_original (settled->scene) == cs_scene_get_original (review->scene) && next != NULL &&
      next->finding != CS_NO_INDEX && cs_review_is_open (review, next->finding) &&
      !cs_window_is_inspecting (self))
    reveal (self, next);
}

gboolean
cs_window_handle_finding (CsWindow *self, const CsDiagnostic *diagnostic, CsDiagnosticRequest request)
{
  CsReview *review = cs_document_get_review (self->document);

  if (request == CS_REQUEST_REPAIR || request == CS_REQUEST_ACCEPT) {
    g_clear_pointer (&self->settled, cs_review_unref);
    self->settled = cs_review_ref (review);
  }
  switch (request) {
  case CS_REQUEST_SELECT:
  case CS_REQUEST_STEP:
    reveal (self, diagnostic);
    return TRUE;
  case CS_REQUEST_ISOLATE:
    reveal (self, diagnostic);
    g_action_group_change_action_state (cs_viewport_get_actions (self->viewport), "isolate",
                                        g_variant_new_boolean (TRUE));
    return TRUE;
  case CS_REQUEST_REPAIR:
    repair (self, review, diagnostic);
    return TRUE;
  case CS_REQUEST_ACCEPT:
    if (diagnostic->code == CS_CODE_ACCEPTED)
      cs_reviewer_accept (cs_document_get_reviewer (self->document), review, diagnostic->finding, FALSE,
                          NULL);
    else if (cs_code_can_be_accepted (diagnostic->code))
      ask_to_accept (self, review, diagnostic);
    return TRUE;
  default:
    return FALSE;
  }
}
