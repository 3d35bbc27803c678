/* Install for Studio: the questions on where a part goes, and on what it replaces there. */
#include "importers/library/custom-parts.h"
#include "src/document/install.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static void on_written (GObject *source, GAsyncResult *result, gpointer user_data);

static void
on_replace_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsSave *save = data;

  save->existing = answer == CS_ANSWER_YES ? CS_OVERWRITE_REPLACE : CS_OVERWRITE_SKIP;
  if (answer != CS_ANSWER_CANCEL)
    cs_save_run_async (save, CS_WINDOW (window)->jobs, NULL, on_written, g_object_ref (window));
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsWindow) self = user_data;
  g_autoptr (CsSave) save = cs_save_run_finish (result);
  g_autofree char *folder = cs_format_path (save->custom_parts);
  g_autofree char *text = g_strdup_printf (_ ("Installed %s in %s. Files written: %u of %u."),
                                           g_array_index (save->files, CsSaveFile, 0).name, folder,
                                           save->n_written, save->files->len);

  if (self->closed)
    return;
  if (save->in_the_way->len > 0)
    cs_ask_to_replace (GTK_WINDOW (self), save->in_the_way, save->files->len, on_replace_answer,
                       cs_save_ref (save), (GDestroyNotify) cs_save_unref);
  else if (save->failure != NULL)
    cs_window_show_message (self, CS_MESSAGE_ERROR, save->failure);
  else
    cs_window_show_message (self, CS_MESSAGE_DONE, text);
}

static void
on_prepared (GObject *source, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsSave) save = cs_install_prepare_finish (result, &error);

  if (save != NULL)
    cs_save_run_async (save, CS_WINDOW (window)->jobs, NULL, on_written, g_object_ref (window));
  else
    cs_window_report_failure (window, error);
}

static void
install_in (GtkWindow *window, const char *folder, gpointer data)
{
  CsWindow *self = CS_WINDOW (window);

  if (folder != NULL && cs_window_get_generable (self) != NULL)
    cs_install_prepare_async (self->jobs, cs_loader_get_index (cs_document_get_loader (self->document)),
                              cs_window_get_generable (self), folder, self->cancellable, on_prepared, self);
}

static void
on_answer (GtkWindow *window, CsAnswer answer, gpointer studios)
{
  if (answer == CS_ANSWER_YES && studios != NULL)
    install_in (window, studios, NULL);
  else if (answer != CS_ANSWER_CANCEL)
    gtk_native_dialog_show (GTK_NATIVE_DIALOG (cs_choose (window, _ ("Choose a CustomParts Folder"),
                                                          GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                          _ ("_Install"), install_in, NULL, NULL)));
}

void
cs_window_install (CsWindow *self)
{
  char *studios = cs_custom_parts_find_studios ();
  g_autofree char *folder = studios != NULL ? cs_format_path (studios) : NULL;
  g_autofree char *title =
    g_strdup_printf (_ ("Install %s for Studio?"), cs_window_get_generable (self)->name);
  g_autofree char *place = folder != NULL ? g_strdup_printf (_ ("They go into %s."), folder)
                                          : g_strdup (_ ("Studio's CustomParts folder was not found."));
  g_autofree char *text =
    g_strdup_printf ("%s %s\n\n%s",
                     _ ("This copies the part, its own subfiles, its collider and its connectors, and "
                        "generates what is missing."),
                     place, _ ("No generated file has been tried in Studio, so check the part there."));

  cs_ask (GTK_WINDOW (self),
          studios != NULL
            ? (CsQuestion){ title, text, _ ("_Install"), _ ("Choose _Folder…"), CS_ANSWER_CANCEL }
            : (CsQuestion){ title, text, _ ("Choose _Folder…"), NULL, CS_ANSWER_CANCEL },
          on_answer, studios, g_free);
}
