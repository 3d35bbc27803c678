#include "src/widgets/util.h"
#include "src/widgets/window-private.h"

#include <glib/gi18n-lib.h>

static void start_export (CsWindow *self, CsExport *export);

static void
free_export (gpointer data)
{
  cs_export_unref (data);
}

static void
on_replace_response (GtkWindow *dialog, int response, gpointer user_data)
{
  CsExport *export = user_data;

  if (response == GTK_RESPONSE_YES || response == GTK_RESPONSE_NO) {
    export->existing = response == GTK_RESPONSE_YES ? CS_EXISTING_REPLACE : CS_EXISTING_SKIP;
    start_export (CS_WINDOW (gtk_window_get_transient_for (dialog)), export);
  }
  gtk_window_destroy (dialog);
}

static void
ask_to_replace (CsWindow *self, CsExport *export)
{
  guint count = export->in_the_way->len;
  g_autofree char *first = cs_format_path (g_ptr_array_index (export->in_the_way, 0));
  GtkWidget *dialog = gtk_message_dialog_new (
    GTK_WINDOW (self), GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_QUESTION,
    GTK_BUTTONS_CANCEL,
    g_dngettext (GETTEXT_PACKAGE, "Replace %u existing file?", "Replace %u existing files?", count), count);

  gtk_message_dialog_format_secondary_text (
    GTK_MESSAGE_DIALOG (dialog),
    count == 1 ? _ ("“%s” is already there.") : _ ("“%s” and others are already there."), first);
  if (export->parts != NULL && g_strv_length (export->parts) > count)
    gtk_dialog_add_button (GTK_DIALOG (dialog), _ ("_Skip Existing"), GTK_RESPONSE_NO);
  gtk_widget_add_css_class (gtk_dialog_add_button (GTK_DIALOG (dialog), _ ("_Replace"), GTK_RESPONSE_YES),
                            "destructive-action");
  g_object_set_data_full (G_OBJECT (dialog), "export", cs_export_ref (export), free_export);
  g_signal_connect (dialog, "response", G_CALLBACK (on_replace_response), export);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
report (CsWindow *self, const CsExport *export)
{
  g_autofree char *place = cs_format_path (export->path);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_failed = export->failures->len;

  if (export->parts != NULL)
    g_string_printf (text,
                     g_dngettext (GETTEXT_PACKAGE, "Exported %u preview to %s.",
                                  "Exported %u previews to %s.", export->n_written),
                     export->n_written, place);
  else if (export->n_written > 0)
    g_string_printf (text, _ ("Exported %s."), place);

  if (export->n_written > 0 && export->stage != NULL && export->stage->scene->kind == CS_SCENE_MODEL &&
      cs_scene_count_bare_parts (export->stage->scene) > 0)
    g_string_append_printf (text, _ (" Parts that have no collider, and so no boxes in it: %u."),
                            cs_scene_count_bare_parts (export->stage->scene));
  if (export->n_incomplete > 0)
    g_string_append_printf (text, " %s", _ ("Boxes that are invalid or cannot be read were left out."));
  if (n_failed > 0)
    g_string_append_printf (text, " %s.", (const char *) g_ptr_array_index (export->failures, 0));
  if (n_failed > 1) {
    g_string_append_c (text, ' ');
    g_string_append_printf (
      text,
      g_dngettext (GETTEXT_PACKAGE, "%u more was not exported.", "%u more were not exported.", n_failed - 1),
      n_failed - 1);
  }
  if (text->len > 0)
    cs_window_show_message (self, n_failed + export->n_incomplete > 0 ? CS_MESSAGE_ERROR : CS_MESSAGE_DONE,
                            g_strchug (text->str));
}

static void
run_export (gpointer data, CsWork work)
{
  cs_export_run (data, work.progress);
}

static void
finish_export (gpointer owner, CsJob *job, gpointer data)
{
  CsWindow *self = owner;
  CsExport *export = data;

  if (self->closed)
    return;
  if (export->in_the_way->len > 0)
    ask_to_replace (self, export);
  else
    report (self, export);
}

static void
start_export (CsWindow *self, CsExport *export)
{
  static const CsJobFuncs funcs = { run_export, finish_export, free_export };

  cs_job_start (self->jobs, _ ("Exporting"), &funcs, self, cs_export_ref (export));
}

/* The chooser has asked about the name that it returns, but not about that name with an extension added. */
static void
on_file_chosen (CsWindow *self, const char *path)
{
  CsExport *export = self->export;
  const char *suffix = export->image != NULL ? ".png" : ".ldr";
  gboolean complete = cs_name_has_suffix (path, suffix);

  export->path = g_strconcat (path, complete ? "" : suffix, NULL);
  export->existing = complete ? CS_EXISTING_REPLACE : CS_EXISTING_ASK;
  start_export (self, export);
}

static void
on_folder_chosen (CsWindow *self, const char *path)
{
  self->export->path = g_strdup (path);
  start_export (self, self->export);
}

/* Takes over @export. With no @name, a folder is asked for. */
static void
choose_destination (CsWindow *self, CsExport *export, const char *title, const char *name)
{
  GtkFileChooser *chooser = cs_window_choose (
    self, title, name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    _ ("_Export"), name != NULL ? on_file_chosen : on_folder_chosen);

  g_clear_pointer (&self->export, cs_export_unref);
  self->export = export;
  if (name != NULL)
    gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
cs_window_export_preview (CsWindow *self, CsExportFlags flags)
{
  CsExport *export = cs_export_new (flags);
  g_autofree char *name = NULL;

  export->stage = cs_stage_ref (cs_document_get_stage (self->document));
  name = cs_ldraw_preview_name (export->stage->scene->name, flags);
  choose_destination (self, export,
                      flags & CS_EXPORT_OVERLAY ? _ ("Export Overlay") : _ ("Export Collider Preview"), name);
}

void
cs_window_export_picture (CsWindow *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExport) export = cs_export_new (CS_EXPORT_PLAIN);
  g_autofree char *name = cs_name_with_suffix (cs_document_get_stage (self->document)->scene->name, ".png");

  export->image = cs_gl_view_capture (cs_viewport_get_view (self->viewport), &error);
  if (export->image != NULL)
    choose_destination (self, g_steal_pointer (&export), _ ("Export Picture"), name);
  else
    cs_window_show_message (self, CS_MESSAGE_ERROR, error->message);
}

void
cs_window_export_selected (CsWindow *self)
{
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);
  g_autofree char *title = NULL;
  guint count;

  export->index = cs_index_ref (cs_collection_get_listing (self->collection)->catalog->index);
  export->parts = cs_part_list_dup_selected (cs_browser_get_list (self->browser));
  count = g_strv_length (export->parts);
  title = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "Choose a Folder for %u Preview", "Choose a Folder for %u Previews", count),
    count);
  choose_destination (self, export, title, NULL);
}
