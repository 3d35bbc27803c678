/* Saving and leaving: the questions that keep edits from being lost. */
#include "src/commands/edit.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

/* The question about invalid sizes names this many. */
#define MAX_NAMED 5

static void start_save (CsWindow *self, CsSave *save);

/* It copies the target. */
static void
set_departure (CsWindow *self, CsDeparture departure)
{
  cs_target_set (&self->departure.target, departure.target);
  self->departure.closes = departure.closes;
  self->departure.route = departure.route;
}

static void
stay (CsWindow *self)
{
  self->saving = FALSE;
  if (self->departure.target.name != NULL) {
    g_clear_pointer (&self->to_select, cs_diagnostic_unref);
    cs_browser_show_part (self->browser, cs_loader_get_part (cs_document_get_loader (self->document)));
  }
  set_departure (self, (CsDeparture){ 0 });
}

static void
depart (CsWindow *self)
{
  CsTarget target = self->departure.target;
  g_autofree char *name = g_steal_pointer (&self->departure.target.name);

  self->saving = FALSE;
  if (name != NULL)
    cs_window_travel (self, target, self->departure.route);
  if (self->departure.closes) {
    cs_document_abandon (self->document);
    self->closed = TRUE;
    gtk_window_destroy (GTK_WINDOW (self));
  }
}

void
cs_window_report_save (CsWindow *self, const CsSave *save)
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
    cs_window_show_message (self,
                            save->failure != NULL || save->outranked != NULL || *losses != NULL
                              ? CS_MESSAGE_ERROR
                              : CS_MESSAGE_DONE,
                            g_strchug (text->str));
  if (save->n_written > 0 && save->used_custom_parts &&
      cs_library_index_get_library (save->index, save->custom_parts) == NULL)
    cs_window_add_library (self, save->custom_parts);
}

/* A level that goes to another file is opened from there afterwards. */
static void
on_place_chosen (GtkWindow *window, const char *path, gpointer data)
{
  CsWindow *self = CS_WINDOW (window);
  CsSave *save = data;

  if (path == NULL) {
    stay (self);
    return;
  }
  cs_save_redirect (save, path);
  if (save->needs_path->level != NULL && self->departure.target.name == NULL && !self->departure.closes)
    set_departure (
      self, (CsDeparture){ FALSE, { .kind = CS_TARGET_FILE, .name = save->needs_path->path }, CS_ROUTE_NEW });
  start_save (self, save);
}

static void
choose_place (CsWindow *self, CsSave *save)
{
  gboolean is_level = save->needs_path->level != NULL;
  GtkFileChooser *chooser =
    cs_choose (GTK_WINDOW (self), is_level ? _ ("Save a Copy") : _ ("Choose a CustomParts Folder"),
               is_level ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Save"),
               on_place_chosen, cs_save_ref (save), (GDestroyNotify) cs_save_unref);

  if (is_level)
    gtk_file_chooser_set_current_name (chooser, save->needs_path->name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
on_place_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsSave *save = data;

  if (answer == CS_ANSWER_OTHER || (answer == CS_ANSWER_YES && save->needs_path->level != NULL))
    choose_place (CS_WINDOW (window), save);
  else
    on_place_chosen (window, answer == CS_ANSWER_YES ? save->suggestion.root : NULL, save);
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
ask_for_place (CsWindow *self, CsSave *save)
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

  cs_ask (GTK_WINDOW (self), save->needs_path->level != NULL ? for_level : for_part, on_place_answer,
          cs_save_ref (save), (GDestroyNotify) cs_save_unref);
}

static void
on_go_on_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsSave *save = data;

  if (save->in_the_way->len > 0)
    save->existing = CS_OVERWRITE_REPLACE;
  if (answer == CS_ANSWER_YES)
    start_save (CS_WINDOW (window), save);
  else
    stay (CS_WINDOW (window));
}

static void
ask_about_change (CsWindow *self, CsSave *save)
{
  g_autofree char *place = cs_format_path (g_ptr_array_index (save->in_the_way, 0));
  g_autofree char *text = g_strdup_printf (
    save->in_the_way->len == 1
      ? _ ("“%s” is not what you started from. Saving replaces what is in it now.")
      : _ ("“%s” and others are not what you started from. Saving replaces what is in them now."),
    place);

  cs_ask (GTK_WINDOW (self),
          (CsQuestion){ _ ("The file has changed on disk"), text, _ ("_Replace"), NULL, CS_ANSWER_YES },
          on_go_on_answer, cs_save_ref (save), (GDestroyNotify) cs_save_unref);
}

static void
on_saved (GObject *document, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsWindow) self = user_data;
  g_autoptr (CsSave) save = cs_document_save_finish (CS_DOCUMENT (document), result);

  if (self->closed)
    return;
  if (save->needs_path != NULL) {
    ask_for_place (self, save);
  } else if (save->in_the_way->len > 0) {
    ask_about_change (self, save);
  } else {

    cs_window_report_save (self, save);
    if (cs_document_is_modified (self->document))
      stay (self);
    else
      depart (self);
  }
}

static void
start_save (CsWindow *self, CsSave *save)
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
cs_window_save (CsWindow *self)
{
  g_autoptr (CsSave) save = NULL;
  g_auto (CsDiagnostics) invalid = { 0 };
  g_autofree char *text = NULL;

  if (self->saving || cs_editor_is_editing (cs_document_get_editor (self->document)))
    return;
  self->saving = TRUE;
  save = cs_document_list_unsaved (self->document);
  cs_edit_list_invalid (self->document, &invalid);
  if (invalid.len == 0) {
    start_save (self, save);
    return;
  }
  text = name_invalid (&invalid);
  cs_ask (GTK_WINDOW (self),
          (CsQuestion){ _ ("Save with invalid sizes?"), text, _ ("Save _Anyway"), NULL, CS_ANSWER_CANCEL },
          on_go_on_answer, cs_save_ref (save), (GDestroyNotify) cs_save_unref);
}

static void
on_leave_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  if (answer == CS_ANSWER_YES)
    cs_window_save (CS_WINDOW (window));
  else if (answer == CS_ANSWER_OTHER)
    depart (CS_WINDOW (window));
  else
    stay (CS_WINDOW (window));
}

/* A save that is under way ends in the departure, so there is nothing to ask. */
static void
ask_to_leave (CsWindow *self, CsDeparture departure)
{
  gboolean is_asking = self->departure.closes || self->departure.target.name != NULL;
  g_autofree char *text = g_strdup_printf (_ ("The edits in “%s” will be lost unless they are saved."),
                                           cs_document_get_analysis (self->document)->scene->name);

  set_departure (self, departure);
  if (!self->saving && !is_asking)
    cs_ask (GTK_WINDOW (self),
            (CsQuestion){ _ ("Save the changes?"), text, _ ("_Save"), _ ("_Discard"), CS_ANSWER_OTHER },
            on_leave_answer, NULL, NULL);
}

/* A field makes its edit when it loses the focus. */
static void
finish_typing (CsWindow *self)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));

  if (focus != NULL && GTK_IS_TEXT (focus) && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->inspector)))
    gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
}

void
cs_window_open_target (CsWindow *self, CsTarget target, CsRoute route)
{
  finish_typing (self);
  if (cs_document_is_modified (self->document))
    ask_to_leave (self, (CsDeparture){ FALSE, target, route });
  else
    cs_window_travel (self, target, route);
}

void
cs_window_open (CsWindow *self, CsTargetKind kind, const char *target)
{
  cs_window_open_target (self, (CsTarget){ .kind = kind, .name = (char *) target }, CS_ROUTE_NEW);
}

gboolean
cs_window_ask_to_close (CsWindow *self)
{
  finish_typing (self);
  if (!cs_document_is_modified (self->document))
    return FALSE;
  ask_to_leave (self, (CsDeparture){ .closes = TRUE });
  return TRUE;
}
