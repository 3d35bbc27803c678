#include "src/widgets/diagnostics/diagnostic-view.h"

#include "src/widgets/common/lists.h"
#include "src/widgets/common/row-model.h"
#include "src/widgets/common/util.h"
#include "src/widgets/diagnostics/diagnostic-groups.h"
#include "src/widgets/diagnostics/diagnostic-row.h"

#include <string.h>

struct _CsDiagnosticView {
  GtkBox parent_instance;

  GtkWidget *list_view;
  GtkSingleSelection *selection;
  CsRowModel *rows;
  GtkPopover *row_popover;

  CsDiagnosticGroups groups;
  CsScene *scene;
  CsCatalog *catalog;
  guint current;        /* CS_NO_INDEX if there are no rows */
  guint awaited;        /* The row to start on, once there are some */
  gboolean is_stepping; /* A key that moves through the list is down */
  gboolean updating;    /* The selection is being set, not used */
};

G_DEFINE_FINAL_TYPE (CsDiagnosticView, cs_diagnostic_view, GTK_TYPE_BOX)

static guint requested_signal;

static const char *const request_actions[] = {
  [CS_REQUEST_SELECT] = "diagnostic.select",       [CS_REQUEST_ISOLATE] = "diagnostic.isolate",
  [CS_REQUEST_LOCATE] = "diagnostic.locate",       [CS_REQUEST_REPAIR] = "diagnostic.repair",
  [CS_REQUEST_OPEN_PART] = "diagnostic.open-part", [CS_REQUEST_ACCEPT] = "diagnostic.accept",
  [CS_REQUEST_GENERATE] = "diagnostic.generate",
};

static CsDiagnosticEntry
get_current (const CsDiagnosticView *self)
{
  return cs_diagnostic_groups_get (&self->groups, self->current);
}

static gboolean
allows (const CsDiagnosticView *self, const CsDiagnostic *diagnostic, CsDiagnosticRequest request)
{
  gboolean has_actor = diagnostic != NULL && diagnostic->element.actor != CS_NO_INDEX;

  switch (request) {
  case CS_REQUEST_LOCATE:
    return diagnostic != NULL && diagnostic->file != NULL;
  case CS_REQUEST_REPAIR:
    return diagnostic != NULL && diagnostic->repair != CS_REPAIR_NONE;
  case CS_REQUEST_ACCEPT:
    return diagnostic != NULL && diagnostic->finding != CS_NO_INDEX;
  case CS_REQUEST_ISOLATE:
    return has_actor && self->scene != NULL && cs_scene_has (self->scene, CS_TRAIT_OUTLINE);
  case CS_REQUEST_OPEN_PART:
    return has_actor && self->scene != NULL && cs_scene_has (self->scene, CS_TRAIT_MANY_PARTS);
  default:
    return has_actor;
  }
}

/* Opening an actor may replace the rows, so the diagnostic is held until the signal is through. */
static void
make_request (CsDiagnosticView *self, CsDiagnosticRequest request)
{
  g_autoptr (CsDiagnostic) held = allows (self, get_current (self).diagnostic, request)
                                    ? cs_diagnostic_ref (get_current (self).diagnostic)
                                    : NULL;

  if (held != NULL)
    g_signal_emit (self, requested_signal, 0, held, request);
}

static void
activate_request (GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (guint request = 0; request < G_N_ELEMENTS (request_actions); request++) {
    if (g_strcmp0 (action, request_actions[request]) == 0)
      make_request (CS_DIAGNOSTIC_VIEW (widget), request);
  }
}

/* A heading stands for all its cases. */
static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const CsDiagnosticView *self = CS_DIAGNOSTIC_VIEW (widget);
  CsDiagnosticEntry entry = get_current (self);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; entry.code != CS_N_CODES && i < self->groups.cases[entry.code].len; i++) {
    const CsDiagnostic *diagnostic = self->groups.cases[entry.code].items[i];
    g_autofree char *place = NULL;

    if (entry.diagnostic != NULL && entry.diagnostic != diagnostic)
      continue;
    place = cs_diagnostic_dup_place (diagnostic);
    g_string_append_printf (text, "%s%s%s [%s]\n", place != NULL ? place : "", place != NULL ? ": " : "",
                            diagnostic->message, cs_code_name (diagnostic->code));
  }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text->str);
}

static void
fill (GtkWidget *owner, GtkWidget *row, guint position)
{
  const CsDiagnosticView *self = CS_DIAGNOSTIC_VIEW (owner);
  CsDiagnosticEntry entry = cs_diagnostic_groups_get (&self->groups, position);
  g_auto (CsDiagnosticSummary) summary = { 0 };

  if (entry.code == CS_N_CODES)
    return;
  if (entry.diagnostic == NULL) {
    cs_diagnostic_row_show_heading (CS_DIAGNOSTIC_ROW (row), self->groups.cases[entry.code].items[0],
                                    self->groups.cases[entry.code].len, self->groups.is_open[entry.code]);
    return;
  }
  summary = self->scene != NULL ? cs_diagnostic_summarize_in_scene (entry.diagnostic, self->scene)
                                : cs_diagnostic_summarize_in_library (entry.diagnostic, self->catalog);
  cs_diagnostic_row_show_case (CS_DIAGNOSTIC_ROW (row), entry.diagnostic, &summary,
                               position == self->current);
}

/* Brings the view up to the groups, with the row nearest to @position as the current one. */
static void
show_rows (CsDiagnosticView *self, guint position)
{
  guint n_rows = cs_diagnostic_groups_count_rows (&self->groups);

  /* Shortcuts would go dead if the focus went with the last row. */
  if (n_rows == 0 && gtk_widget_get_focus_child (self->list_view) != NULL)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  self->current = n_rows > 0 ? MIN (position, n_rows - 1) : CS_NO_INDEX;
  self->updating = TRUE;
  cs_row_model_set_length (self->rows, n_rows);
  gtk_single_selection_set_selected (self->selection, self->current);
  self->updating = FALSE;
  for (guint request = 0; request < G_N_ELEMENTS (request_actions); request++) {
    if (request_actions[request] != NULL)
      gtk_widget_action_set_enabled (GTK_WIDGET (self), request_actions[request],
                                     allows (self, get_current (self).diagnostic, request));
  }
  cs_list_refill (self->list_view);
}

static void
activate_row (CsDiagnosticView *self, guint position)
{
  CsDiagnosticEntry entry = cs_diagnostic_groups_get (&self->groups, position);

  if (entry.code != CS_N_CODES && entry.diagnostic == NULL)
    self->groups.is_open[entry.code] = !self->groups.is_open[entry.code];
  show_rows (self, position);
  make_request (self, CS_REQUEST_SELECT);
}

static void
on_row_selected (CsDiagnosticView *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (self->updating || position == self->current || position == GTK_INVALID_LIST_POSITION)
    return;
  show_rows (self, position);

  /* The row has grown by its buttons. */
  cs_list_scroll_later (self->list_view, position);
  if (self->is_stepping)
    make_request (self, CS_REQUEST_STEP);
}

static void
on_row_released (GtkWidget *row, int n_presses)
{
  CsDiagnosticView *self = CS_DIAGNOSTIC_VIEW (gtk_widget_get_ancestor (row, CS_TYPE_DIAGNOSTIC_VIEW));

  if (n_presses > 1)
    return;
  activate_row (self, cs_list_get_position (row));
  cs_list_scroll_later (self->list_view, self->current);
}

static GtkWidget *
row_new (void)
{
  GtkWidget *row = g_object_new (CS_TYPE_DIAGNOSTIC_ROW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_row_released), row);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  return row;
}

static void
on_row_setup (CsDiagnosticView *self, GtkListItem *item)
{
  static const CsRowFuncs funcs = { row_new, fill };

  cs_list_item_set_row (item, &funcs, GTK_WIDGET (self), self->list_view);
}

static gboolean
on_key_pressed (CsDiagnosticView *self, guint keyval)
{
  self->is_stepping = cs_key_moves_in_list (keyval);
  return GDK_EVENT_PROPAGATE;
}

static void
on_key_released (CsDiagnosticView *self)
{
  self->is_stepping = FALSE;
}

/* GTK would enter the list at its first row, and select that. */
static gboolean
cs_diagnostic_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  CsDiagnosticView *self = CS_DIAGNOSTIC_VIEW (widget);

  if (gtk_widget_get_focus_child (widget) != NULL || self->current == CS_NO_INDEX ||
      !gtk_widget_get_can_focus (self->list_view))
    return GTK_WIDGET_CLASS (cs_diagnostic_view_parent_class)->focus (widget, direction);
  gtk_widget_activate_action (self->list_view, "list.scroll-to-item", "u", self->current);
  cs_list_focus_selected (self->list_view);
  return gtk_widget_get_focus_child (widget) != NULL;
}

static void
cs_diagnostic_view_dispose (GObject *object)
{
  CsDiagnosticView *self = CS_DIAGNOSTIC_VIEW (object);

  self->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_DIAGNOSTIC_VIEW);
  cs_diagnostic_groups_clear (&self->groups);
  g_clear_pointer (&self->scene, cs_scene_unref);
  g_clear_pointer (&self->catalog, cs_catalog_unref);
  G_OBJECT_CLASS (cs_diagnostic_view_parent_class)->dispose (object);
}

static void
cs_diagnostic_view_class_init (CsDiagnosticViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_diagnostic_view_dispose;
  widget_class->focus = cs_diagnostic_view_focus;
  requested_signal = g_signal_new ("requested", CS_TYPE_DIAGNOSTIC_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_UINT);
  for (guint request = 0; request < G_N_ELEMENTS (request_actions); request++) {
    if (request_actions[request] != NULL)
      gtk_widget_class_install_action (widget_class, request_actions[request], NULL, activate_request);
  }
  gtk_widget_class_install_action (widget_class, "diagnostic.copy", NULL, copy);

  g_type_ensure (CS_TYPE_ROW_MODEL);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("diagnostic-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticView, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticView, selection);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticView, rows);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticView, row_popover);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_key_released);
  gtk_widget_class_bind_template_callback (widget_class, activate_row);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
}

static void
cs_diagnostic_view_init (CsDiagnosticView *self)
{
  self->current = CS_NO_INDEX;
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_list_leave_on_tab (self->list_view);
  cs_list_add_menu (self->list_view, self->row_popover);
}

/* The first row from @start on that is an error or a warning, or else the last before it; or CS_NO_INDEX. */
static guint
find_open_finding (const CsDiagnosticView *self, guint start)
{
  guint found = CS_NO_INDEX;

  for (guint i = 0;
       i < cs_diagnostic_groups_count_rows (&self->groups) && (found < start || found == CS_NO_INDEX); i++) {
    const CsDiagnostic *diagnostic = cs_diagnostic_groups_get (&self->groups, i).diagnostic;

    found = diagnostic != NULL && diagnostic->severity != CS_SEVERITY_INFO ? i : found;
  }
  return found;
}

void
cs_diagnostic_view_set (CsDiagnosticView *self, const CsDiagnostics *diagnostics, CsScene *scene,
                        CsCatalog *catalog)
{
  CsDiagnosticEntry entry = get_current (self);
  G_GNUC_UNUSED g_autoptr (CsDiagnostic) held =
    entry.diagnostic != NULL ? cs_diagnostic_ref (entry.diagnostic) : NULL;
  G_GNUC_UNUSED g_autoptr (CsCatalog) before = self->catalog;
  guint position;

  cs_scene_set (&self->scene, scene);
  self->catalog = catalog != NULL ? cs_catalog_ref (catalog) : NULL;
  cs_diagnostic_groups_set (&self->groups, diagnostics);
  position = cs_diagnostic_groups_find (&self->groups, entry);
  if (position == CS_NO_INDEX && entry.diagnostic != NULL && entry.diagnostic->finding != CS_NO_INDEX)
    position = find_open_finding (self, self->current);
  if (position == CS_NO_INDEX)
    position = self->current != CS_NO_INDEX ? self->current : self->awaited;

  /* A case is of more use than its heading, since it has the buttons. */
  if ((entry.diagnostic != NULL || entry.code == CS_N_CODES) &&
      cs_diagnostic_groups_get (&self->groups, position).diagnostic == NULL &&
      cs_diagnostic_groups_get (&self->groups, position + 1).diagnostic != NULL)
    position++;
  show_rows (self, position);
}

const CsDiagnostic *
cs_diagnostic_view_get_current (CsDiagnosticView *self)
{
  return get_current (self).diagnostic;
}

CsDiagnosticViewState
cs_diagnostic_view_save (CsDiagnosticView *self)
{
  CsDiagnosticViewState state = { .current = self->current };

  memcpy (state.is_open, self->groups.is_open, sizeof state.is_open);
  return state;
}

void
cs_diagnostic_view_restore (CsDiagnosticView *self, const CsDiagnosticViewState *state)
{
  gboolean had_focus = gtk_widget_get_focus_child (self->list_view) != NULL;

  memcpy (self->groups.is_open, state->is_open, sizeof state->is_open);
  if (cs_diagnostic_groups_count_rows (&self->groups) > 0 &&
      g_list_model_get_n_items (G_LIST_MODEL (self->rows)) > 0)
    gtk_widget_activate_action (self->list_view, "list.scroll-to-item", "u", 0);
  show_rows (self, state->current);
  self->awaited = self->current == CS_NO_INDEX && state->current != CS_NO_INDEX ? state->current : 0;
  (had_focus ? cs_list_focus_later : cs_list_scroll_later) (self->list_view, self->current);
}
