/* Opening targets and libraries, and what is said when that fails. */
#include "importers/conversion/mesh-part.h"
#include "importers/formats.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

void
cs_window_on_libraries_failed (CsWindow *self, const char *message)
{
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, message);
}

void
cs_window_on_document_failed (CsWindow *self, const char *message)
{
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  cs_messenger_show (self->messenger, CS_MESSAGE_LOAD_FAILED, message);
}

void
cs_window_report_failure (gpointer window, const GError *error)
{
  /* The window cancels its requests as it goes, so it is still there for any other outcome. */
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    cs_window_on_document_failed (window, error->message);
}

void
cs_window_on_opened (GObject *document, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;

  cs_document_open_finish (CS_DOCUMENT (document), result, &error);
  cs_window_report_failure (window, error);
}

/* Failures come by the manager's signal. This is for a cancellation that leaves the window with no libraries.
 */
void
cs_window_on_libraries_loaded (GObject *source, GAsyncResult *result, gpointer window)
{
  CsLibraryManager *libraries = CS_LIBRARY_MANAGER (source);
  g_autoptr (GError) error = NULL;

  if (cs_library_manager_load_finish (libraries, result, &error) ||
      g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      cs_library_manager_get_catalog (libraries) == NULL)
    cs_window_on_libraries_failed (window, error->message);
}

void
cs_window_open (CsWindow *self, CsTargetKind kind, const char *target)
{
  if (cs_path_is_importable (target) && !cs_path_is_game_file (target))
    cs_window_import_mesh (self, target);
  else
    cs_navigator_open (self->navigator, (CsTarget){ .kind = kind, .name = (char *) target }, FALSE);
}

void
cs_window_add_library (CsWindow *self, const char *path)
{
  cs_window_show_welcome (self, FALSE);
  cs_library_manager_add_async (self->libraries, path, self->cancellable, cs_window_on_libraries_loaded,
                                self);
}

static void
on_file_queried (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsWindow) self = user_data;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (source), result, NULL);
  const char *path = g_file_peek_path (G_FILE (source));

  if (self->closed)
    return;
  cs_messenger_hide (self->messenger);
  if (path == NULL)
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, _ ("Only files on this computer can be opened."));
  else if (cs_name_is_zip (path) ||
           (info != NULL && g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY))
    cs_window_add_library (self, path);
  else
    cs_window_open (self, CS_TARGET_FILE, path);
}

void
cs_window_open_file (CsWindow *self, GFile *file)
{
  g_file_query_info_async (file, G_FILE_ATTRIBUTE_STANDARD_TYPE, G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT,
                           NULL, on_file_queried, g_object_ref (self));
}

void
cs_window_choose_readable (CsWindow *self, const char *title, const char *accept, CsChosenFunc func)
{
  GtkFileChooser *chooser =
    cs_choose (GTK_WINDOW (self), title, GTK_FILE_CHOOSER_ACTION_OPEN, accept, func, NULL, NULL);
  g_auto (GStrv) suffixes = cs_format_list_readable ();

  cs_chooser_add_filter (chooser, _ ("Parts, colliders, models and scenes"), (const char *const *) suffixes);
  cs_chooser_add_filter (chooser, _ ("Meshes"), cs_mesh_part_suffixes);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
