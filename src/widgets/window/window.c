#include "src/commands/edit.h"
#include "src/widgets/common/settings.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (CsWindow, cs_window, ADW_TYPE_APPLICATION_WINDOW)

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
    cs_navigator_expect_new (self->navigator);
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

static void
on_document_changed (CsWindow *self)
{
  if (self->closed)
    return;
  cs_window_update_title (self);
  cs_window_update_actions (self);
}

static void
follow_panel (CsWindow *self)
{
  if (self->exporter == NULL || self->closed)
    return;
  cs_viewport_set_editing (self->viewport, cs_window_is_inspecting (self));
  cs_window_update_actions (self);
}

/* It runs after the handlers of the panes, which set them up for a new scene. */
static void
on_document_loaded (CsWindow *self, gboolean fresh)
{
  cs_messenger_hide_failure (self->messenger);
  if (fresh) {
    cs_messenger_hide_offer (self->messenger);
    cs_window_note_recent (self);
  }
  cs_window_arrange_panes (self, fresh);
  cs_window_follow_guide (self, fresh);
  follow_panel (self);
  if (fresh)
    cs_navigator_arrive (self->navigator);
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
    cs_navigator_open (self->navigator, (CsTarget){ .kind = CS_TARGET_PART, .name = (char *) name }, is_step);
}

static gboolean
on_drop (CsWindow *self, const GValue *value)
{
  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    cs_window_open_file (self, file->data);
  return TRUE;
}

/* A field makes its edit when it loses the focus. */
static void
finish_typing (CsWindow *self)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));

  if (focus != NULL && GTK_IS_TEXT (focus) && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->inspector)))
    gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
}

static void
on_stayed (CsWindow *self)
{
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  cs_browser_show_part (self->browser, cs_loader_get_part (cs_document_get_loader (self->document)));
}

static void
on_saved_as (CsWindow *self, const char *path)
{
  cs_window_open (self, CS_TARGET_FILE, path);
}

static void
on_close_decided (gpointer window, gboolean may_leave)
{
  CsWindow *self = window;

  if (!may_leave)
    return;
  cs_document_abandon (self->document);
  self->closed = TRUE;
  gtk_window_destroy (window);
}

static void
on_stop_answer (GtkWindow *window, CsAnswer answer, gpointer data)
{
  if (answer == CS_ANSWER_YES && !cs_saver_hold_back (CS_WINDOW (window)->saver, on_close_decided, window))
    gtk_window_destroy (window);
}

static gboolean
cs_window_close_request (GtkWindow *window)
{
  CsWindow *self = CS_WINDOW (window);

  return cs_exporter_ask_to_stop (self->exporter, on_stop_answer) ||
         cs_saver_hold_back (self->saver, on_close_decided, self) ||
         GTK_WINDOW_CLASS (cs_window_parent_class)->close_request (window);
}

/* Work that is under way may hold @controller for longer, and then finds that the window has gone. */
static void
dismiss (gpointer controller)
{
  g_object_run_dispose (controller);
  g_object_unref (controller);
}

static void
cs_window_dispose (GObject *object)
{
  CsWindow *self = CS_WINDOW (object);

  self->closed = TRUE;
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);

  g_clear_pointer (&self->exporter, dismiss);
  g_clear_pointer (&self->navigator, dismiss);
  g_clear_pointer (&self->saver, dismiss);
  g_clear_object (&self->messenger);
  g_clear_pointer (&self->to_guide, g_free);
  g_clear_pointer (&self->last_write, cs_write_unref);
  g_clear_handle_id (&self->state_source, g_source_remove);
  g_clear_pointer (&self->to_select, cs_diagnostic_unref);
  g_clear_pointer (&self->settled, cs_review_unref);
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
  g_type_ensure (CS_TYPE_GUIDE);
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
  gtk_widget_class_bind_template_child (widget_class, CsWindow, guide);
  gtk_widget_class_bind_template_callback (widget_class, on_part_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_actor_activated);
  gtk_widget_class_bind_template_callback (widget_class, follow_panel);
  gtk_widget_class_bind_template_callback (widget_class, cs_window_on_requested);
}

static void
open_window (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  gtk_window_present (GTK_WINDOW (cs_window_new_beside (user_data)));
}

/* The sample is listed only for want of other parts, so beside those it gets a window of its own. */
static void
open_sample_library (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;

  if (cs_library_manager_is_sample (self->libraries))
    cs_window_show_page (self, self->browser);
  else
    gtk_window_present (GTK_WINDOW (cs_window_new (gtk_window_get_application (GTK_WINDOW (self)), self->jobs,
                                                   (const char *[]){ NULL }, NULL)));
}

static void
cs_window_init (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "new-window", .activate = open_window },
    { .name = "sample-library", .activate = open_sample_library },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "view", cs_viewport_get_actions (self->viewport));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "browser", cs_browser_get_actions (self->browser));
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  cs_window_add_actions (self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}

static void
add_controllers (CsWindow *self)
{
  self->messenger = cs_messenger_new (self->toasts);
  self->saver = cs_saver_new (GTK_WINDOW (self), self->document, self->messenger);
  self->navigator = cs_navigator_new (
    (CsNavigatorPeers){ GTK_APPLICATION_WINDOW (self), self->document, self->saver, self->messenger,
                        self->viewport, self->outline, cs_diagnostics_panel_get_view (self->diagnostics) });
  self->exporter = cs_exporter_new ((CsExporterPeers){ GTK_WINDOW (self), self->jobs, self->document,
                                                       self->libraries, self->messenger, self->viewport,
                                                       cs_browser_get_list (self->browser) });
  g_signal_connect_swapped (self->saver, "leaving", G_CALLBACK (finish_typing), self);
  g_signal_connect_swapped (self->saver, "saved-as", G_CALLBACK (on_saved_as), self);
  g_signal_connect_swapped (self->saver, "library-made", G_CALLBACK (cs_window_add_library), self);
  g_signal_connect_swapped (self->navigator, "departed", G_CALLBACK (cs_window_show_view), self);
  g_signal_connect_swapped (self->navigator, "stayed", G_CALLBACK (on_stayed), self);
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
  g_signal_connect_object (self->browser, "failed", G_CALLBACK (cs_window_on_libraries_failed), self,
                           G_CONNECT_SWAPPED);
  cs_overview_set_browser (self->overview, self->browser);
  cs_inspector_set_document (self->inspector, self->document);
  cs_guide_set_document (self->guide, self->document);
  cs_probe_panel_set_probe (self->probe_panel, self->document, self->probe);
  cs_outline_set_document (self->outline, self->document);
  cs_viewport_set_document (self->viewport, self->document, self->probe);
  cs_diagnostics_panel_set_sources (self->diagnostics, self->document, self->libraries);
  add_controllers (self);

  g_signal_connect_object (self->libraries, "reloaded", G_CALLBACK (on_libraries_reloaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->libraries, "failed", G_CALLBACK (cs_window_on_libraries_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "loaded", G_CALLBACK (on_document_loaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_loader (self->document), "password-needed",
                           G_CALLBACK (cs_window_ask_for_password), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "failed", G_CALLBACK (cs_window_on_document_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (cs_window_follow_findings), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (cs_document_get_selection (self->document), "changed",
                           G_CALLBACK (cs_window_update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_browser_get_list (self->browser), "selection-changed",
                           G_CALLBACK (cs_window_update_actions), self, G_CONNECT_SWAPPED);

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
