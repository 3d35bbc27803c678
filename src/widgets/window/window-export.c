#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static void
free_export (gpointer data)
{
  cs_export_unref (data);
}

static void
on_replace_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  CsExport *export = data;

  export->existing = answer == CS_ANSWER_YES ? CS_OVERWRITE_REPLACE : CS_OVERWRITE_SKIP;
  if (answer != CS_ANSWER_CANCEL)
    cs_window_start_export (CS_WINDOW (window), export);
}

static void
report (CsWindow *self, const CsExport *export)
{
  g_autofree char *place = cs_format_path (export->path);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) losses = cs_output_describe_losses (&export->output);
  guint n_failed = export->failures->len;
  gboolean has_lost =
    export->has_unread || cs_output_has_losses (&export->output) || export->output.has_own_types;

  if (export->parts != NULL)
    g_string_printf (text,
                     g_dngettext (GETTEXT_PACKAGE, "Exported %u preview to %s.",
                                  "Exported %u previews to %s.", export->n_written),
                     export->n_written, place);
  else if (export->n_written > 0)
    g_string_printf (text, _ ("Exported %s."), place);

  if (export->n_written > 0 && export->analysis != NULL &&
      cs_scene_has (export->analysis->scene, CS_TRAIT_MANY_PARTS) &&
      cs_scene_count_bare_parts (export->analysis->scene) > 0)
    g_string_append_printf (text, _ (" Parts that have no collider, and so no boxes in it: %u."),
                            cs_scene_count_bare_parts (export->analysis->scene));
  if (export->has_unread)
    g_string_append_printf (text, " %s", _ ("Lines that cannot be read were left out."));
  for (char *const *loss = losses; *loss != NULL; loss++)
    g_string_append_printf (text, " %s", *loss);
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
    cs_window_show_message (self, n_failed > 0 || has_lost ? CS_MESSAGE_ERROR : CS_MESSAGE_DONE,
                            g_strchug (text->str));
}

static void
on_exported (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsWindow) self = user_data;
  g_autoptr (CsExport) export = cs_export_run_finish (result);

  self->n_exports--;
  if (self->closed)
    return;
  if (export->in_the_way->len > 0)
    cs_ask_to_replace (GTK_WINDOW (self), export->in_the_way,
                       export->parts != NULL ? g_strv_length (export->parts) : 1, on_replace_answer,
                       cs_export_ref (export), free_export);
  else
    report (self, export);
}

void
cs_window_start_export (CsWindow *self, CsExport *export)
{

  self->n_exports++;
  cs_export_run_async (export, self->jobs, NULL, on_exported, g_object_ref (self));
}

static void
on_stop_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  if (answer == CS_ANSWER_YES && !cs_window_ask_to_close (CS_WINDOW (window)))
    gtk_window_destroy (window);
}

gboolean
cs_window_ask_to_stop_export (CsWindow *self)
{
  if (self->n_exports > 0)
    cs_ask (GTK_WINDOW (self),
            (CsQuestion){ _ ("Close before the export is done?"),
                          _ ("Files that it has not written yet will be missing."), _ ("Close _Anyway"), NULL,
                          CS_ANSWER_CANCEL },
            on_stop_answer, NULL, NULL);
  return self->n_exports > 0;
}

/* The chooser has asked about the name that it returns, but not about that name with an extension added. */
static void
on_chosen (GtkWindow *window, const char *path, gpointer data)
{
  CsExport *export = data;
  gboolean complete;

  if (path == NULL)
    return;
  complete = export->suffix == NULL || cs_name_has_suffix (path, export->suffix);
  export->path = g_strconcat (path, complete ? "" : export->suffix, NULL);
  export->existing = complete && export->suffix != NULL ? CS_OVERWRITE_REPLACE : CS_OVERWRITE_ASK;
  cs_window_start_export (CS_WINDOW (window), export);
}

/* Takes over @export. With no @name, a folder is asked for. */
static void
choose_destination (CsWindow *self, CsExport *export, const char *title, const char *name)
{
  GtkFileChooser *chooser =
    cs_choose (GTK_WINDOW (self), title,
               name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
               _ ("_Export"), on_chosen, export, free_export);
  if (name != NULL)
    gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
cs_window_export_preview (CsWindow *self, CsExportFlags flags)
{
  CsExport *export = cs_export_new (flags);
  g_autofree char *name = NULL;

  export->analysis = cs_analysis_ref (cs_document_get_analysis (self->document));
  export->suffix = ".ldr";
  name = cs_ldraw_preview_name (export->analysis->scene->name, flags);
  choose_destination (self, export,
                      flags & CS_EXPORT_OVERLAY ? _ ("Export Overlay") : _ ("Export Collider Preview"), name);
}

/* Takes over @export. */
static void
choose_file (CsWindow *self, CsExport *export)
{
  g_autofree char *name = cs_name_with_suffix (export->analysis->scene->name, export->suffix);

  choose_destination (self, export, _ ("Export"), name);
}

static void
on_handle_answer (GtkWindow *window, CsAnswer answer, gpointer entry)
{
  CsExport *export = g_object_get_data (entry, "export");

  export->output.handle = g_intern_string (gtk_editable_get_text (entry));
  if (answer == CS_ANSWER_YES)
    choose_file (CS_WINDOW (window), cs_export_ref (export));
}

/* Takes over @export. */
static void
ask_for_handle (CsWindow *self, CsExport *export)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "max-length", 60, NULL);

  cs_widget_set_label (entry, _ ("Name"));
  g_object_set_data_full (G_OBJECT (entry), "export", export, free_export);
  cs_ask_with_entry (
    GTK_WINDOW (self),
    (CsQuestion){
      .title = _ ("Name the collision handle"),
      .text = _ (
        "The game finds the volumes by this name, which Colliderscope does not know. Open one of the game's "
        "own objects to see its handles. With no name, the volumes are left out."),
      .yes = _ ("_Export") },
    entry, on_handle_answer);
}

void
cs_window_export_as (CsWindow *self, const char *suffix, CsFormatOptions options)
{
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);

  export->analysis = cs_analysis_ref (cs_document_get_analysis (self->document));
  export->suffix = g_intern_string (suffix);
  export->output.options = options;
  if (g_str_equal (suffix, ".3do") && cs_scene_count_shapes (export->analysis->scene) > 0)
    ask_for_handle (self, export);
  else
    choose_file (self, export);
}

void
cs_window_export_picture (CsWindow *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExport) export = cs_export_new (CS_EXPORT_PLAIN);
  g_autofree char *name =
    cs_name_with_suffix (cs_document_get_analysis (self->document)->scene->name, ".png");

  export->suffix = ".png";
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

  export->index = cs_library_index_ref (cs_library_manager_get_catalog (self->libraries)->catalog->index);
  export->parts = cs_part_list_dup_selected (cs_browser_get_list (self->browser));
  count = g_strv_length (export->parts);
  title = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "Choose a Folder for %u Preview", "Choose a Folder for %u Previews", count),
    count);
  choose_destination (self, export, title, NULL);
}

void
cs_window_export_report (CsWindow *self, const char *suffix)
{
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);

  /* Translators: the name of a file, without its extension. */
  g_autofree char *name = g_strconcat (_ ("collider-health"), suffix, NULL);

  export->index = cs_library_index_ref (cs_library_manager_get_catalog (self->libraries)->catalog->index);
  export->suffix = g_intern_string (suffix);
  choose_destination (self, export, _ ("Export the Library's Health"), name);
}

void
cs_window_export_review (CsWindow *self, const char *suffix)
{
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);
  g_autofree char *name = NULL;

  export->review = cs_review_ref (cs_reviewer_get_review (cs_document_get_reviewer (self->document)));
  export->suffix = g_intern_string (suffix);
  name = cs_name_with_suffix (export->review->scene->name, suffix);
  choose_destination (self, export, _ ("Export the Build Report"), name);
}
