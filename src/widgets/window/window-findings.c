/* What the window does for a finding: flying to it, putting it right and accepting it. */
#include "src/document/model-commands.h"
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

static void
repair (CsWindow *self, const CsReview *review, const CsDiagnostic *diagnostic)
{
  const CsFinding *finding = cs_verdict_get_finding (review->verdict, diagnostic->finding);
  g_autofree char *reason = cs_edit_explain_repair (review->scene, finding);

  if (reason != NULL)
    cs_window_show_message (self, CS_MESSAGE_ERROR, reason);
  else
    cs_edit_repair_finding (self->document, finding);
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
  cs_ask_with_entry (GTK_WINDOW (self),
                     (CsQuestion){ _ ("Accept this finding?"), text, _ ("_Accept"), all, CS_ANSWER_CANCEL },
                     entry, on_accept_answer);
}

gboolean
cs_window_handle_finding (CsWindow *self, const CsDiagnostic *diagnostic, CsDiagnosticRequest request)
{
  CsReview *review = cs_document_get_review (self->document);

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
    else
      ask_to_accept (self, review, diagnostic);
    return TRUE;
  default:
    return FALSE;
  }
}
