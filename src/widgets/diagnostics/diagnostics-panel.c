#include "src/widgets/diagnostics/diagnostics-panel.h"

#include "collision/analysis/explain.h"
#include "collision/math/decimal.h"
#include "importers/catalog/search.h"
#include "importers/io/text.h"
#include "src/library/audit.h"
#include "src/widgets/common/util.h"
#include "src/widgets/diagnostics/verdict-card.h"

#include <glib/gi18n-lib.h>

struct _CsDiagnosticsPanel {
  GtkBox parent_instance;

  GtkToggleButton *document_button;
  GtkToggleButton *library_button;
  GtkLabel *document_label;
  GtkLabel *document_count;
  GtkLabel *library_count;
  GtkEditable *filter_entry;
  GtkWidget *severity_button;
  GtkWidget *resume_button;
  CsDiagnosticView *document_view;
  CsDiagnosticView *library_view;
  GtkWidget *empty_page;
  GtkImage *empty_image;
  GtkLabel *empty_label;
  GtkWidget *part_box;
  GtkWidget *tolerance_button;
  GtkLabel *part_label;
  GtkWidget *bare_note;
  GtkLabel *bare_label;
  CsVerdictCard *verdict_card;
  GtkWidget *review_box;
  GtkWidget *test_box;
  GtkWidget *shapes_button;
  GtkWidget *colliders_button;
  GtkWidget *model_box;
  GtkAdjustment *tolerance;

  CsDocument *document;
  CsLibraryManager *libraries;
  guint severities; /* A bit for each that is shown */
  gboolean has_problems;

  /* Of the document and of the library: how many diagnostics there are, and how many pass the filters. */
  guint n_found[2];
  guint n_shown[2];
};

G_DEFINE_FINAL_TYPE (CsDiagnosticsPanel, cs_diagnostics_panel, GTK_TYPE_BOX)

#define PROP_HAS_PROBLEMS 1
#define ALL_SEVERITIES G_MAXUINT

/* Sorting more clashes than this would hold up the window. */
#define MAX_EXPLAINED 5000

static guint requested_signal;

static gboolean
shows_library (const CsDiagnosticsPanel *self)
{
  return gtk_toggle_button_get_active (self->library_button);
}

static gboolean
matches_words (const CsDiagnostic *diagnostic, const char *const *words)
{
  g_autofree char *name = diagnostic->file != NULL ? g_path_get_basename (diagnostic->file) : g_strdup ("");
  g_autofree char *all = g_strjoin (" ", cs_code_name (diagnostic->code), cs_code_title (diagnostic->code),
                                    name, diagnostic->message, diagnostic->actor_name, NULL);
  g_autofree char *folded = cs_text_fold_string (all);

  return cs_search_matches (folded, words);
}

static gboolean
matches (const CsDiagnosticsPanel *self, const CsDiagnostic *diagnostic, GStrv words)
{
  return self->severities >> diagnostic->severity & 1 &&
         (*words == NULL || matches_words (diagnostic, (const char *const *) words));
}

static void
set_count (GtkLabel *label, guint count)
{
  g_autofree char *text = cs_format_count (count);

  cs_label_show (label, text);
}

/* The card above the list says how the check stands. @review may be NULL. */
static const char *
explain_review (const CsReview *review, gboolean *is_clean)
{
  *is_clean = review != NULL && review->health == CS_HEALTH_SOLID;
  return *is_clean ? _ ("Nothing is wrong here") : NULL;
}

/* A part of a whole library is not a custom one, and Studio has its own connectors for it. */
static gboolean
lacks_connectors (CsDocument *document)
{
  const CsScene *scene = cs_document_get_analysis (document)->scene;
  const CsActor *part = cs_scene_can_show_fit (scene) ? cs_scene_get_actor (scene, 0) : NULL;
  const CsAsset *asset =
    part != NULL ? cs_library_index_find (cs_loader_get_index (cs_document_get_loader (document)), part->name)
                 : NULL;

  return part != NULL && (part->connectors == NULL || part->connectors->base.origin != CS_ORIGIN_AUTHORED) &&
         (asset == NULL || !cs_library_is_whole_ldraw (asset->library));
}

/* Sets @is_clean only if everything has been checked. */
static const char *
explain_emptiness (const CsDiagnosticsPanel *self, gboolean *is_clean)
{
  CsLibraryCheck *check = cs_library_manager_get_check (self->libraries);

  *is_clean = FALSE;
  if (self->n_found[shows_library (self)] > 0)
    return _ ("No diagnostic matches the filter");
  if (!shows_library (self) && cs_document_get_analysis (self->document) == NULL)
    return _ ("Nothing is open");
  if (!shows_library (self) && cs_document_shows_review (self->document))
    return explain_review (cs_document_get_review (self->document), is_clean);
  if (shows_library (self) &&
      (cs_library_check_is_running (check) || cs_library_manager_get_catalog (self->libraries) == NULL))
    return _ ("Checking…");
  if (shows_library (self) && cs_library_check_count_due (check) > 0)
    return _ ("The check was stopped");
  if (gtk_widget_get_visible (self->bare_note))
    return _ ("Nothing else is wrong in the library");
  *is_clean = TRUE;
  if (!shows_library (self) && lacks_connectors (self->document))
    return _ ("The collider is sound, but the part has no connectors for Studio");
  return shows_library (self) ? _ ("Nothing is wrong in the library") : _ ("Nothing is wrong here");
}

static void
show_part_facts (CsDiagnosticsPanel *self, const CsActor *part)
{
  CsVec3 size = cs_vec3_scale (cs_aabb_half (part->mesh->bounds), 2);
  g_autofree char *text = g_strdup_printf (
    _ ("%s LDU\n%s mm\nBoxes: %u. Connectors: %u."), cs_decimal_triple (size, 1, " × ").text,
    cs_decimal_triple (cs_vec3_scale (size, 0.4f), 1, " × ").text,
    part->collider != NULL ? part->collider->n_shapes : 0, cs_connector_set_get_all (part->connectors).len);

  cs_label_show (self->part_label, text);
}

static void
update_surroundings (CsDiagnosticsPanel *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  gboolean is_model =
    !shows_library (self) && analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_MANY_PARTS);
  gboolean is_clean;
  const char *explanation = explain_emptiness (self, &is_clean);
  gboolean shows_part =
    is_clean && !shows_library (self) && analysis != NULL && cs_scene_can_show_fit (analysis->scene);

  gtk_widget_set_visible (self->part_box, shows_part);
  if (shows_part)
    show_part_facts (self, cs_analysis_get_actor (analysis, 0));
  cs_label_show (self->empty_label, explanation);
  cs_image_set_health (self->empty_image, is_clean ? CS_HEALTH_SOLID : CS_HEALTH_NONE);
  gtk_widget_set_visible (self->empty_page, self->n_shown[shows_library (self)] == 0 && explanation != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->verdict_card),
                          is_model && cs_document_shows_review (self->document));
  gtk_widget_set_visible (self->test_box, is_model);
  gtk_widget_set_visible (self->review_box, is_model && cs_document_shows_review (self->document));
  gtk_widget_set_visible (self->model_box, is_model && !cs_document_shows_review (self->document));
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

/* Once a model's real shapes have been checked, its clashes are sorted by what those say. */
static void
list_diagnostics (const CsDiagnosticsPanel *self, const CsAnalysis *analysis, CsDiagnostics *found)
{
  CsReviewer *reviewer = cs_document_get_reviewer (self->document);
  const CsReview *review =
    cs_reviewer_get_state (reviewer) == CS_REVIEW_CURRENT ? cs_reviewer_get_review (reviewer) : NULL;
  float tolerance = cs_document_get_tolerance (self->document);
  g_autoptr (GArray) clashes = NULL;

  if (review == NULL || analysis->clashes->overflow.len > 0 ||
      analysis->clashes->clashes->len > MAX_EXPLAINED) {
    cs_analysis_list_diagnostics (analysis, tolerance, found);
    return;
  }
  clashes = g_array_copy (analysis->clashes->clashes);
  while (clashes->len > 0 && g_array_index (clashes, CsClash, clashes->len - 1).deepest.depth < tolerance)
    g_array_set_size (clashes, clashes->len - 1);
  cs_explain_clashes (clashes, review->verdict, analysis->scene, analysis->runtime->world, found);
  cs_analysis_list_diagnostics (analysis, INFINITY, found);
}

static void
update_document (CsDiagnosticsPanel *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  g_auto (GStrv) words = cs_search_words (gtk_editable_get_text (self->filter_entry));
  g_auto (CsDiagnostics) found = { 0 };
  g_auto (CsDiagnostics) shown = { 0 };
  gboolean had_problems = self->has_problems;
  const CsReview *review = cs_document_shows_review (self->document)
                             ? cs_reviewer_get_review (cs_document_get_reviewer (self->document))
                             : NULL;
  CsScene *scene = analysis != NULL ? analysis->scene : NULL;

  if (review != NULL) {
    scene = review->verdict->build->scene;
    cs_diagnostics_extend (&found, &review->diagnostics);
  } else if (analysis != NULL && !cs_document_shows_review (self->document)) {
    list_diagnostics (self, analysis, &found);
  }
  for (guint i = 0; i < found.len; i++) {
    if (matches (self, found.items[i], words))
      cs_diagnostics_append (&shown, found.items[i]);
  }
  self->n_found[FALSE] = found.len;
  self->n_shown[FALSE] = shown.len;
  self->has_problems = cs_diagnostics_count (&found, CS_SEVERITY_INFO) < found.len;
  cs_diagnostic_view_set (self->document_view, &shown, scene, NULL);
  cs_label_show (self->document_label, name_document (analysis));
  set_count (self->document_count,
             review != NULL ? found.len - cs_diagnostics_count (&found, CS_SEVERITY_INFO) : found.len);
  update_surroundings (self);
  if (self->has_problems != had_problems)
    g_object_notify (G_OBJECT (self), "has-problems");
}

/* Thousands of parts lack a collider, even in Studio, so they are summed up and not listed. */
static void
show_bare_parts (CsDiagnosticsPanel *self, guint n_bare)
{
  g_autofree char *count = cs_format_count (n_bare);
  g_autofree char *text = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%s part has no collider, so Studio lets other parts pass through it.",
                 "%s parts have no collider, so Studio lets other parts pass through them.", n_bare),
    count);

  cs_label_show (self->bare_label, text);
  gtk_widget_set_visible (self->bare_note, n_bare > 0 && shows_library (self));
}

static void
update_library (CsDiagnosticsPanel *self)
{
  const CsSearchableCatalog *searchable = cs_library_manager_get_catalog (self->libraries);
  CsLibraryCheck *check = cs_library_manager_get_check (self->libraries);
  g_auto (GStrv) words = cs_search_words (gtk_editable_get_text (self->filter_entry));
  g_auto (CsDiagnostics) shown = { 0 };
  guint n_bare = 0;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->n_found[TRUE] = 0;
  for (guint part = 0;
       searchable != NULL && part < MIN (searchable->catalog->n_parts, cs_library_check_count_parts (check));
       part++) {
    const CsPartReport *report = cs_library_check_get_report (check, part);

    for (guint i = 0; report != NULL && i < report->diagnostics.len; i++) {
      CsDiagnostic *diagnostic = report->diagnostics.items[i];

      if (diagnostic->code == CS_CODE_COLLIDER_MISSING &&
          !cs_part_is_game_file (&searchable->catalog->parts[part])) {
        n_bare +=
          !cs_part_is_alias (&searchable->catalog->parts[part]) &&
          cs_part_get_status (&searchable->catalog->parts[part], check, part) == CS_STATUS_NO_COLLIDER;
        continue;
      }
      self->n_found[TRUE]++;
      if (shows_library (self) && matches (self, diagnostic, words))
        cs_diagnostics_append (&shown, diagnostic);
    }
  }
  self->n_shown[TRUE] = shown.len;
  if (shows_library (self))
    cs_diagnostic_view_set (self->library_view, &shown, NULL,
                            searchable != NULL ? searchable->catalog : NULL);
  set_count (self->library_count, self->n_found[TRUE]);
  show_bare_parts (self, n_bare);
  gtk_widget_set_visible (self->resume_button,
                          !cs_library_check_is_running (check) && cs_library_check_count_due (check) > 0);
  update_surroundings (self);
}

static void
update (CsDiagnosticsPanel *self)
{
  update_document (self);
  update_library (self);
}

static void
change_severity (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsDiagnosticsPanel *self = user_data;

  g_simple_action_set_state (action, state);
  self->severities = ALL_SEVERITIES;
  for (CsSeverity severity = CS_SEVERITY_INFO; severity <= CS_SEVERITY_ERROR; severity++) {
    if (g_str_equal (g_variant_get_string (state, NULL), cs_severity_name (severity)))
      self->severities = 1u << severity;
  }
  cs_widget_set_css_class (self->severity_button, "accent", self->severities != ALL_SEVERITIES);
  update (self);
}

/* A model's missing colliders and tight fits run to hundreds, and would bury what comes after them. */
static void
on_document_loaded (CsDiagnosticsPanel *self, gboolean fresh)
{
  const CsScene *scene = cs_document_get_analysis (self->document)->scene;
  CsDiagnosticViewState state = { .current = 1 };

  if (!fresh)
    return;
  for (CsCode code = 0; code < CS_N_CODES; code++)
    state.is_open[code] = (code != CS_CODE_COLLIDER_MISSING && code != CS_CODE_FLEXES &&
                           code != CS_CODE_GRAZES && code != CS_CODE_ACCEPTED) ||
                          !cs_scene_has (scene, CS_TRAIT_MANY_PARTS);
  update_document (self);
  cs_diagnostic_view_restore (self->document_view, &state);
  if (cs_loader_get_part (cs_document_get_loader (self->document)) == NULL)
    cs_diagnostics_panel_show_library (self, FALSE);
}

static void
on_resume_clicked (CsDiagnosticsPanel *self)
{
  cs_library_check_resume (cs_library_manager_get_check (self->libraries));
}

static void
on_list_bare_clicked (CsDiagnosticsPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "browser.clear", NULL);
  gtk_widget_activate_action (GTK_WIDGET (self), "browser.status", "s",
                              cs_part_status_name (CS_STATUS_NO_COLLIDER));
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-parts", NULL);
}

static void
on_tolerance_changed (CsDiagnosticsPanel *self)
{
  cs_document_set_tolerance (self->document, (float) gtk_adjustment_get_value (self->tolerance));
}

static void
on_document_requested (CsDiagnosticsPanel *self, CsDiagnostic *diagnostic, CsDiagnosticRequest request)
{
  /* The rows of an earlier review are about actors that may have gone. */
  if (cs_document_shows_review (self->document) && cs_document_get_review (self->document) == NULL)
    return;
  g_signal_emit (self, requested_signal, 0, diagnostic, request, FALSE);
}

static void
on_library_requested (CsDiagnosticsPanel *self, CsDiagnostic *diagnostic, CsDiagnosticRequest request)
{
  g_signal_emit (self, requested_signal, 0, diagnostic, request, TRUE);
}

static void
cs_diagnostics_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, CS_DIAGNOSTICS_PANEL (object)->has_problems);
}

static void
cs_diagnostics_panel_dispose (GObject *object)
{
  CsDiagnosticsPanel *self = CS_DIAGNOSTICS_PANEL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_DIAGNOSTICS_PANEL);
  g_clear_object (&self->document);
  g_clear_object (&self->libraries);
  G_OBJECT_CLASS (cs_diagnostics_panel_parent_class)->dispose (object);
}

static void
cs_diagnostics_panel_class_init (CsDiagnosticsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_diagnostics_panel_dispose;
  G_OBJECT_CLASS (klass)->get_property = cs_diagnostics_panel_get_property;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_HAS_PROBLEMS,
    g_param_spec_boolean ("has-problems", NULL, NULL, FALSE, CS_PARAM_READ_ONLY));
  requested_signal = g_signal_new ("requested", CS_TYPE_DIAGNOSTICS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_UINT, G_TYPE_BOOLEAN);

  g_type_ensure (CS_TYPE_DIAGNOSTIC_VIEW);
  g_type_ensure (CS_TYPE_VERDICT_CARD);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("diagnostics-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, document_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, library_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, document_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, document_count);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, library_count);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, filter_entry);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, severity_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, resume_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, document_view);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, library_view);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, empty_page);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, empty_image);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, empty_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, bare_note);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, bare_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, verdict_card);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, review_box);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, test_box);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, shapes_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, colliders_button);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, model_box);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, tolerance);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, part_box);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, part_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticsPanel, tolerance_button);
  gtk_widget_class_bind_template_callback (widget_class, update_library);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_resume_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_document_requested);
  gtk_widget_class_bind_template_callback (widget_class, on_library_requested);
  gtk_widget_class_bind_template_callback (widget_class, on_list_bare_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_tolerance_changed);
}

static void
cs_diagnostics_panel_init (CsDiagnosticsPanel *self)
{
  static const GActionEntry entry = {
    .name = "severity", .parameter_type = "s", .state = "'all'", .change_state = change_severity
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->severities = ALL_SEVERITIES;
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_spin_button_use_point (GTK_SPIN_BUTTON (self->tolerance_button));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), &entry, 1, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "diagnostics", G_ACTION_GROUP (actions));
}

void
cs_diagnostics_panel_set_sources (CsDiagnosticsPanel *self, CsDocument *document, CsLibraryManager *libraries)
{
  self->document = g_object_ref (document);
  self->libraries = g_object_ref (libraries);
  cs_verdict_card_set_document (self->verdict_card, document);
  g_object_bind_property (document, "tests-colliders", self->colliders_button, "active",
                          G_BINDING_BIDIRECTIONAL);
  g_object_bind_property (document, "tests-colliders", self->shapes_button, "active",
                          G_BINDING_INVERT_BOOLEAN);

  g_signal_connect_object (document, "loaded", G_CALLBACK (on_document_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (update_document), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (update_library), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "described", G_CALLBACK (update_library), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_library_manager_get_check (libraries), "changed", G_CALLBACK (update_library),
                           self, G_CONNECT_SWAPPED);
  update (self);
}

void
cs_diagnostics_panel_show_library (CsDiagnosticsPanel *self, gboolean shows)
{
  gtk_toggle_button_set_active (shows ? self->library_button : self->document_button, TRUE);
}

CsDiagnosticView *
cs_diagnostics_panel_get_view (CsDiagnosticsPanel *self)
{
  return self->document_view;
}
