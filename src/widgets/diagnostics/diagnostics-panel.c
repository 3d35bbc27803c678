#include "src/widgets/diagnostics/diagnostics-panel.h"

#include "importers/catalog/search.h"
#include "importers/io/text.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"
#include "src/widgets/diagnostics/diagnostic-row.h"

#include <glib/gi18n-lib.h>

struct _CsDiagnosticsPanel {
  GtkBox parent_instance;

  GtkToggleButton *document_button;
  GtkToggleButton *library_button;
  GtkLabel *document_label;
  GtkLabel *document_count;
  GtkLabel *library_count;
  GtkDropDown *severity_filter;
  GtkEditable *filter_entry;
  GtkWidget *resume_button;
  GtkListView *list_view;
  GtkNoSelection *rows;
  GtkLabel *empty_label;

  CsDocument *document;
  CsLibraryCheck *check;
  CsDiagnosticList *document_list;
  CsDiagnosticList *library_list;
};

G_DEFINE_FINAL_TYPE (CsDiagnosticsPanel, cs_diagnostics_panel, GTK_TYPE_BOX)

static guint select_actor_signal;
static guint locate_asset_signal;
static guint repair_signal;

static gboolean
shows_library (const CsDiagnosticsPanel *self)
{
  return gtk_toggle_button_get_active (self->library_button);
}

static CsDiagnosticList *
shown_list (const CsDiagnosticsPanel *self)
{
  return shows_library (self) ? self->library_list : self->document_list;
}

static gboolean
matches_words (const CsDiagnostic *diagnostic, const char *const *words)
{
  g_autofree char *name = diagnostic->file != NULL ? g_path_get_basename (diagnostic->file) : g_strdup ("");
  g_autofree char *all = g_strjoin (" ", cs_code_name (diagnostic->code), cs_code_title (diagnostic->code),
                                    name, diagnostic->message, diagnostic->actor_name, NULL);
  g_autofree char *folded = cs_text_fold_name (cs_text_from_string (all));

  return cs_search_matches (folded, words);
}

static void
add_matches (const CsDiagnosticsPanel *self, const CsDiagnostics *from, const char *const *words,
             CsDiagnostics *to)
{
  /* The menu runs: all, errors, warnings, notes. */
  guint choice = gtk_drop_down_get_selected (self->severity_filter);

  for (guint i = 0; i < from->len; i++) {
    CsDiagnostic *diagnostic = from->items[i];

    if ((choice == 0 || diagnostic->severity == CS_SEVERITY_ERROR + 1 - choice) &&
        (*words == NULL || matches_words (diagnostic, words)))
      cs_diagnostics_append (to, diagnostic);
  }
}

static void
set_count (GtkLabel *label, guint count)
{
  g_autofree char *text = cs_format_count (count);

  gtk_label_set_text (label, text);
}

static const char *
explain_emptiness (const CsDiagnosticsPanel *self, guint n_unfiltered)
{
  if (n_unfiltered > 0)
    return _ ("No diagnostic matches the filter");
  if (!shows_library (self))
    return cs_document_get_analysis (self->document) != NULL ? _ ("Nothing is wrong here")
                                                             : _ ("Nothing is open");
  if (cs_library_check_is_running (self->check))
    return _ ("Checking…");
  return cs_library_check_count_due (self->check) > 0 ? _ ("The check was stopped")
                                                      : _ ("Nothing is wrong in the library");
}

static const char *
name_document (const CsAnalysis *analysis)
{
  if (analysis == NULL || cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART))
    return _ ("This Part");
  if (cs_scene_has (analysis->scene, CS_TRAIT_MANY_PARTS))
    return _ ("This Model");
  return cs_scene_has (analysis->scene, CS_TRAIT_PROBE) ? _ ("This Pair") : _ ("This Scene");
}

static void
update (CsDiagnosticsPanel *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  g_auto (GStrv) words = cs_search_words (gtk_editable_get_text (self->filter_entry));
  g_auto (CsDiagnostics) matches = { 0 };
  g_auto (CsDiagnostics) own = { 0 };
  guint n_library = 0;

  if (analysis != NULL)
    cs_analysis_list_diagnostics (analysis, cs_document_get_tolerance (self->document), &own);

  for (guint i = 0; i < cs_library_check_count_parts (self->check); i++) {
    const CsPartReport *report = cs_library_check_get_report (self->check, i);

    n_library += report != NULL ? report->diagnostics.len : 0;
    if (report != NULL && shows_library (self))
      add_matches (self, &report->diagnostics, (const char *const *) words, &matches);
  }
  if (!shows_library (self))
    add_matches (self, &own, (const char *const *) words, &matches);

  cs_diagnostic_list_set (shown_list (self), &matches);
  gtk_no_selection_set_model (self->rows, G_LIST_MODEL (shown_list (self)));
  gtk_label_set_text (self->document_label, name_document (analysis));
  set_count (self->document_count, own.len);
  set_count (self->library_count, n_library);
  gtk_label_set_text (self->empty_label,
                      explain_emptiness (self, shows_library (self) ? n_library : own.len));
  gtk_widget_set_visible (GTK_WIDGET (self->empty_label), matches.len == 0);
  gtk_widget_set_visible (self->resume_button, !cs_library_check_is_running (self->check) &&
                                                 cs_library_check_count_due (self->check) > 0);
}

/* A model's missing colliders run to hundreds, and would bury what comes after them. */
static void
on_document_loaded (CsDiagnosticsPanel *self, gboolean fresh)
{
  gboolean is_model = cs_scene_has (cs_document_get_analysis (self->document)->scene, CS_TRAIT_MANY_PARTS);

  if (fresh && is_model == cs_diagnostic_list_is_expanded (self->document_list, CS_CODE_COLLIDER_MISSING))
    cs_diagnostic_list_toggle (self->document_list, CS_CODE_COLLIDER_MISSING);
  if (fresh && is_model)
    gtk_toggle_button_set_active (self->document_button, TRUE);
}

static void
on_resume_clicked (CsDiagnosticsPanel *self)
{
  cs_library_check_resume (self->check);
}

/* Opening an actor may replace the rows, so the item is held until the signal is through. */
static void
activate_item (CsDiagnosticsPanel *self, CsDiagnosticItem *item)
{
  g_autoptr (CsDiagnosticItem) held = g_object_ref (item);

  if (held->diagnostic == NULL)
    cs_diagnostic_list_toggle (shown_list (self), held->code);
  else if (held->diagnostic->element.actor != CS_NO_INDEX)
    g_signal_emit (self, select_actor_signal, 0, held->diagnostic, shows_library (self));
}

static void
on_row_activated (CsDiagnosticsPanel *self, guint position)
{
  g_autoptr (CsDiagnosticItem) item = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  activate_item (self, item);
}

static void
on_row_chosen (CsDiagnosticsPanel *self, CsDiagnosticRow *row)
{
  activate_item (self, cs_diagnostic_row_get_item (row));
}

static void
on_row_located (CsDiagnosticsPanel *self, CsDiagnosticRow *row)
{
  g_signal_emit (self, locate_asset_signal, 0, cs_diagnostic_row_get_item (row)->diagnostic);
}

static void
on_row_repaired (CsDiagnosticsPanel *self, CsDiagnosticRow *row)
{
  g_autoptr (CsDiagnostic) held = cs_diagnostic_ref (cs_diagnostic_row_get_item (row)->diagnostic);

  g_signal_emit (self, repair_signal, 0, held, shows_library (self));
}

static void
on_row_setup (CsDiagnosticsPanel *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (CS_TYPE_DIAGNOSTIC_ROW, NULL);

  g_signal_connect_swapped (row, "toggle", G_CALLBACK (on_row_chosen), self);
  g_signal_connect_swapped (row, "select-actor", G_CALLBACK (on_row_chosen), self);
  g_signal_connect_swapped (row, "locate-asset", G_CALLBACK (on_row_located), self);
  g_signal_connect_swapped (row, "repair", G_CALLBACK (on_row_repaired), self);
  gtk_list_item_set_child (item, row);
}

static void
on_row_bind (CsDiagnosticsPanel *self, GtkListItem *item)
{
  cs_diagnostic_row_set_item (CS_DIAGNOSTIC_ROW (gtk_list_item_get_child (item)),
                              gtk_list_item_get_item (item));
}

static void
cs_diagnostics_panel_dispose (GObject *object)
{
  CsDiagnosticsPanel *self = CS_DIAGNOSTICS_PANEL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_DIAGNOSTICS_PANEL);
  g_clear_object (&self->document);
  g_clear_object (&self->check);
  g_clear_object (&self->document_list);
  g_clear_object (&self->library_list);
  G_OBJECT_CLASS (cs_diagnostics_panel_parent_class)->dispose (object);
}

static void
cs_diagnostics_panel_class_init (CsDiagnosticsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_diagnostics_panel_dispose;
  select_actor_signal = g_signal_new ("select-actor", CS_TYPE_DIAGNOSTICS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  repair_signal = g_signal_new ("repair", CS_TYPE_DIAGNOSTICS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  locate_asset_signal = g_signal_new ("locate-asset", CS_TYPE_DIAGNOSTICS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("diagnostics-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, document_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, library_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, document_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, document_count);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, library_count);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, severity_filter);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, filter_entry);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, resume_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, rows);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, empty_label);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_resume_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_row_bind);
}

static void
cs_diagnostics_panel_init (CsDiagnosticsPanel *self)
{
  self->document_list = cs_diagnostic_list_new (TRUE);
  self->library_list = cs_diagnostic_list_new (FALSE);
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_list_leave_on_tab (GTK_WIDGET (self->list_view));
}

void
cs_diagnostics_panel_set_sources (CsDiagnosticsPanel *self, CsDocument *document, CsLibraryManager *libraries)
{
  self->document = g_object_ref (document);
  self->check = g_object_ref (cs_library_manager_get_check (libraries));
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_document_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->check, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
