#include "src/commands/edit.h"
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

#define MESSAGE_SECONDS 6

G_DEFINE_FINAL_TYPE (CsWindow, cs_window, ADW_TYPE_APPLICATION_WINDOW)

static void
hide_message (CsWindow *self)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&self->toast);

  if (toast != NULL)
    adw_toast_dismiss (toast);
  self->message_is_about_loading = FALSE;
}

static void
on_toast_dismissed (CsWindow *self, AdwToast *toast)
{
  if (toast == self->toast)
    g_clear_object (&self->toast);
}

/* A toast's own title is markup on one line, and a message is plain text that may need several. */
void
cs_window_show_message (CsWindow *self, CsMessageKind kind, const char *text)
{
  GtkLabel *label =
    g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 70,
                  "lines", 8, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0, NULL);

  hide_message (self);
  cs_label_show (label, text);
  self->toast = g_object_new (ADW_TYPE_TOAST, "custom-title", label, "timeout",
                              kind == CS_MESSAGE_DONE ? MESSAGE_SECONDS : 0, NULL);
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, g_object_ref (self->toast));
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
    if (catalog->parts[i].files[CS_ATTACHMENT_GEOMETRY] != NULL && !cs_part_is_alias (&catalog->parts[i]) &&
        (catalog->parts[i].files[CS_ATTACHMENT_COLLIDER] != NULL ||
         cs_path_has_format (catalog->parts[i].name, CS_FORMAT_LEVEL)))
      return catalog->parts[i].name;
  }
  return catalog->parts[0].name;
}

static void
on_libraries_reloaded (CsWindow *self, gboolean switched)
{
  const CsCatalog *catalog = cs_library_manager_get_catalog (self->libraries)->catalog;
  const char *part = cs_loader_get_part (cs_document_get_loader (self->document));
  gboolean lost = part != NULL && cs_catalog_find (catalog, part) == G_MAXUINT;

  if (self->closed)
    return;
  cs_welcome_set_has_libraries (self->welcome, !cs_library_manager_is_sample (self->libraries));
  cs_window_update_actions (self);
  if (switched && catalog->n_parts > 0 && !cs_document_is_modified (self->document) &&
      (lost || !cs_loader_has_target (cs_document_get_loader (self->document)))) {
    self->route = CS_ROUTE_NEW;
    cs_document_open_async (self->document, CS_TARGET_PART, first_part (catalog), self->cancellable,
                            cs_window_on_opened, self);
  }
  cs_loader_set_index (cs_document_get_loader (self->document), catalog->index);
  if (switched)
    cs_browser_show_part (self->browser, cs_loader_get_part (cs_document_get_loader (self->document)));
}

static void
on_actor_activated (CsWindow *self)
{
  cs_viewport_reveal_selection (self->viewport, CS_NO_INDEX);
}

/* A part goes by its description, and a file by its name. */
void
cs_window_update_title (CsWindow *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  const char *mark = cs_document_is_modified (self->document) ? "• " : "";
  g_autofree char *name = NULL;
  g_autofree char *description = NULL;
  g_autofree char *heading = NULL;
  g_autofree char *title = NULL;
  gboolean is_described;

  if (analysis == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->browser_flap)) ||
      gtk_stack_get_visible_child (self->view_stack) != GTK_WIDGET (self->viewport)) {
    gtk_window_set_title (GTK_WINDOW (self), "Colliderscope");
    g_object_set (self->window_title, "title", "Colliderscope", "subtitle", "", NULL);
    return;
  }
  name = g_utf8_make_valid (analysis->scene->name, -1);
  description = cs_description_tidy (analysis->scene->description);
  is_described = *description != '\0' && cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART);
  heading = g_strconcat (mark, is_described ? description : name, NULL);
  title = g_strdup_printf ("%s%s – Colliderscope", mark, name);
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->window_title, heading);
  adw_window_title_set_subtitle (self->window_title, is_described ? name : description);
}

static void
on_document_changed (CsWindow *self)
{
  if (self->closed)
    return;
  cs_window_update_title (self);
  cs_window_update_actions (self);
}

/* It runs after the handlers of the panes, which set them up for a new scene. */
static void
on_document_loaded (CsWindow *self, gboolean fresh)
{
  if (self->message_is_about_loading)
    hide_message (self);
  if (fresh)
    cs_window_note_recent (self);
  cs_window_arrange_panes (self, fresh);
  if (fresh)
    cs_window_arrive (self);
  cs_window_finish_request (self);
}

static void
on_part_chosen (CsWindow *self, const char *name, gboolean is_step)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->overview)))
    g_action_group_change_action_state (G_ACTION_GROUP (self), "overview", g_variant_new_boolean (FALSE));
  if (cs_document_get_probe (self->document).kind != CS_PROBE_NONE &&
      cs_analysis_get_actor (cs_document_get_analysis (self->document), 0)->is_part &&
      !cs_path_is_game_file (name))
    cs_document_set_probe (self->document, (CsProbeSpec){ CS_PROBE_PART, g_intern_string (name), 0 });
  else if (g_strcmp0 (name, cs_loader_get_part (cs_document_get_loader (self->document))) != 0)
    cs_window_open_target (self, (CsTarget){ .kind = CS_TARGET_PART, .name = (char *) name },
                           (CsRoute){ is_step, CS_NO_INDEX });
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

  g_clear_object (&self->toast);
  g_clear_pointer (&self->last_write, cs_write_unref);
  g_clear_pointer (&self->places, g_array_unref);
  g_clear_handle_id (&self->state_source, g_source_remove);
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  g_clear_pointer (&self->departure.target.name, g_free);
  /* These two hold the panes. */
  g_action_map_remove_action (G_ACTION_MAP (self), "show-browser");
  g_action_map_remove_action (G_ACTION_MAP (self), "show-panel");
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_WINDOW);
  if (self->document != NULL) {
    g_signal_handlers_disconnect_by_data (self->document, self);
    g_signal_handlers_disconnect_by_data (cs_document_get_selection (self->document), self);
    cs_document_cancel_open (self->document);
    cs_reviewer_set_model (cs_document_get_reviewer (self->document), NULL, FALSE);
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
  g_type_ensure (CS_TYPE_OVERVIEW);
  g_type_ensure (CS_TYPE_PROBE_PANEL);
  g_type_ensure (CS_TYPE_SIDE_PANE);
  g_type_ensure (CS_TYPE_VIEWPORT);
  g_type_ensure (CS_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsWindow, window_title);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, back_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, forward_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, recent_section);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, activity);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, history_box);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, browser_flap);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, panel_flap);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, browser_pane);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, panel_pane);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, browser_switcher);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, browser_stack);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, view_stack);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, panel_stack);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, browser);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, outline);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, overview);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, probe_panel);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, viewport);
  gtk_widget_class_bind_template_child (widget_class, CsWindow, diagnostics);
  gtk_widget_class_bind_template_callback (widget_class, cs_window_on_button_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_part_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_actor_activated);
  gtk_widget_class_bind_template_callback (widget_class, cs_window_follow_panel);
  gtk_widget_class_bind_template_callback (widget_class, cs_window_on_requested);
}

static void
cs_window_init (CsWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "view", cs_viewport_get_actions (self->viewport));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "browser", cs_browser_get_actions (self->browser));
  cs_window_add_actions (self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}

/* Takes over @libraries. */
static CsWindow *
window_new (GtkApplication *application, GListStore *jobs, CsLibraryManager *libraries)
{
  CsWindow *self = g_object_new (CS_TYPE_WINDOW, "application", application, NULL);

  self->jobs = g_object_ref (jobs);
  self->cancellable = g_cancellable_new ();
  self->libraries = libraries;
  self->document = cs_document_new (jobs);
  self->probe = cs_probe_new (jobs, self->document);

  cs_activity_set_jobs (self->activity, G_LIST_MODEL (jobs));
  cs_browser_set_libraries (self->browser, self->libraries, jobs);
  cs_overview_set_browser (self->overview, self->browser);
  cs_inspector_set_document (self->inspector, self->document);
  cs_probe_panel_set_probe (self->probe_panel, self->document, self->probe);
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

  cs_window_add_history (self);
  cs_window_restore_state (self);
  cs_window_update_actions (self);
  cs_browser_focus_search (self->browser);
  return self;
}

CsWindow *
cs_window_new (GtkApplication *application, GListStore *jobs, const char *const *libraries,
               const char *target)
{
  CsWindow *self = window_new (application, jobs, cs_library_manager_new (jobs));
  g_autofree char *last_part = g_settings_get_string (cs_settings_get (), "last-part");

  if (target != NULL)
    cs_window_open (self, CS_TARGET_EITHER, target);
  else if (libraries == NULL && *last_part == '\0')
    cs_window_show_welcome (self, TRUE);
  cs_library_manager_open_async (self->libraries, libraries, self->cancellable, cs_window_on_libraries_loaded,
                                 self);
  cs_window_offer_recovery (self);
  return self;
}

CsWindow *
cs_window_new_beside (CsWindow *other)
{
  CsWindow *self = window_new (gtk_window_get_application (GTK_WINDOW (other)), other->jobs,
                               g_object_ref (other->libraries));
  const char *part = cs_loader_get_part (cs_document_get_loader (other->document));

  if (part != NULL)
    cs_window_open (self, CS_TARGET_PART, part);
  if (cs_library_manager_get_catalog (self->libraries) != NULL)
    on_libraries_reloaded (self, TRUE);
  return self;
}

void
cs_window_add_library (CsWindow *self, const char *path)
{
  cs_window_show_welcome (self, FALSE);
  cs_library_manager_add_async (self->libraries, path, self->cancellable, cs_window_on_libraries_loaded,
                                self);
}
