/* Offering the edits that an earlier run left unsaved. */
#include "src/commands/edit.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

/* Owns the recovery while the question is shown, until an answer takes it. */
typedef struct {
  CsRecovery *recovery;
} Offer;

static void
free_offer (gpointer data)
{
  g_clear_pointer (&((Offer *) data)->recovery, cs_recovery_free);
  g_free (data);
}

static void
on_recovery_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsWindow *self = CS_WINDOW (window);
  Offer *offer = data;

  if (answer == CS_ANSWER_YES) {
    cs_window_show_view (self);
    cs_document_recover_async (self->document, g_steal_pointer (&offer->recovery), self->cancellable,
                               cs_window_on_opened, self);
  } else if (answer == CS_ANSWER_OTHER) {
    cs_document_discard_recovery (self->document, g_steal_pointer (&offer->recovery));
    cs_window_offer_recovery (self);
  }
}

static void
report_damage (CsWindow *self, const CsRecovery *recovery)
{
  g_autofree char *path = g_filename_display_name (recovery->path);
  g_autofree char *name = recovery->target != NULL ? g_filename_display_basename (recovery->target) : NULL;
  g_autofree char *text =
    name != NULL
      ? g_strdup_printf (_ ("The unsaved edits in “%s” cannot be recovered, because their copy is damaged. "
                            "It is kept as “%s”."),
                         name, path)
      : g_strdup_printf (
          _ ("Unsaved edits cannot be recovered, because their copy is damaged. It is kept as “%s”."), path);

  cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, text);
}

static void
on_recovery_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsWindow) self = user_data;
  g_autoptr (CsRecovery) recovery = cs_recovery_find_finish (result, NULL);
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (recovery == NULL || self->closed)
    return;
  if (recovery->is_damaged) {
    report_damage (self, recovery);
    cs_window_offer_recovery (self);
    return;
  }
  if (cs_document_is_modified (self->document))
    return;
  name = g_filename_display_basename (recovery->target);
  text = g_strdup_printf (_ ("Colliderscope ended before the edits in “%s” were saved. If you cancel, they "
                             "are offered again next time."),
                          name);
  cs_ask (GTK_WINDOW (self),
          (CsQuestion){ _ ("Recover unsaved edits?"), text, _ ("_Recover"), _ ("_Discard"), CS_ANSWER_OTHER },
          on_recovery_answer, g_memdup2 (&(Offer){ g_steal_pointer (&recovery) }, sizeof (Offer)),
          free_offer);
}

void
cs_window_offer_recovery (CsWindow *self)
{
  cs_recovery_find_async (self->jobs, NULL, on_recovery_found, g_object_ref (self));
}
