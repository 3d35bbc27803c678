/* What the three panes show, and the actions that switch between their pages. */
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

static gboolean
shows (GtkStack *stack, gconstpointer page)
{
  return gtk_stack_get_visible_child (stack) == page;
}

static void
set_page_visible (GtkStack *stack, gpointer page, gboolean visible)
{
  gtk_stack_page_set_visible (gtk_stack_get_page (stack, page), visible);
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

void
cs_window_show_welcome (CsWindow *self, gboolean shows_welcome)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->welcome)) != NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->browser_flap), !shows_welcome);
  cs_window_update_title (self);
  if (shows_welcome)
    gtk_widget_child_focus (GTK_WIDGET (self->welcome), GTK_DIR_TAB_FORWARD);
  else if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
}

static void
set_overview (CsWindow *self, gboolean shows_overview)
{
  cs_window_show_welcome (self, FALSE);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "overview")),
                             g_variant_new_boolean (shows_overview));
  gtk_stack_set_visible_child (self->view_stack,
                               shows_overview ? GTK_WIDGET (self->overview) : GTK_WIDGET (self->viewport));
  cs_navigator_set_covered (self->navigator,
                            shows_overview && cs_document_get_analysis (self->document) != NULL);
  cs_window_update_title (self);
}

void
cs_window_show_view (CsWindow *self)
{
  set_overview (self, FALSE);
}

void
cs_window_show_page (CsWindow *self, gpointer page)
{
  GtkStack *stack = GTK_STACK (gtk_widget_get_parent (page));

  cs_window_show_welcome (self, FALSE);
  gtk_stack_set_visible_child (stack, page);
  adw_flap_set_reveal_flap (stack == self->browser_stack ? self->browser_flap : self->panel_flap, TRUE);
}

gboolean
cs_window_is_inspecting (CsWindow *self)
{
  return shows (self->panel_stack, self->inspector);
}

/* The probe's page takes the place of the inspector's. */
static void
follow_probe (CsWindow *self)
{
  gboolean is_probing = cs_probe_get_analysis (self->probe) != NULL;
  gboolean was_shown = shows (self->panel_stack, self->probe_panel);

  if (is_probing ==
      gtk_stack_page_get_visible (gtk_stack_get_page (self->panel_stack, GTK_WIDGET (self->probe_panel))))
    return;
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->probe_panel)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
  if (was_shown)
    gtk_stack_set_visible_child (self->panel_stack, GTK_WIDGET (self->diagnostics));
  set_page_visible (self->panel_stack, self->probe_panel, is_probing);
  if (is_probing)
    cs_window_show_page (self, self->probe_panel);
  set_page_visible (self->panel_stack, self->inspector, !is_probing);
}

void
cs_window_arrange_panes (CsWindow *self, gboolean fresh)
{
  const CsScene *scene = cs_document_get_analysis (self->document)->scene;
  const char *part = cs_loader_get_part (cs_document_get_loader (self->document));
  gboolean has_outline = cs_scene_has (scene, CS_TRAIT_OUTLINE);

  /* The stack would hand the outline's focus to the search, which takes the keys that are meant for the view.
   */
  if (!has_outline && shows (self->browser_stack, self->outline)) {
    gtk_stack_set_visible_child (self->browser_stack, GTK_WIDGET (self->browser));
    gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
  }
  gtk_widget_set_visible (self->browser_switcher, has_outline);

  /* Someone who goes through the scenes of a project stays in its list. */
  if (fresh && has_outline && part == NULL) {
    gtk_stack_set_visible_child (self->browser_stack, GTK_WIDGET (self->outline));
    gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
  }
  follow_probe (self);
  if (fresh && cs_scene_has (scene, CS_TRAIT_MANY_PARTS))
    gtk_stack_set_visible_child (self->panel_stack, GTK_WIDGET (self->diagnostics));
  if (fresh && !cs_scene_has (scene, CS_TRAIT_PROBE))
    cs_browser_show_part (self->browser, part);
}

const CsActor *
cs_window_get_generable (CsWindow *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  guint index = cs_selection_get_subject (cs_document_get_selection (self->document));
  const CsActor *actor = index != CS_NO_INDEX ? cs_analysis_get_actor (analysis, index) : NULL;

  return actor != NULL && actor->is_part && actor->mesh != NULL && actor->mesh->n_faces > 0 ? actor : NULL;
}

GStrv
cs_window_dup_selected_parts (CsWindow *self)
{
  g_auto (GStrv) selected = cs_part_list_dup_selected (cs_browser_get_list (self->browser));

  return gtk_widget_get_mapped (GTK_WIDGET (self->browser)) &&
             g_strv_length (selected) > (cs_window_get_generable (self) != NULL ? 1 : 0)
           ? g_steal_pointer (&selected)
           : NULL;
}

static void
change_overview (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsWindow *self = user_data;

  set_overview (self, g_variant_get_boolean (state));
  cs_diagnostics_panel_show_library (self->diagnostics, g_variant_get_boolean (state));
  if (!g_variant_get_boolean (state))
    return;
  gtk_stack_set_visible_child (self->browser_stack, GTK_WIDGET (self->browser));
  gtk_stack_set_visible_child (self->panel_stack, GTK_WIDGET (self->diagnostics));
}

static void
show_welcome (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_show_welcome (user_data, TRUE);
}

static void
show_parts (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_show_page (user_data, CS_WINDOW (user_data)->browser);
}

static void
show_parts_as (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  show_parts (action, NULL, user_data);
  g_action_group_change_action_state (cs_browser_get_actions (CS_WINDOW (user_data)->browser), "view",
                                      parameter);
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;

  cs_window_show_page (self, gtk_stack_get_visible_child (self->browser_stack));
  if (shows (self->browser_stack, self->outline))
    cs_outline_focus_search (self->outline);
  else
    cs_browser_focus_search (self->browser);
}

static void
inspect (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;

  cs_window_show_view (self);
  cs_window_show_page (self, cs_probe_get_analysis (self->probe) != NULL ? (gpointer) self->probe_panel
                                                                         : self->inspector);
  gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
}

static void
diagnose (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;
  GtkWidget *list = GTK_WIDGET (cs_diagnostics_panel_get_view (self->diagnostics));

  cs_window_show_page (self, self->diagnostics);
  cs_diagnostics_panel_show_library (self->diagnostics, FALSE);
  if (gtk_widget_get_focus_child (list) == NULL)
    gtk_widget_child_focus (list, GTK_DIR_TAB_FORWARD);
  gtk_widget_activate_action (list, "diagnostic.select", NULL);
}

static void
focus_next_pane (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;
  GtkWidget *const panes[] = { GTK_WIDGET (self->browser_stack), GTK_WIDGET (self->view_stack),
                               GTK_WIDGET (self->panel_stack) };
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));
  guint current = G_N_ELEMENTS (panes) - 1;

  for (guint i = 0; i < G_N_ELEMENTS (panes); i++) {
    if (focus != NULL && gtk_widget_is_ancestor (focus, panes[i]))
      current = i;
  }
  for (guint i = 1; i < G_N_ELEMENTS (panes); i++) {
    GtkWidget *pane = panes[(current + i) % G_N_ELEMENTS (panes)];

    if (pane == GTK_WIDGET (self->view_stack) && shows (self->view_stack, self->viewport)
          ? gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)))
          : gtk_widget_get_mapped (pane) && gtk_widget_child_focus (pane, GTK_DIR_TAB_FORWARD))
      return;
  }
}

static void
hide (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_outline_toggle_selected (CS_WINDOW (user_data)->outline);
}

static void
show_all (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_outline_show_all (CS_WINDOW (user_data)->outline);
}

void
cs_window_add_pane_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "overview", .state = "false", .change_state = change_overview },
    { .name = "welcome", .activate = show_welcome },
    { .name = "show-parts", .activate = show_parts },
    { .name = "asset-view", .activate = show_parts_as, .parameter_type = "s" },
    { .name = "search", .activate = search },
    { .name = "inspect", .activate = inspect },
    { .name = "diagnose", .activate = diagnose },
    { .name = "next-pane", .activate = focus_next_pane },
    { .name = "hide", .activate = hide },
    { .name = "show-all", .activate = show_all },
  };
  g_autoptr (GPropertyAction) browser =
    g_property_action_new ("show-browser", self->browser_flap, "reveal-flap");
  g_autoptr (GPropertyAction) panel = g_property_action_new ("show-panel", self->panel_flap, "reveal-flap");

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (browser));
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (panel));
}
