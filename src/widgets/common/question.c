#include "src/widgets/common/question.h"

#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsAnswerFunc on_answer;
  CsChosenFunc on_chosen;
  gpointer data;
  GDestroyNotify free_data;
} Pending;

static void
free_pending (gpointer data, GClosure *closure)
{
  Pending *pending = data;

  if (pending->free_data != NULL)
    pending->free_data (pending->data);
  g_free (pending);
}

/* An event or a job may hold a dialog that has been destroyed for longer than its parent lives, and GTK 4.8
 * would then use the freed parent. */
static void
detach (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

void
cs_dialog_attach (GtkWindow *dialog, GtkWindow *parent)
{
  gtk_window_set_transient_for (dialog, parent);
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  g_signal_connect (dialog, "unrealize", G_CALLBACK (detach), NULL);

  /* The application gives a window its shortcuts. A question gets none, since it has to be answered first. */
  if (!GTK_IS_DIALOG (dialog))
    gtk_window_set_application (dialog, gtk_window_get_application (parent));
}

static void
on_answered (GtkWindow *dialog, int response, gpointer user_data)
{
  const Pending *pending = user_data;
  g_autoptr (GtkWindow) parent = g_object_ref (gtk_window_get_transient_for (dialog));

  gtk_window_destroy (dialog);
  pending->on_answer (parent, response > 0 ? (CsAnswer) response : CS_ANSWER_CANCEL, pending->data);
}

static GtkWindow *
question_new (GtkWindow *parent, CsQuestion question, CsAnswerFunc func, gpointer data,
              GDestroyNotify free_data)
{
  GtkDialog *dialog = GTK_DIALOG (gtk_message_dialog_new (parent, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
                                                          GTK_BUTTONS_CANCEL, "%s", question.title));
  g_autofree char *text = g_utf8_make_valid (question.text, -1);

  cs_dialog_attach (GTK_WINDOW (dialog), parent);
  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (dialog), "%s", text);
  for (CsAnswer answer = question.other != NULL ? CS_ANSWER_OTHER : CS_ANSWER_YES; answer <= CS_ANSWER_YES;
       answer++) {
    GtkWidget *button =
      gtk_dialog_add_button (dialog, answer == CS_ANSWER_YES ? question.yes : question.other, (int) answer);

    cs_widget_set_css_class (button, "destructive-action", answer == question.destructive);
  }
  gtk_dialog_set_default_response (dialog, question.destructive != CS_ANSWER_YES ? CS_ANSWER_YES
                                                                                 : GTK_RESPONSE_CANCEL);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_answered),
                         g_memdup2 (&(Pending){ func, NULL, data, free_data }, sizeof (Pending)),
                         free_pending, 0);
  return GTK_WINDOW (dialog);
}

void
cs_ask (GtkWindow *parent, CsQuestion question, CsAnswerFunc func, gpointer data, GDestroyNotify free_data)
{
  gtk_window_present (question_new (parent, question, func, data, free_data));
}

void
cs_ask_with_entry (GtkWindow *parent, CsQuestion question, GtkWidget *entry, CsAnswerFunc func)
{
  GtkWindow *dialog = question_new (parent, question, func, g_object_ref_sink (entry), g_object_unref);

  gtk_box_append (GTK_BOX (gtk_message_dialog_get_message_area (GTK_MESSAGE_DIALOG (dialog))), entry);
  gtk_widget_grab_focus (entry);
  gtk_window_present (dialog);
}

void
cs_ask_to_replace (GtkWindow *parent, const GPtrArray *paths, guint n_files, CsAnswerFunc func, gpointer data,
                   GDestroyNotify free_data)
{
  guint count = paths->len;
  g_autofree char *first = cs_format_path (g_ptr_array_index (paths, 0));
  g_autofree char *title = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "Replace %u existing file?", "Replace %u existing files?", count), count);
  g_autofree char *text = g_strdup_printf (
    count == 1 ? _ ("“%s” is already there.") : _ ("“%s” and others are already there."), first);

  cs_ask (
    parent,
    (CsQuestion){ title, text, _ ("_Replace"), n_files > count ? _ ("_Skip Existing") : NULL, CS_ANSWER_YES },
    func, data, free_data);
}

static void
on_chosen (GtkNativeDialog *chooser, int response, gpointer user_data)
{
  const Pending *pending = user_data;
  GtkWindow *parent = gtk_native_dialog_get_transient_for (chooser);
  G_GNUC_UNUSED g_autoptr (GObject) held = g_object_steal_data (G_OBJECT (parent), "cs-chooser");
  g_autoptr (GFile) file =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser)) : NULL;

  if (file != NULL && g_file_peek_path (file) == NULL)
    gtk_widget_activate_action (GTK_WIDGET (parent), "win.show-error", "s",
                                _ ("Only places on this computer can be used."));
  pending->on_chosen (parent, file != NULL ? g_file_peek_path (file) : NULL, pending->data);
}

GtkFileChooser *
cs_choose (GtkWindow *parent, const char *title, GtkFileChooserAction action, const char *accept,
           CsChosenFunc func, gpointer data, GDestroyNotify free_data)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (title, parent, action, accept, NULL);

  g_object_set_data_full (G_OBJECT (parent), "cs-chooser", chooser, g_object_unref);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_signal_connect_data (chooser, "response", G_CALLBACK (on_chosen),
                         g_memdup2 (&(Pending){ NULL, func, data, free_data }, sizeof (Pending)),
                         free_pending, 0);
  return GTK_FILE_CHOOSER (chooser);
}

void
cs_chooser_add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  for (; *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes + 1);
  gtk_file_chooser_add_filter (chooser, filter);
}

void
cs_choose_library_folder (GtkWindow *parent, CsChosenFunc func)
{
  GtkFileChooser *chooser = cs_choose (parent, _ ("Choose a Studio, LDraw or Game Project Folder"),
                                       GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Add"), func, NULL, NULL);

  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
cs_choose_library_zip (GtkWindow *parent, CsChosenFunc func)
{
  GtkFileChooser *chooser = cs_choose (parent, _ ("Choose a Zipped Library"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                       _ ("_Add"), func, NULL, NULL);

  cs_chooser_add_filter (chooser, _ ("Zip files"), (const char *[]){ ".zip", NULL });
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
