/* Offering the edits that an earlier run left unsaved. */
#include "src/document/editing.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

/* Both the job and the question hold the recovery through one of these, until someone takes it. */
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
    cs_document_recover (self->document, g_steal_pointer (&offer->recovery));
  } else if (answer == CS_ANSWER_OTHER) {
    cs_document_discard_recovery (self->document, g_steal_pointer (&offer->recovery));
    cs_window_offer_recovery (self);
  }
}

static void
find_recovery (gpointer data, CsWork work)
{
  ((Offer *) data)->recovery = cs_recovery_find ();
}

static void
ask_to_recover (gpointer owner, CsJob *job, gpointer data)
{
  CsWindow *self = owner;
  Offer *found = data;
  g_autofree char *name =
    found->recovery != NULL ? g_filename_display_basename (found->recovery->target) : NULL;
  g_autofree char *text = NULL;

  if (name == NULL || self->closed || cs_document_is_modified (self->document))
    return;
  text = g_strdup_printf (_ ("Colliderscope ended before the edits in “%s” were saved. If you cancel, they "
                             "are offered again next time."),
                          name);
  cs_ask (owner,
          (CsQuestion){ _ ("Recover unsaved edits?"), text, _ ("_Recover"), _ ("_Discard"), CS_ANSWER_OTHER },
          on_recovery_answer, g_memdup2 (&(Offer){ g_steal_pointer (&found->recovery) }, sizeof (Offer)),
          free_offer);
}

void
cs_window_offer_recovery (CsWindow *self)
{
  cs_job_start (self->jobs, _ ("Looking for unsaved edits"),
                &(CsJobFuncs){ find_recovery, ask_to_recover, free_offer }, self, g_new0 (Offer, 1));
}
