#include "src/document/edit.h"
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

#define MESSAGE_SECONDS 6

G_DEFINE_FINAL_TYPE (CsWindow, cs_window, GTK_TYPE_APPLICATION_WINDOW)

static void
hide_message (CsWindow *self)
{
  g_clear_handle_id (&self->message_source, g_source_remove);
  gtk_widget_set_visible (self->message_bar, FALSE);
  self->message_is_about_loading = FALSE;
}

static gboolean
on_message_expired (gpointer user_data)
{
  CsWindow *self = user_data;

  self->message_source = 0;
  hide_message (self);
  return G_SOURCE_REMOVE;
}

void
cs_window_show_message (CsWindow *self, CsMessageKind kind, const char *text)
{
  hide_message (self);
  cs_label_show (self->message_label, text);
  cs_widget_set_css_class (self->message_bar, "failure", kind == CS_MESSAGE_ERROR);
  gtk_widget_set_visible (self->message_bar, TRUE);
  if (kind == CS_MESSAGE_DONE)
    self->message_source = g_timeout_add_seconds (MESSAGE_SECONDS, on_message_expired, self);
}

static void
on_failed (CsWindow *self, const char *message)
{
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  cs_window_show_message (self, CS_MESSAGE_ERROR, message);
}

static void
on_document_failed (CsWindow *self, const char *message)
{
  on_failed (self, message);
  self->message_is_about_loading = TRUE;
}

void
cs_window_report_failure (gpointer window, const GError *error)
{
  /* The window cancels its requests as it goes, so it is still there for any other outcome. */
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    on_document_failed (window, error->message);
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
    on_failed (window, error->message);
}

/* The part that was open last time, or else the first that is worth looking at. @catalog has one. */
static const char *
first_part (const CsCatalog *catalog)
{
  g_autofree char *last = g_settings_get_string (cs_settings_get (), "last-part");
  guint position = cs_catalog_find (catalog, last);

  if (position != G_MAXUINT)
    return catalog->parts[position].name;
  for (guint i = 0; i < catalog->n_parts; i++) {
    if (catalog->parts[i].files[CS_ATTACHMENT_GEOMETRY] != NULL &&
        (catalog->parts[i].files[CS_ATTACHMENT_COLLIDER] != NULL ||
         cs_path_has_format (catalog->parts[i].name, CS_FORMAT_LEVEL)))
      return catalog->parts[i].name;
  }
  return catalog->parts[0].name;
}

/* A game's scene needs no parts. */
static void
update_banner (CsWindow *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);

  gtk_widget_set_visible (self->sample_banner,
                          cs_library_manager_is_sample (self->libraries) &&
                            (analysis == NULL || cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS)));
}

static void
on_libraries_reloaded (CsWindow *self, gboolean switched)
{
  const CsCatalog *catalog = cs_library_manager_get_catalog (self->libraries)->catalog;
  const char *part = cs_loader_get_part (cs_document_get_loader (self->document));
  gboolean lost = part != NULL && cs_catalog_find (catalog, part) == G_MAXUINT;

  if (self->closed)
    return;
  update_banner (self);
  cs_window_update_actions (self);
  if (switched && catalog->n_parts > 0 && !cs_document_is_modified (self->document) &&
      (lost || !cs_loader_has_target (cs_document_get_loader (self->document))))
    cs_document_open_async (self->document, CS_TARGET_PART, first_part (catalog), self->cancellable,
                            cs_window_on_opened, self);
  cs_loader_set_index (cs_document_get_loader (self->document), catalog->index);
  if (switched)
    cs_browser_show_part (self->browser, cs_loader_get_part (cs_document_get_loader (self->document)));
}

static void
select_culprit (CsWindow *self, const CsDiagnostic *diagnostic)
{
  cs_selection_set (cs_document_get_selection (self->document), diagnostic->element);
  cs_viewport_reveal_selection (self->viewport, diagnostic->other_actor);
}

static void
on_actor_activated (CsWindow *self)
{
  cs_viewport_reveal_selection (self->viewport, CS_NO_INDEX);
}

static void
show_side (CsWindow *self, gpointer page)
{
  gtk_stack_set_visible_child (self->side_stack, page);
}

static void
on_side_changed (CsWindow *self)
{
  if (self->document == NULL || self->closed)
    return;
  cs_viewport_set_editing (self->viewport,
                           gtk_stack_get_visible_child (self->side_stack) == GTK_WIDGET (self->inspector) &&
                             cs_probe_get_analysis (self->probe) == NULL);
  cs_window_update_actions (self);
}

static void
update_title (CsWindow *self, const CsScene *scene)
{
  g_autofree char *marked =
    g_strconcat (cs_document_is_modified (self->document) ? "• " : "", scene->name, NULL);
  g_autofree char *name = g_utf8_make_valid (marked, -1);
  g_autofree char *description = cs_description_tidy (scene->description);
  g_autofree char *title = g_strdup_printf ("%s – Colliderscope", name);

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_label_set_text (self->title_label, name);
  cs_label_show (self->subtitle_label, *description != '\0' ? description : NULL);
}

static void
on_document_changed (CsWindow *self)
{
  if (self->closed)
    return;
  if (cs_document_get_analysis (self->document) != NULL)
    update_title (self, cs_document_get_analysis (self->document)->scene);
  cs_window_update_actions (self);
}

/* It runs after the viewport's handler, which frames the whole scene. */
static void
on_document_loaded (CsWindow *self, gboolean fresh)
{
  const CsScene *scene = cs_document_get_analysis (self->document)->scene;
  gboolean has_outline = cs_scene_has (scene, CS_TRAIT_OUTLINE);
  gboolean has_volumes = scene->caps.stores & CS_STORES_VOLUMES;
  g_autoptr (CsDiagnostic) to_select = g_steal_pointer (&self->to_select);

  update_banner (self);
  if (self->message_is_about_loading)
    hide_message (self);
  if (fresh)
    cs_window_note_recent (self);
  if (fresh && !has_outline && gtk_stack_get_visible_child (self->side_stack) == GTK_WIDGET (self->outline))
    show_side (self, self->browser);
  gtk_stack_page_set_visible (gtk_stack_get_page (self->side_stack, GTK_WIDGET (self->outline)), has_outline);
  /* Someone who goes through the scenes of a project stays in its list. */
  if (fresh && has_outline && cs_loader_get_part (cs_document_get_loader (self->document)) == NULL)
    show_side (self, has_volumes ? (gpointer) self->inspector : self->outline);
  on_side_changed (self);
  if (fresh && !cs_scene_has (scene, CS_TRAIT_PROBE))
    cs_browser_show_part (self->browser, cs_loader_get_part (cs_document_get_loader (self->document)));
  if (to_select == NULL ||
      g_strcmp0 (to_select->actor_name, cs_loader_get_part (cs_document_get_loader (self->document))) != 0)
    return;
  select_culprit (self, to_select);
  if (self->to_repair)
    cs_window_repair (self, to_select);
}

static void
on_part_chosen (CsWindow *self, const char *name)
{
  if (cs_document_get_probe (self->document).kind != CS_PROBE_NONE &&
      cs_analysis_get_actor (cs_document_get_analysis (self->document), 0)->is_part &&
      !cs_path_is_game_file (name))
    cs_document_set_probe (self->document, (CsProbeSpec){ CS_PROBE_PART, g_intern_string (name), 0 });
  else if (g_strcmp0 (name, cs_loader_get_part (cs_document_get_loader (self->document))) != 0)
    cs_window_open (self, CS_TARGET_PART, name);
}

static void
open_culprit (CsWindow *self, CsDiagnostic *diagnostic, gboolean repairs)
{
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  self->to_select = cs_diagnostic_ref (diagnostic);
  self->to_repair = repairs;
  cs_window_open (self, CS_TARGET_PART, diagnostic->actor_name);
}

static void
on_select_actor (CsWindow *self, CsDiagnostic *diagnostic, gboolean from_library)
{
  if (from_library)
    open_culprit (self, diagnostic, FALSE);
  else
    select_culprit (self, diagnostic);
}

static void
on_repair (CsWindow *self, CsDiagnostic *diagnostic, gboolean from_library)
{
  if (from_library)
    open_culprit (self, diagnostic, TRUE);
  else
    cs_window_repair (self, diagnostic);
}

void
cs_window_locate (CsWindow *self, const char *part, const char *path)
{
  const char *listed =
    cs_catalog_find_game_file (cs_library_manager_get_catalog (self->libraries)->catalog, path);

  show_side (self, self->browser);
  cs_browser_locate (self->browser, listed != NULL ? listed : part, path);
}

static void
on_locate_asset (CsWindow *self, const CsDiagnostic *diagnostic)
{
  cs_window_locate (self, diagnostic->actor_name,
                    diagnostic->asset != NULL ? diagnostic->asset : diagnostic->file);
}

static void
on_file_queried (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsWindow) self = user_data;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (source), result, NULL);
  const char *path = g_file_peek_path (G_FILE (source));

  if (self->closed)
    return;
  hide_message (self);
  if (path == NULL)
    cs_window_show_message (self, CS_MESSAGE_ERROR, _ ("Only files on this computer can be opened."));
  else if (cs_name_has_suffix (path, ".zip") ||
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

static gboolean
on_drop (CsWindow *self, const GValue *value)
{
  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    cs_window_open_file (self, file->data);
  return TRUE;
}

static gboolean
cs_window_close_request (GtkWindow *window)
{
  return cs_window_ask_to_stop_export (CS_WINDOW (window)) || cs_window_ask_to_close (CS_WINDOW (window)) ||
         GTK_WINDOW_CLASS (cs_window_parent_class)->close_request (window);
}

static void
cs_window_dispose (GObject *object)
{
  CsWindow *self = CS_WINDOW (object);

  self->closed = TRUE;
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);

  g_clear_handle_id (&self->message_source, g_source_remove);
  g_clear_handle_id (&self->state_source, g_source_remove);
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  g_clear_pointer (&self->departure.target, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_WINDOW);
  if (self->document != NULL) {
    g_signal_handlers_disconnect_by_data (self->document, self);
    g_signal_handlers_disconnect_by_data (cs_document_get_selection (self->document), self);
    cs_document_cancel_open (self->document);
  }
  g_clear_object (&self->probe);
  g_clear_object (&self->document);
  g_clear_object (&self->libraries);
  g_clear_object (&self->jobs);
  G_OBJECT_CLASS (cs_window_parent_class)->dispose (object);
}

static void
cs_window_class_init (CsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = cs_window_close_request;

  g_type_ensure (CS_TYPE_ACTIVITY);
  g_type_ensure (CS_TYPE_BROWSER);
  g_type_ensure (CS_TYPE_DIAGNOSTICS_PANEL);
  g_type_ensure (CS_TYPE_INSPECTOR);
  g_type_ensure (CS_TYPE_OUTLINE);
  g_type_ensure (CS_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsWindow, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, subtitle_label);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, sample_banner);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, message_bar);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, message_label);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, recent_section);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, side_paned);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, preview_paned);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, activity);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, browser);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, viewport);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, diagnostics);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, history_box);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, side_stack);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, outline);
  gtk_widget_class_bind_template_callback (widget_class, hide_message);
  gtk_widget_class_bind_template_callback (widget_class, on_actor_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_part_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_select_actor);
  gtk_widget_class_bind_template_callback (widget_class, on_locate_asset);
  gtk_widget_class_bind_template_callback (widget_class, on_repair);
  gtk_widget_class_bind_template_callback (widget_class, on_side_changed);
}

static void
cs_window_init (CsWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "view", cs_viewport_get_actions (self->viewport));
  cs_window_add_actions (self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}

CsWindow *
cs_window_new (GtkApplication *application, GListStore *jobs, const char *const *libraries,
               const char *target)
{
  CsWindow *self = g_object_new (CS_TYPE_WINDOW, "application", application, NULL);

  self->jobs = g_object_ref (jobs);
  self->cancellable = g_cancellable_new ();
  self->libraries = cs_library_manager_new (jobs);
  self->document = cs_document_new (jobs);
  self->probe = cs_probe_new (jobs, self->document);

  cs_activity_set_jobs (self->activity, G_LIST_MODEL (jobs));
  cs_browser_set_libraries (self->browser, self->libraries, jobs);
  cs_inspector_set_document (self->inspector, self->document);
  cs_outline_set_document (self->outline, self->document);
  cs_viewport_set_document (self->viewport, self->document, self->probe);
  cs_diagnostics_panel_set_sources (self->diagnostics, self->document, self->libraries);

  g_signal_connect_object (self->libraries, "reloaded", G_CALLBACK (on_libraries_reloaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->libraries, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "loaded", G_CALLBACK (on_document_loaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_loader (self->document), "password-needed",
                           G_CALLBACK (cs_window_ask_for_password), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "failed", G_CALLBACK (on_document_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_selection (self->document), "changed",
                           G_CALLBACK (cs_window_update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_browser_get_list (self->browser), "selection-changed",
                           G_CALLBACK (cs_window_update_actions), self, G_CONNECT_SWAPPED);

  if (target != NULL)
    cs_document_open_async (self->document, CS_TARGET_EITHER, target, self->cancellable, cs_window_on_opened,
                            self);
  cs_window_restore_state (self);
  cs_library_manager_open_async (self->libraries, libraries, self->cancellable, cs_window_on_libraries_loaded,
                                 self);
  cs_window_update_actions (self);
  cs_browser_focus_search (self->browser);
  cs_window_offer_recovery (self);
  return self;
}

void
cs_window_add_library (CsWindow *self, const char *path)
{
  cs_library_manager_add_async (self->libraries, path, self->cancellable, cs_window_on_libraries_loaded,
                                self);
}
