/* Install for Studio, Revert to Studio's, and undoing the last write: their questions and their messages. */
#include "importers/library/custom-parts.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

/* The result of a job, or NULL if it has failed, which is then shown, or if the window has closed. */
static gpointer
take_result (CsWindow *self, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  gpointer value = !self->closed ? g_task_propagate_pointer (G_TASK (result), &error) : NULL;

  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, error->message);
  return value;
}

static CsLibraryIndex *
get_index (CsWindow *self)
{
  return cs_loader_get_index (cs_document_get_loader (self->document));
}

/* @write may be NULL. A file may be the first in a new folder, which nothing watches yet, so the open part is
 * read again. */
static void
set_last_write (CsWindow *self, CsWrite *write)
{
  g_clear_pointer (&self->last_write, cs_write_unref);
  self->last_write = write != NULL ? cs_write_ref (write) : NULL;
  cs_action_map_enable (G_ACTION_MAP (self), "undo-write", write != NULL);
  cs_guide_note_write (self->guide, write != NULL ? write->root : NULL);
  if (cs_window_get_generable (self) != NULL)
    cs_loader_reload_later (cs_document_get_loader (self->document));
}

void
cs_window_offer_undo (CsWindow *self, CsWrite *write)
{
  if (write->changes->len == 0)
    return;
  set_last_write (self, write);
  cs_messenger_add_button (self->messenger, _ ("_Undo"), "win.undo-write");
}

static void
on_undone (GObject *source, GAsyncResult *result, gpointer window)
{
  g_autoptr (CsWindow) self = window;
  g_autoptr (CsWrite) undone = take_result (self, result);
  g_autofree char *folder = undone != NULL ? cs_format_path (undone->root) : NULL;
  g_autofree char *text = undone != NULL ? g_strdup_printf (_ ("%s is as it was before."), folder) : NULL;

  if (undone == NULL)
    return;
  set_last_write (self, NULL);
  cs_messenger_show (self->messenger, CS_MESSAGE_DONE, text);
}

static void
undo_write (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;

  cs_write_undo_async (self->last_write, self->jobs, on_undone, g_object_ref (self));
}

typedef struct {
  CsWindow *window;
  CsInstall *install;
} Installing;

static void
on_installed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Installing *installing = user_data;
  g_autoptr (CsWindow) self = installing->window;
  g_autoptr (CsInstall) install = installing->install;
  g_autoptr (CsWrite) write = take_result (self, result);
  g_autofree char *folder = cs_format_path (install->root);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_written = 0;

  if (write == NULL)
    return;
  for (guint i = 0; i < install->files->len; i++)
    n_written += !cs_install_keeps (install, i);
  g_string_printf (text, _ ("Installed %s in %s. Files written: %u of %u."), install->name, folder, n_written,
                   install->files->len);
  for (guint i = 0; i < install->notes->len; i++)
    g_string_append_printf (text, " %s", (const char *) g_ptr_array_index (install->notes, i));
  cs_messenger_show (self->messenger, install->notes->len > 0 ? CS_MESSAGE_ERROR : CS_MESSAGE_DONE,
                     text->str);
  cs_window_offer_undo (self, write);
  cs_guide_note_write (self->guide, install->root);
  if (cs_library_index_get_library (get_index (self), install->root) == NULL)
    cs_window_add_library (self, install->root);
}

static void
on_replace_answer (GtkWindow *window, CsAnswer answer, gpointer install)
{
  if (answer == CS_ANSWER_YES)
    cs_install_run_async (
      install, CS_WINDOW (window)->jobs, on_installed,
      g_memdup2 (&(Installing){ g_object_ref (CS_WINDOW (window)), cs_install_ref (install) },
                 sizeof (Installing)));
}

/* Some of a part is no use, so there is no skipping what is in the way. */
static void
on_official_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsInstall *install = data;

  if (answer == CS_ANSWER_YES && install->in_the_way->len > 0)
    cs_ask_to_replace (window, install->in_the_way, install->in_the_way->len, on_replace_answer,
                       cs_install_ref (install), (GDestroyNotify) cs_install_unref);
  else
    on_replace_answer (window, answer, install);
}

static void
on_planned (GObject *source, GAsyncResult *result, gpointer window)
{
  g_autoptr (CsWindow) self = window;
  g_autoptr (CsInstall) install = take_result (self, result);

  if (install != NULL && install->is_official)
    cs_ask (window,
            (CsQuestion){ _ ("Studio has a part of this name"), cs_custom_parts_describe_doubt (),
                          _ ("_Install"), NULL, CS_ANSWER_CANCEL },
            on_official_answer, cs_install_ref (install), (GDestroyNotify) cs_install_unref);
  else if (install != NULL)
    on_official_answer (window, CS_ANSWER_YES, install);
}

static void
install_in (GtkWindow *window, const char *folder, gpointer data)
{
  CsWindow *self = CS_WINDOW (window);

  if (folder != NULL && cs_window_get_generable (self) != NULL)
    cs_install_plan_async (self->jobs, get_index (self), cs_window_get_generable (self), folder, on_planned,
                           g_object_ref (self));
}

static void
on_place_answer (GtkWindow *window, CsAnswer answer, gpointer studios)
{
  if (answer == CS_ANSWER_YES && studios != NULL)
    install_in (window, studios, NULL);
  else if (answer != CS_ANSWER_CANCEL)
    gtk_native_dialog_show (GTK_NATIVE_DIALOG (cs_choose (window, _ ("Choose a CustomParts Folder"),
                                                          GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                          _ ("_Install"), install_in, NULL, NULL)));
}

static void
install (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;
  g_auto (CsCustomParts) found = cs_custom_parts_find (NULL);
  g_autofree char *folder = cs_format_path (found.root);
  g_autofree char *title =
    g_strdup_printf (_ ("Install %s for Studio?"), cs_window_get_generable (self)->name);
  g_autofree char *place = found.is_studios ? g_strdup_printf (_ ("They go into %s."), folder)
                                            : g_strdup (_ ("Studio was not found."));
  g_autofree char *text = g_strdup_printf (
    "%s %s\n\n%s",
    _ ("This copies the part, the subfiles that Studio lacks, its collider and its connectors, and "
       "generates what is missing."),
    place, _ ("No generated file has been tried in Studio, so check the part there."));

  cs_ask (GTK_WINDOW (self),
          found.is_studios
            ? (CsQuestion){ title, text, _ ("_Install"), _ ("Choose _Folder…"), CS_ANSWER_CANCEL }
            : (CsQuestion){ title, text, _ ("Choose _Folder…"), NULL, CS_ANSWER_CANCEL },
          on_place_answer, found.is_studios ? g_strdup (found.root) : NULL, g_free);
}

/* What @uninstall does to the files, and the first reason why a part stays. */
static GString *
describe_uninstall (const CsUninstall *uninstall)
{
  g_autofree char *folder = cs_format_path (uninstall->root);
  GString *text = g_string_new (NULL);

  if (uninstall->counts[CS_UNINSTALL_REMOVED] + uninstall->counts[CS_UNINSTALL_RESTORED] > 0)
    g_string_printf (text, _ ("Reverted in %s. Files removed: %u. Earlier files put back: %u."), folder,
                     uninstall->counts[CS_UNINSTALL_REMOVED], uninstall->counts[CS_UNINSTALL_RESTORED]);
  if (uninstall->refusals->len > uninstall->n_unknown || (text->len == 0 && uninstall->n_unknown > 0))
    g_string_append_printf (text, "%s%s.", text->len > 0 ? " " : "",
                            (const char *) g_ptr_array_index (uninstall->refusals, 0));
  return text->len > 0 ? text : g_string_assign (text, _ ("Nothing was changed."));
}

static void
on_reverted (GObject *source, GAsyncResult *result, gpointer window)
{
  g_autoptr (CsWindow) self = window;
  g_autoptr (CsUninstall) done = take_result (self, result);
  g_autoptr (CsWrite) write = done != NULL ? cs_write_new (done->root, done->changes) : NULL;
  g_autoptr (GString) text = done != NULL ? describe_uninstall (done) : NULL;

  if (done == NULL)
    return;
  cs_messenger_show (self->messenger, CS_MESSAGE_DONE, text->str);
  cs_window_offer_undo (self, write);
}

static void
on_revert_answer (GtkWindow *window, CsAnswer answer, gpointer parts)
{
  CsWindow *self = CS_WINDOW (window);

  if (answer != CS_ANSWER_CANCEL)
    cs_uninstall_async (self->jobs, get_index (self), parts,
                        answer == CS_ANSWER_YES ? CS_UNINSTALL_TAKES_EDITED : 0, on_reverted,
                        g_object_ref (self));
}

typedef struct {
  CsWindow *window;
  GStrv parts;
} Reverting;

/* Only the user's own work is worth a question. All else can be made again, and the message offers Undo. */
static void
on_revert_planned (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Reverting *reverting = user_data;
  g_autoptr (CsWindow) self = reverting->window;
  g_auto (GStrv) parts = reverting->parts;
  g_autoptr (CsUninstall) plan = take_result (self, result);
  guint n_edited = plan != NULL ? plan->counts[CS_UNINSTALL_KEPT_EDITED] : 0;
  g_autofree char *text =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u of the files has been edited by hand.",
                                  "%u of the files have been edited by hand.", n_edited),
                     n_edited);

  if (n_edited > 0)
    cs_ask (GTK_WINDOW (self),
            (CsQuestion){ _ ("Take back your edits too?"), text, _ ("_Revert All"),
                          plan->counts[CS_UNINSTALL_REMOVED] + plan->counts[CS_UNINSTALL_RESTORED] > 0
                            ? _ ("_Keep Edited")
                            : NULL,
                          CS_ANSWER_YES },
            on_revert_answer, g_steal_pointer (&parts), (GDestroyNotify) g_strfreev);
  else if (plan != NULL)
    on_revert_answer (GTK_WINDOW (self), CS_ANSWER_OTHER, parts);
}

static void
revert (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;
  const CsActor *open = cs_window_get_generable (self);
  GStrv parts = cs_window_dup_selected_parts (self);

  if (parts == NULL && open != NULL)
    parts = g_strdupv ((char *[]){ (char *) open->name, NULL });
  if (parts != NULL)
    cs_uninstall_async (self->jobs, get_index (self), (const char *const *) parts, CS_UNINSTALL_DRY_RUN,
                        on_revert_planned,
                        g_memdup2 (&(Reverting){ g_object_ref (self), parts }, sizeof (Reverting)));
}

void
cs_window_add_install_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "install", .activate = install },
    { .name = "revert", .activate = revert },
    { .name = "undo-write", .activate = undo_write },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  cs_action_map_enable (G_ACTION_MAP (self), "undo-write", FALSE);
}
