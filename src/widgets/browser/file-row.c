#include "src/widgets/browser/file-row.h"

#include "src/platform/desktop.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

struct _CsFileRow {
  GtkBox parent_instance;

  GtkLabel *name_label;
  GtkLabel *folder_label;
  GtkWidget *reveal_button;
  char *path;
};

G_DEFINE_FINAL_TYPE (CsFileRow, cs_file_row, GTK_TYPE_BOX)

/* A member of a zip is shown as the zip. File managers that cannot select a file open its folder. */
static void
reveal_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *uri = NULL;
  GError *error = NULL;

  while (!g_file_query_exists (file, NULL) && g_file_has_parent (folder, NULL)) {
    g_object_unref (file);
    file = folder;
    folder = g_file_get_parent (file);
  }
  uri = g_file_get_uri (folder);
  if (cs_desktop_show_file (file) || g_app_info_launch_default_for_uri (uri, NULL, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_revealed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsFileRow) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    return;
  message = g_strdup_printf (_ ("Cannot open a file manager: %s"), error->message);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-error", "s", message);
}

static void
on_reveal_clicked (CsFileRow *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_revealed, g_object_ref (self));

  g_task_set_task_data (task, g_strdup (self->path), g_free);
  g_task_run_in_thread (task, reveal_in_thread);
}

static void
cs_file_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_FILE_ROW);
  g_clear_pointer (&CS_FILE_ROW (object)->path, g_free);
  G_OBJECT_CLASS (cs_file_row_parent_class)->dispose (object);
}

static void
cs_file_row_class_init (CsFileRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_file_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("file-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsFileRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsFileRow, folder_label);
  gtk_widget_class_bind_template_child (widget_class, CsFileRow, reveal_button);
  gtk_widget_class_bind_template_callback (widget_class, on_reveal_clicked);
}

static void
cs_file_row_init (CsFileRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_file_row_set_path (CsFileRow *self, const char *path, gboolean located)
{
  g_autofree char *full = path != NULL ? cs_format_path (path) : g_strdup ("");
  g_autofree char *name = g_path_get_basename (full);
  g_autofree char *folder = g_path_get_dirname (full);

  g_free (self->path);
  self->path = g_strdup (path);
  gtk_widget_set_visible (GTK_WIDGET (self), path != NULL);
  cs_widget_set_css_class (GTK_WIDGET (self), "located", located);
  gtk_label_set_text (self->name_label, name);
  gtk_label_set_text (self->folder_label, folder);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->folder_label), full);

  /* The sample is inside the program. */
  gtk_widget_set_sensitive (self->reveal_button, path != NULL && g_path_is_absolute (path));
}
