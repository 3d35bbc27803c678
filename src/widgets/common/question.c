#include "src/widgets/common/question.h"

#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsAnswerFunc on_answer;
  CsChosenFunc on_chosen;
  gpointer data;
  GDestroyNotify free_data;
  GtkWindow *parent; /* Of a question, which goes with it */
} Pending;

/* By CsAnswer. */
static const char *const responses[] = { "cancel", "other", "yes" };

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
  if (!ADW_IS_MESSAGE_DIALOG (dialog))
    gtk_window_set_application (dialog, gtk_window_get_application (parent));
}

static void
on_answered (const Pending *pending, const char *response)
{
  g_autoptr (GtkWindow) parent = g_object_ref (pending->parent);
  CsAnswer answer = CS_ANSWER_YES;

  while (answer > CS_ANSWER_CANCEL && !g_str_equal (response, responses[answer]))
    answer--;
  pending->on_answer (parent, answer, pending->data);
}

static GtkWindow *
question_new (GtkWindow *parent, CsQuestion question, CsAnswerFunc func, gpointer data,
              GDestroyNotify free_data)
{
  g_autofree char *text = g_utf8_make_valid (question.text, -1);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, question.title, text));
  const char *const labels[] = { _ ("_Cancel"), question.other, question.yes };

  cs_dialog_attach (GTK_WINDOW (dialog), parent);
  for (CsAnswer answer = CS_ANSWER_CANCEL; answer <= CS_ANSWER_YES; answer++) {
    if (labels[answer] != NULL)
      adw_message_dialog_add_response (dialog, responses[answer], labels[answer]);
  }
  adw_message_dialog_set_response_appearance (dialog, responses[CS_ANSWER_YES], ADW_RESPONSE_SUGGESTED);
  if (question.destructive != CS_ANSWER_CANCEL)
    adw_message_dialog_set_response_appearance (dialog, responses[question.destructive],
                                                ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (dialog, responses[CS_ANSWER_CANCEL]);
  adw_message_dialog_set_default_response (
    dialog, responses[question.destructive != CS_ANSWER_YES ? CS_ANSWER_YES : CS_ANSWER_CANCEL]);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_answered),
                         g_memdup2 (&(Pending){ func, NULL, data, free_data, parent }, sizeof (Pending)),
                         free_pending, G_CONNECT_SWAPPED);
  return GTK_WINDOW (dialog);
}

void
cs_ask (GtkWindow *parent, CsQuestion question, CsAnswerFunc func, gpointer data, GDestroyNotify free_data)
{
  gtk_window_present (question_new (parent, question, func, data, free_data));
}

void
cs_ask_with_widget (GtkWindow *parent, CsQuestion question, GtkWidget *child, CsAnswerFunc func)
{
  GtkWindow *dialog = question_new (parent, question, func, g_object_ref_sink (child), g_object_unref);

  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog), child);
  gtk_window_present (dialog);
  if (GTK_IS_EDITABLE (child))
    gtk_widget_grab_focus (child);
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
                         g_memdup2 (&(Pending){ NULL, func, data, free_data, NULL }, sizeof (Pending)),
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

  cs_chooser_add_filter (chooser, _ ("Zip files"), (const char *[]){ ".zip", ".csl", NULL });
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
