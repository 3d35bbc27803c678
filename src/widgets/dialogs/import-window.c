#include "src/widgets/dialogs/import-window.h"

#include "importers/io/file.h"
#include "importers/io/text.h"
#include "src/library/mesh-import.h"
#include "src/widgets/common/question.h"
#include "src/widgets/common/util.h"
#include "src/widgets/dialogs/comparison.h"

#include <glib/gi18n-lib.h>

struct _CsImportWindow {
  AdwWindow parent_instance;

  GtkSpinner *spinner;
  GtkDropDown *unit_choice;
  GtkDropDown *up_choice;
  GtkLabel *facts_label;
  CsComparison *comparison;
  GtkLabel *problem_label;
  GtkLabel *path_label;
  GtkWidget *import_button;

  GListStore *jobs;
  char *mesh;
  char *path; /* Of the part */
  GCancellable
    *reading;           /* Of the latest reading. It is NULL before the first, and once the window has gone */
  CsMeshImport *import; /* NULL until that has succeeded */
};

G_DEFINE_FINAL_TYPE (CsImportWindow, cs_import_window, ADW_TYPE_WINDOW)

static guint imported_signal;

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsMeshImport) import = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *facts = import != NULL ? cs_mesh_part_describe (import->part) : NULL;
  CsImportWindow *self = user_data;

  /* The window may be gone, or waiting for a later reading. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  gtk_spinner_stop (self->spinner);
  cs_label_show (self->facts_label, facts);
  cs_label_show (self->problem_label, error != NULL ? error->message : NULL);
  cs_comparison_set_side (self->comparison, 0, _ ("Your part"), import != NULL ? &import->preview : NULL);
  if (import != NULL)
    cs_comparison_set_side (self->comparison, 1, _ ("A 1 x 1 brick, at the same scale"), &import->brick);
  gtk_widget_set_sensitive (self->import_button, import != NULL);
  self->import = g_steal_pointer (&import);
}

static void
load (CsImportWindow *self)
{
  if (self->reading == NULL)
    return;
  g_cancellable_cancel (self->reading);
  g_object_unref (self->reading);
  self->reading = g_cancellable_new ();
  g_clear_pointer (&self->import, cs_mesh_import_unref);
  gtk_widget_set_sensitive (self->import_button, FALSE);
  gtk_spinner_start (self->spinner);
  cs_mesh_import_read_async (self->jobs, self->mesh,
                             (CsMeshReading){ gtk_drop_down_get_selected (self->unit_choice),
                                              gtk_drop_down_get_selected (self->up_choice) },
                             self->reading, on_read, self);
}

/* The part goes into @folder, and is named after @file. */
static void
set_path (CsImportWindow *self, const char *folder, const char *file)
{
  g_autofree char *name = cs_name_with_suffix (file, ".dat");
  g_autofree char *shown = NULL, *text = NULL;

  g_free (self->path);
  self->path = cs_path_build (folder, name, NULL);
  shown = cs_format_path (self->path);
  text = g_strdup_printf (_ ("It becomes %s"), shown);
  cs_label_show (self->path_label, text);
}

static void
on_path_chosen (GtkWindow *window, const char *path, gpointer data)
{
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  if (path != NULL)
    set_path (CS_IMPORT_WINDOW (window), folder, path);
}

static void
on_change_clicked (CsImportWindow *self)
{
  GtkFileChooser *chooser = cs_choose (GTK_WINDOW (self), _ ("Name the Part"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                       _ ("_Choose"), on_path_chosen, NULL, NULL);
  g_autofree char *name = g_filename_display_basename (self->path);

  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void on_written (GObject *source, GAsyncResult *result, gpointer user_data);

static void
on_replace_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsImportWindow *self = CS_IMPORT_WINDOW (window);

  if (answer == CS_ANSWER_YES && self->import != NULL)
    cs_mesh_import_write_async (self->jobs, self->import, self->path, TRUE, on_written, g_object_ref (self));
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsImportWindow) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  if (self->reading == NULL)
    return;
  if (path != NULL) {
    g_signal_emit (self, imported_signal, 0, path);
    gtk_window_destroy (GTK_WINDOW (self));
  } else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS)) {
    g_ptr_array_add (paths, self->path);
    cs_ask_to_replace (GTK_WINDOW (self), paths, 1, on_replace_answer, NULL, NULL);
  } else {
    cs_label_show (self->problem_label, error->message);
  }
}

static void
on_import_clicked (CsImportWindow *self)
{
  cs_mesh_import_write_async (self->jobs, self->import, self->path, FALSE, on_written, g_object_ref (self));
}

static void
cs_import_window_dispose (GObject *object)
{
  CsImportWindow *self = CS_IMPORT_WINDOW (object);

  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_IMPORT_WINDOW);
  g_clear_object (&self->jobs);
  g_clear_pointer (&self->mesh, g_free);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->import, cs_mesh_import_unref);
  G_OBJECT_CLASS (cs_import_window_parent_class)->dispose (object);
}

static void
cs_import_window_class_init (CsImportWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_import_window_dispose;
  imported_signal = g_signal_new ("imported", CS_TYPE_IMPORT_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
  g_type_ensure (CS_TYPE_COMPARISON);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("import-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, unit_choice);
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, up_choice);
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, facts_label);
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, comparison);
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, problem_label);
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, path_label);
  gtk_widget_class_bind_template_child (widget_class, CsImportWindow, import_button);
  gtk_widget_class_bind_template_callback (widget_class, load);
  gtk_widget_class_bind_template_callback (widget_class, on_change_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_import_clicked);
}

static void
cs_import_window_init (CsImportWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_comparison_show_connectors (self->comparison);
}

CsImportWindow *
cs_import_window_new (GtkWindow *parent, GListStore *jobs, const char *mesh)
{
  CsImportWindow *self = g_object_new (CS_TYPE_IMPORT_WINDOW, NULL);
  g_autofree char *folder = g_str_has_prefix (mesh, CS_RESOURCE_SCHEME)
                              ? cs_path_build (g_get_user_data_dir (), "colliderscope", "imported", NULL)
                              : g_path_get_dirname (mesh);

  cs_dialog_attach (GTK_WINDOW (self), parent);
  self->jobs = g_object_ref (jobs);
  self->mesh = g_strdup (mesh);
  set_path (self, folder, mesh);
  gtk_drop_down_set_selected (self->up_choice, cs_mesh_reading_default (mesh).up);
  self->reading = g_cancellable_new ();
  load (self);
  return self;
}
