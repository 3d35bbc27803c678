#include "src/widgets/controllers/saver.h"

#include "src/commands/edit.h"
#include "src/widgets/common/question.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

/* The question about invalid sizes names this many. */
#define MAX_NAMED 5

struct _CsSaver {
  GObject parent_instance;

  GtkWindow *window; /* NULL once that has gone, and its questions with it */
  CsDocument *document;
  CsMessenger *messenger;

  CsSave *save;   /* That is under way, or waits for an answer; may be NULL */
  char *new_path; /* Where that puts a level, if not into its own file */

  /* What the user was about to do when unsaved edits came in the way; may be NULL. */
  CsLeaveFunc leave;
  gpointer leaver;
};

G_DEFINE_FINAL_TYPE (CsSaver, cs_saver, G_TYPE_OBJECT)

static guint leaving_signal;
static guint saved_as_signal;
static guint library_made_signal;

static void start_save (CsSaver *self, CsSave *save);

/* Ends a save, or a question about unsaved edits. The window may be gone afterwards. */
static void
finish (CsSaver *self, gboolean may_leave)
{
  g_autofree char *path = g_steal_pointer (&self->new_path);
  CsLeaveFunc leave = self->leave;

  g_clear_pointer (&self->save, cs_save_unref);
  self->leave = NULL;
  if (leave != NULL)
    leave (self->leaver, may_leave);
  else if (path != NULL && may_leave)
    g_signal_emit (self, saved_as_signal, 0, path);
}

void
cs_saver_report (CsSaver *self, const CsSave *save)
{
  g_autofree char *place = save->n_written == 1 && save->files->len == 1
                             ? cs_format_path (g_array_index (save->files, CsSaveFile, 0).path)
                             : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) losses = cs_output_describe_losses (&save->output);

  if (place != NULL)
    g_string_printf (text, _ ("Saved %s."), place);
  else if (save->files->len > 1)
    g_string_printf (
      text, g_dngettext (GETTEXT_PACKAGE, "Saved %u file of %u.", "Saved %u files of %u.", save->n_written),
      save->n_written, save->files->len);
  if (save->failure != NULL)
    g_string_append_printf (text, " %s.", save->failure);
  else if (save->outranked != NULL)
    g_string_append_printf (text,
                            _ (" “%s” comes first among the libraries, so its file is still the one in use."),
                            save->outranked);
  for (char *const *loss = losses; *loss != NULL && save->n_written > 0; loss++)
    g_string_append_printf (text, " %s", *loss);
  if (text->len > 0)
    cs_messenger_show (self->messenger,
                       save->failure != NULL || save->outranked != NULL || *losses != NULL ? CS_MESSAGE_ERROR
                                                                                           : CS_MESSAGE_DONE,
                       g_strchug (text->str));
  if (save->n_written > 0 && save->used_custom_parts &&
      cs_library_index_get_library (save->index, save->custom_parts) == NULL)
    g_signal_emit (self, library_made_signal, 0, save->custom_parts);
}

/* A level that goes to another file is opened from there afterwards. */
static void
on_place_chosen (GtkWindow *window, const char *path, gpointer data)
{
  CsSaver *self = data;
  CsSave *save = self->save;

  if (path == NULL) {
    finish (self, FALSE);
    return;
  }
  cs_save_redirect (save, path);
  if (save->needs_path->level != NULL) {
    g_free (self->new_path);
    self->new_path = g_strdup (save->needs_path->path);
  }
  start_save (self, save);
}

static void
choose_place (CsSaver *self, CsSave *save)
{
  gboolean is_level = save->needs_path->level != NULL;
  GtkFileChooser *chooser =
    cs_choose (self->window, is_level ? _ ("Save a Copy") : _ ("Choose a CustomParts Folder"),
               is_level ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Save"),
               on_place_chosen, self, NULL);

  if (is_level)
    gtk_file_chooser_set_current_name (chooser, save->needs_path->name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
on_place_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsSaver *self = data;
  CsSave *save = self->save;

  if (answer == CS_ANSWER_OTHER || (answer == CS_ANSWER_YES && save->needs_path->level != NULL))
    choose_place (self, save);
  else
    on_place_chosen (window, answer == CS_ANSWER_YES ? save->suggestion.root : NULL, self);
}

static char *
explain_need (const CsSave *save)
{
  g_autofree char *place = save->needs_path->path != NULL ? cs_format_path (save->needs_path->path) : NULL;

  if (place == NULL)
    return g_strdup_printf (_ ("“%s” has no collider file yet."), save->needs_path->name);
  if (save->has_lost_folder)
    return g_strdup_printf (_ ("The folder of “%s” has been removed or renamed."), place);
  return g_strdup_printf (_ ("“%s” is read-only, or belongs to Studio."), place);
}

static void
ask_for_place (CsSaver *self, CsSave *save)
{
  g_autofree char *folder = cs_format_path (save->suggestion.root);
  g_autofree char *why = explain_need (save);
  g_autofree char *rank = g_strdup_printf (_ ("Colliderscope uses a file in “%s” before any other."), folder);
  g_autofree char *text = g_strdup_printf ("%s %s\n\n%s", why, rank,
                                           save->suggestion.is_studios
                                             ? cs_custom_parts_describe_doubt ()
                                             : _ ("Studio was not found, and does not read that folder."));
  CsQuestion for_part = { _ ("Save to your CustomParts folder?"), text, _ ("_Save There"),
                          _ ("_Other Folder…"), CS_ANSWER_CANCEL };
  CsQuestion for_level = { _ ("Save a copy?"), why, _ ("_Save As…"), NULL, CS_ANSWER_CANCEL };

  cs_ask (self->window, save->needs_path->level != NULL ? for_level : for_part, on_place_answer, self, NULL);
}

static void
on_go_on_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsSaver *self = data;
  CsSave *save = self->save;

  if (save->in_the_way->len > 0)
    save->existing = CS_OVERWRITE_REPLACE;
  if (answer == CS_ANSWER_YES)
    start_save (self, save);
  else
    finish (self, FALSE);
}

static void
ask_about_change (CsSaver *self, CsSave *save)
{
  g_autofree char *place = cs_format_path (g_ptr_array_index (save->in_the_way, 0));
  g_autofree char *text = g_strdup_printf (
    save->in_the_way->len == 1
      ? _ ("“%s” is not what you started from. Saving replaces what is in it now.")
      : _ ("“%s” and others are not what you started from. Saving replaces what is in them now."),
    place);

  cs_ask (self->window,
          (CsQuestion){ _ ("The file has changed on disk"), text, _ ("_Replace"), NULL, CS_ANSWER_YES },
          on_go_on_answer, self, NULL);
}

static void
on_saved (GObject *document, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsSaver) self = user_data;
  g_autoptr (CsSave) save = cs_document_save_finish (CS_DOCUMENT (document), result);

  if (self->window == NULL)
    return;
  g_clear_pointer (&self->save, cs_save_unref);
  self->save = cs_save_ref (save);
  if (save->needs_path != NULL) {
    ask_for_place (self, save);
  } else if (save->in_the_way->len > 0) {
    ask_about_change (self, save);
  } else {
    cs_saver_report (self, save);
    finish (self, !cs_document_is_modified (self->document));
  }
}

static void
start_save (CsSaver *self, CsSave *save)
{
  cs_document_save_async (self->document, save, NULL, on_saved, g_object_ref (self));
}

static char *
name_invalid (const CsDiagnostics *invalid)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (invalid->len, MAX_NAMED); i++) {
    const CsDiagnostic *diagnostic = invalid->items[i];

    if (diagnostic->element.index != CS_NO_INDEX)
      g_string_append_printf (text, _ ("%s, shape %u: "), diagnostic->actor_name,
                              diagnostic->element.index + 1);
    g_string_append_printf (text, "%s.\n", diagnostic->message);
  }
  if (invalid->len > MAX_NAMED)
    g_string_append (text, _ ("The diagnostics list the others."));
  return g_strchomp (g_string_free (text, FALSE));
}

void
cs_saver_save (CsSaver *self)
{
  g_auto (CsDiagnostics) invalid = { 0 };
  g_autofree char *text = NULL;

  if (self->save != NULL || cs_editor_is_editing (cs_document_get_editor (self->document)))
    return;
  self->save = cs_document_list_unsaved (self->document);
  cs_edit_list_invalid (self->document, &invalid);
  if (invalid.len == 0) {
    start_save (self, self->save);
    return;
  }
  text = name_invalid (&invalid);
  cs_ask (self->window,
          (CsQuestion){ _ ("Save with invalid sizes?"), text, _ ("Save _Anyway"), NULL, CS_ANSWER_CANCEL },
          on_go_on_answer, self, NULL);
}

static void
on_leave_answer (GtkWindow *window, CsAnswer answer, gpointer self)
{
  if (answer == CS_ANSWER_YES)
    cs_saver_save (self);
  else
    finish (self, answer == CS_ANSWER_OTHER);
}

/* A save that is under way ends in leaving, so there is nothing to ask. */
gboolean
cs_saver_hold_back (CsSaver *self, CsLeaveFunc func, gpointer owner)
{
  gboolean is_busy = self->save != NULL || self->leave != NULL;
  g_autofree char *text = NULL;

  g_signal_emit (self, leaving_signal, 0);
  if (!cs_document_is_modified (self->document))
    return FALSE;
  self->leave = func;
  self->leaver = owner;
  text = g_strdup_printf (_ ("The edits in “%s” will be lost unless they are saved."),
                          cs_document_get_analysis (self->document)->scene->name);
  if (!is_busy)
    cs_ask (self->window,
            (CsQuestion){ _ ("Save the changes?"), text, _ ("_Save"), _ ("_Discard"), CS_ANSWER_OTHER },
            on_leave_answer, self, NULL);
  return TRUE;
}

static void
cs_saver_dispose (GObject *object)
{
  CsSaver *self = CS_SAVER (object);

  self->window = NULL;
  g_clear_pointer (&self->save, cs_save_unref);
  g_clear_pointer (&self->new_path, g_free);
  g_clear_object (&self->messenger);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (cs_saver_parent_class)->dispose (object);
}

static void
cs_saver_class_init (CsSaverClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_saver_dispose;
  leaving_signal =
    g_signal_new ("leaving", CS_TYPE_SAVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  saved_as_signal = g_signal_new ("saved-as", CS_TYPE_SAVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
  library_made_signal = g_signal_new ("library-made", CS_TYPE_SAVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_saver_init (CsSaver *self)
{
}

CsSaver *
cs_saver_new (GtkWindow *window, CsDocument *document, CsMessenger *messenger)
{
  CsSaver *self = g_object_new (CS_TYPE_SAVER, NULL);

  self->window = window;
  self->document = g_object_ref (document);
  self->messenger = g_object_ref (messenger);
  return self;
}
