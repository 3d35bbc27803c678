#include "src/widgets/controllers/exporter.h"

#include "importers/bevy/options.h"
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

struct _CsExporter {
  GObject parent_instance;

  CsExporterPeers peers; /* All NULL once the window has gone */
  guint n_exports;       /* That are under way */
};

G_DEFINE_FINAL_TYPE (CsExporter, cs_exporter, G_TYPE_OBJECT)

/* An export that waits for an answer. The question goes with the window, so the exporter outlasts it. */
typedef struct {
  CsExporter *exporter;
  CsExport *export;
} Request;

/* Takes over @export. */
static Request *
request_new (CsExporter *self, CsExport *export)
{
  return g_memdup2 (&(Request){ self, export }, sizeof (Request));
}

static void
free_request (gpointer request)
{
  cs_export_unref (((Request *) request)->export);
  g_free (request);
}

static void
on_replace_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  const Request *request = data;
  CsExport *export = request->export;

  export->existing = answer == CS_ANSWER_YES ? CS_OVERWRITE_REPLACE : CS_OVERWRITE_SKIP;
  if (answer != CS_ANSWER_CANCEL)
    cs_exporter_start (request->exporter, export);
}

static void
report (CsExporter *self, const CsExport *export)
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
    cs_messenger_show (self->peers.messenger, n_failed > 0 || has_lost ? CS_MESSAGE_ERROR : CS_MESSAGE_DONE,
                       g_strchug (text->str));
}

static void
on_exported (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsExporter) self = user_data;
  g_autoptr (CsExport) export = cs_export_run_finish (result);

  self->n_exports--;
  if (self->peers.window == NULL)
    return;
  if (export->in_the_way->len > 0)
    cs_ask_to_replace (self->peers.window, export->in_the_way,
                       export->parts != NULL ? g_strv_length (export->parts) : 1, on_replace_answer,
                       request_new (self, cs_export_ref (export)), free_request);
  else
    report (self, export);
}

void
cs_exporter_start (CsExporter *self, CsExport *export)
{
  self->n_exports++;
  cs_export_run_async (export, self->peers.jobs, NULL, on_exported, g_object_ref (self));
}

gboolean
cs_exporter_ask_to_stop (CsExporter *self, CsAnswerFunc func)
{
  if (self->n_exports > 0)
    cs_ask (self->peers.window,
            (CsQuestion){ _ ("Close before the export is done?"),
                          _ ("Files that it has not written yet will be missing."), _ ("Close _Anyway"), NULL,
                          CS_ANSWER_CANCEL },
            func, NULL, NULL);
  return self->n_exports > 0;
}

/* The chooser has asked about the name that it returns, but not about that name with an extension added. */
static void
on_chosen (GtkWindow *window, const char *path, gpointer data)
{
  const Request *request = data;
  CsExport *export = request->export;
  g_autofree char *folder = NULL;
  gboolean complete;

  if (path == NULL)
    return;
  folder = export->parts != NULL ? g_strdup (path) : g_path_get_dirname (path);
  g_settings_set (cs_settings_get (), "export-folder", "^ay", folder);
  complete = export->suffix == NULL || cs_name_has_suffix (path, export->suffix);
  export->path = g_strconcat (path, complete ? "" : export->suffix, NULL);
  export->existing = complete && export->suffix != NULL ? CS_OVERWRITE_REPLACE : CS_OVERWRITE_ASK;
  cs_exporter_start (request->exporter, export);
}

/* A model's report belongs beside it. Anything else goes where the last export went. May be NULL. */
static GFile *
suggest_folder (const CsExport *export)
{
  g_autofree char *path = NULL;

  if (export->review != NULL && g_path_is_absolute (export->review->scene->file))
    path = g_path_get_dirname (export->review->scene->file);
  else
    g_settings_get (cs_settings_get (), "export-folder", "^ay", &path);
  return *path != '\0' ? g_file_new_for_path (path) : NULL;
}

/* Takes over @export. With no @name, a folder is asked for. */
static void
choose_destination (CsExporter *self, CsExport *export, const char *title, const char *name)
{
  GtkFileChooser *chooser =
    cs_choose (self->peers.window, title,
               name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
               _ ("_Export"), on_chosen, request_new (self, export), free_request);
  g_autoptr (GFile) folder = suggest_folder (export);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (name != NULL)
    gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
export_preview (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsExporter *self = user_data;
  CsExportFlags flags = g_str_equal (g_action_get_name (G_ACTION (action)), "export-overlay")
                          ? CS_EXPORT_OVERLAY
                          : CS_EXPORT_PLAIN;
  CsExport *export = cs_export_new (flags);
  g_autofree char *name = NULL;

  export->analysis = cs_analysis_ref (cs_document_get_analysis (self->peers.document));
  export->suffix = ".ldr";
  name = cs_ldraw_preview_name (export->analysis->scene->name, flags);
  choose_destination (self, export,
                      flags & CS_EXPORT_OVERLAY ? _ ("Export Overlay") : _ ("Export Collider Preview"), name);
}

/* Takes over @export. */
static void
choose_file (CsExporter *self, CsExport *export)
{
  g_autofree char *name = cs_name_with_suffix (export->analysis->scene->name, export->suffix);

  choose_destination (self, export, _ ("Export"), name);
}

static void
on_handle_answer (GtkWindow *window, CsAnswer answer, gpointer entry)
{
  const Request *request = g_object_get_data (entry, "request");
  CsExport *export = request->export;

  export->output.handle = g_intern_string (gtk_editable_get_text (entry));
  if (answer == CS_ANSWER_YES)
    choose_file (request->exporter, cs_export_ref (export));
}

/* Takes over @export. */
static void
ask_for_handle (CsExporter *self, CsExport *export)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "max-length", 60, NULL);

  cs_widget_set_label (entry, _ ("Name"));
  g_object_set_data_full (G_OBJECT (entry), "request", request_new (self, export), free_request);
  cs_ask_with_widget (
    self->peers.window,
    (CsQuestion){
      .title = _ ("Name the collision handle"),
      .text = _ (
        "The game finds the volumes by this name, which Colliderscope does not know. Open one of the game's "
        "own objects to see its handles. With no name, the volumes are left out."),
      .yes = _ ("_Export") },
    entry, on_handle_answer);
}

/* The action for Avian has no parameter. */
static void
export_as (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsExporter *self = user_data;
  const char *suffix = parameter != NULL ? g_variant_get_string (parameter, NULL) : ".scn.ron";
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);

  export->analysis = cs_analysis_ref (cs_document_get_analysis (self->peers.document));
  export->suffix = g_intern_string (suffix);
  export->output.options = cs_format_options_with ((CsFormatOptions){ 0 }, CS_BEVY_AVIAN, parameter == NULL);
  if (g_str_equal (suffix, ".3do") && cs_scene_count_shapes (export->analysis->scene) > 0)
    ask_for_handle (self, export);
  else
    choose_file (self, export);
}

static void
export_picture (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsExporter *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExport) export = cs_export_new (CS_EXPORT_PLAIN);
  g_autofree char *name =
    cs_name_with_suffix (cs_document_get_analysis (self->peers.document)->scene->name, ".png");

  export->suffix = ".png";
  export->image = cs_gl_view_capture (cs_viewport_get_view (self->peers.viewport), &error);
  if (export->image != NULL)
    choose_destination (self, g_steal_pointer (&export), _ ("Export Picture"), name);
  else
    cs_messenger_show (self->peers.messenger, CS_MESSAGE_ERROR, error->message);
}

static void
export_selected (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsExporter *self = user_data;
  CsExport *export =
    cs_export_new (g_str_has_suffix (g_action_get_name (G_ACTION (action)), "overlays") ? CS_EXPORT_OVERLAY
                                                                                        : CS_EXPORT_PLAIN);
  g_autofree char *title = NULL;
  guint count;

  export->index =
    cs_library_index_ref (cs_library_manager_get_catalog (self->peers.libraries)->catalog->index);
  export->parts = cs_part_list_dup_selected (self->peers.parts);
  count = g_strv_length (export->parts);
  title = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "Choose a Folder for %u Preview", "Choose a Folder for %u Previews", count),
    count);
  choose_destination (self, export, title, NULL);
}

static void
export_report (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsExporter *self = user_data;
  const char *suffix = g_variant_get_string (parameter, NULL);
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);

  /* Translators: the name of a file, without its extension. */
  g_autofree char *name = g_strconcat (_ ("collider-health"), suffix, NULL);

  export->index =
    cs_library_index_ref (cs_library_manager_get_catalog (self->peers.libraries)->catalog->index);
  export->suffix = g_intern_string (suffix);
  choose_destination (self, export, _ ("Export the Library's Health"), name);
}

static void
export_review (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsExporter *self = user_data;
  const char *suffix = g_variant_get_string (parameter, NULL);
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);
  g_autofree char *name = NULL;

  export->review = cs_review_ref (cs_reviewer_get_review (cs_document_get_reviewer (self->peers.document)));
  export->suffix = g_intern_string (suffix);
  name = cs_name_with_suffix (export->review->scene->name, suffix);
  choose_destination (self, export, _ ("Export the Build Report"), name);
}

static gboolean
has_collider (const CsScene *scene)
{
  for (guint i = 0; i < scene->actors.len; i++) {
    if (cs_scene_get_actor (scene, i)->collider != NULL)
      return TRUE;
  }
  return FALSE;
}

void
cs_exporter_update_actions (CsExporter *self)
{
  GActionMap *map = G_ACTION_MAP (self->peers.window);
  const CsAnalysis *analysis = cs_document_get_analysis (self->peers.document);
  gboolean probing = analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_PROBE);
  gboolean has_boxes = analysis != NULL && !probing && has_collider (analysis->scene);

  cs_action_map_enable (map, "export-as", analysis != NULL && !probing);
  cs_action_map_enable (map, "export-avian", analysis != NULL && !probing);

  /* A model may be a preview, whose boxes are its parts. */
  cs_action_map_enable (map, "export-boxes-as",
                        has_boxes ||
                          (analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_MANY_PARTS)));
  cs_action_map_enable (map, "export-preview", has_boxes);
  cs_action_map_enable (map, "export-overlay", has_boxes);
  cs_action_map_enable (map, "export-picture",
                        analysis != NULL &&
                          cs_gl_view_can_draw (cs_viewport_get_view (self->peers.viewport)));
  cs_action_map_enable (map, "export-review",
                        cs_reviewer_get_state (cs_document_get_reviewer (self->peers.document)) ==
                          CS_REVIEW_CURRENT);
  cs_action_map_enable (map, "export-selected", cs_part_list_has_selected_part (self->peers.parts));
  cs_action_map_enable (map, "export-selected-overlays", cs_part_list_has_selected_part (self->peers.parts));
  cs_action_map_enable (map, "export-report", cs_library_manager_get_catalog (self->peers.libraries) != NULL);
}

static void
cs_exporter_dispose (GObject *object)
{
  CsExporter *self = CS_EXPORTER (object);

  self->peers = (CsExporterPeers){ 0 };
  G_OBJECT_CLASS (cs_exporter_parent_class)->dispose (object);
}

static void
cs_exporter_class_init (CsExporterClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_exporter_dispose;
}

static void
cs_exporter_init (CsExporter *self)
{
}

CsExporter *
cs_exporter_new (CsExporterPeers peers)
{
  static const GActionEntry entries[] = {
    { .name = "export-report", .activate = export_report, .parameter_type = "s" },
    { .name = "export-review", .activate = export_review, .parameter_type = "s" },
    { .name = "export-preview", .activate = export_preview },
    { .name = "export-overlay", .activate = export_preview },
    { .name = "export-picture", .activate = export_picture },
    { .name = "export-as", .activate = export_as, .parameter_type = "s" },
    { .name = "export-boxes-as", .activate = export_as, .parameter_type = "s" },
    { .name = "export-avian", .activate = export_as },
    { .name = "export-selected", .activate = export_selected },
    { .name = "export-selected-overlays", .activate = export_selected },
  };
  CsExporter *self = g_object_new (CS_TYPE_EXPORTER, NULL);

  self->peers = peers;
  g_action_map_add_action_entries (G_ACTION_MAP (peers.window), entries, G_N_ELEMENTS (entries), self);
  return self;
}
