/* Asking for the password of an encrypted file. */
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static void
on_answer (GtkWindow *window, CsAnswer answer, gpointer entry)
{
  CsLoader *loader = cs_document_get_loader (CS_WINDOW (window)->document);

  if (answer == CS_ANSWER_YES)
    cs_loader_set_password (loader, gtk_editable_get_text (entry));
  else
    cs_loader_cancel (loader);
}

void
cs_window_ask_for_password (CsWindow *self, gboolean was_wrong)
{
  g_autofree char *name =
    g_filename_display_basename (cs_loader_get_target (cs_document_get_loader (self->document))->name);
  g_autofree char *text =
    g_strdup_printf (_ ("“%s” is encrypted, as older versions of Studio saved their files. Colliderscope "
                        "does not know the password, and does not store it.\n\n"
                        "Saving the file again in a current Studio removes the encryption."),
                     name);
  GtkWidget *entry = g_object_new (GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", TRUE, "activates-default", TRUE,
                                   "placeholder-text", _ ("Password"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Password"), -1);
  cs_ask_with_widget (GTK_WINDOW (self),
                      (CsQuestion){ .title = was_wrong ? _ ("That password is wrong") : _ ("Password needed"),
                                    .text = text,
                                    .yes = _ ("_Open") },
                      entry, on_answer);
}
