#include "src/widgets/browser/overview.h"

#include "importers/io/text.h"
#include "src/widgets/browser/chart-bar.h"
#include "src/widgets/common/util.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define N_RANKED 6

struct _CsOverview {
  GtkBox parent_instance;

  GtkLabel *summary_label;
  GtkLabel *ranking_label;
  GtkListBox *ranking;
  GtkBox *health_chart;
  GtkBox *fit_chart;
  GtkLabel *fit_label;
  GtkWidget *loose_button;

  AdwActionRow *ranked_rows[N_RANKED];
  CsChartBar *status_bars[CS_N_STATUSES];
  CsChartBar *fit_bars[CS_N_FIT_BANDS];
  CsBrowser *browser;
  CsPartList *list;
  GActionGroup *filters; /* The browser's actions */
};

G_DEFINE_FINAL_TYPE (CsOverview, cs_overview, GTK_TYPE_BOX)

/* The state of the browser's filter that a bar stands for. */
static const char *
get_filter_state (CsChartBar *bar)
{
  return gtk_widget_get_name (GTK_WIDGET (bar));
}

/* Shows @counts on @bars, marks the one that the @filter is set to, and returns the sum. */
static guint
show_chart (const CsOverview *self, CsChartBar *const *bars, const guint *counts, guint n_bars,
            const char *filter)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (self->filters, filter);
  guint most = 0, sum = 0;

  for (guint i = 0; i < n_bars; i++) {
    most = MAX (most, counts[i]);
    sum += counts[i];
  }
  for (guint i = 0; i < n_bars; i++) {
    cs_chart_bar_set_count (bars[i], counts[i], most);
    gtk_toggle_button_set_active (
      GTK_TOGGLE_BUTTON (bars[i]),
      g_str_equal (get_filter_state (bars[i]), g_variant_get_string (state, NULL)));
  }
  return sum;
}

static void
show_summary (CsOverview *self, guint n_parts, const CsAuditCounts *counts)
{
  guint n_faulty = counts->statuses[CS_STATUS_ERROR] + counts->statuses[CS_STATUS_WARNING];
  g_autofree char *parts = cs_format_count (n_parts);
  g_autofree char *faulty = cs_format_count (n_faulty);
  g_autofree char *text =
    g_strdup_printf (counts->statuses[CS_STATUS_PENDING] > 0
                       ? _ ("Problems found so far: %s of %s. Choose a bar to list its parts.")
                       : _ ("With a problem: %s of %s. Choose a bar to list its parts."),
                     faulty, parts);

  cs_label_show (self->summary_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->status_bars[CS_STATUS_PENDING]),
                          counts->statuses[CS_STATUS_PENDING] > 0);
}

static void
show_fit_summary (CsOverview *self, guint n_scored, const CsAuditCounts *counts)
{
  g_autofree char *scored = cs_format_count (n_scored);
  g_autofree char *loose = NULL;
  g_autofree char *text = NULL;
  guint n_loose = 0;

  for (guint band = 0; band < CS_N_LOOSE_BANDS; band++)
    n_loose += counts->fit_bands[band];
  loose = cs_format_count (n_loose);
  text = g_strdup_printf (_ ("Fit is the share of a part's surface that its collider reaches. Under half, it "
                             "is loose, and other parts can sink in. Loose: %s of %s scored."),
                          loose, scored);
  cs_label_show (self->fit_label, text);
  gtk_widget_set_sensitive (self->loose_button, n_loose > 0);
}

static void
show_ranked (AdwActionRow *row, const CsCostlyPart *ranked)
{
  g_autofree char *description = cs_part_dup_description (ranked->part);
  g_autoptr (GString) facts = g_string_new (NULL);

  cs_facts_add (facts, cs_name_with_suffix (ranked->part->name, ""));
  cs_facts_add (facts,
                g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "used %u time", "used %u times", ranked->uses),
                                 ranked->uses));
  if (ranked->status != CS_STATUS_SOLID)
    cs_facts_add (facts, g_strdup (cs_part_status_label (ranked->status)));
  if (cs_part_report_is_scored (ranked->report))
    cs_facts_add (facts, cs_format_score (ranked->report->fit));
  g_object_set (row, "title", description, "subtitle", facts->str, "name", ranked->part->name, NULL);
}

static void
show_ranking (CsOverview *self)
{
  const CsUsage *usage = cs_part_list_get_usage (self->list);
  g_autoptr (GArray) ranking = cs_part_list_rank (self->list, N_RANKED);
  g_autofree char *name = usage != NULL ? g_filename_display_basename (usage->path) : NULL;
  g_autofree char *text =
    usage == NULL
      ? g_strdup (_ ("Name your models, to rank the colliders by how often you use them and how much is "
                     "wrong with them."))
      : g_strdup_printf (_ ("By how often %s uses a part, times how much is wrong with its collider."), name);

  cs_label_show (self->ranking_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->ranking), ranking->len > 0);
  for (guint i = 0; i < N_RANKED; i++) {
    gtk_widget_set_visible (GTK_WIDGET (self->ranked_rows[i]), i < ranking->len);
    if (i < ranking->len)
      show_ranked (self->ranked_rows[i], &g_array_index (ranking, CsCostlyPart, i));
  }
}

static void
on_ranked_activated (CsOverview *self, GtkWidget *row)
{
  g_autofree char *name = g_strdup (gtk_widget_get_name (row));

  g_signal_emit_by_name (self->browser, "part-chosen", name, FALSE);
}

static void
update (CsOverview *self)
{
  CsAuditCounts counts;

  if (self->list == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  show_ranking (self);
  counts = cs_part_list_count (self->list);
  show_summary (self, show_chart (self, self->status_bars, counts.statuses, CS_N_STATUSES, "status"),
                &counts);
  show_fit_summary (self, show_chart (self, self->fit_bars, counts.fit_bands, CS_N_FIT_BANDS, "fit"),
                    &counts);
}

/* One bar is chosen at a time, so that the list has as many parts as the bar says. */
static void
set_filters (const CsOverview *self, const char *status, const char *fit)
{
  g_action_group_change_action_state (self->filters, "status", g_variant_new_string (status));
  g_action_group_change_action_state (self->filters, "fit", g_variant_new_string (fit));
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-parts", NULL);
}

static void
on_bar_clicked (CsOverview *self, CsChartBar *bar)
{
  const char *state = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (bar)) ? get_filter_state (bar) : "any";
  gboolean is_fit = gtk_widget_get_parent (GTK_WIDGET (bar)) == GTK_WIDGET (self->fit_chart);

  set_filters (self, is_fit ? "any" : state, is_fit ? state : "any");
}

static void
on_loose_clicked (CsOverview *self)
{
  g_autoptr (GVariant) order = g_action_group_get_action_state (self->filters, "sort");

  set_filters (self, "any", "loose");
  if (!g_str_equal (g_variant_get_string (order, NULL), "fit"))
    g_action_group_activate_action (self->filters, "sort", g_variant_new_string ("fit"));
}

static void
cs_overview_dispose (GObject *object)
{
  CsOverview *self = CS_OVERVIEW (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_OVERVIEW);
  g_clear_object (&self->list);
  g_clear_object (&self->filters);
  G_OBJECT_CLASS (cs_overview_parent_class)->dispose (object);
}

static void
cs_overview_class_init (CsOverviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_overview_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("overview.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsOverview, summary_label);
  gtk_widget_class_bind_template_child (widget_class, CsOverview, health_chart);
  gtk_widget_class_bind_template_child (widget_class, CsOverview, fit_chart);
  gtk_widget_class_bind_template_child (widget_class, CsOverview, fit_label);
  gtk_widget_class_bind_template_child (widget_class, CsOverview, loose_button);
  gtk_widget_class_bind_template_child (widget_class, CsOverview, ranking_label);
  gtk_widget_class_bind_template_child (widget_class, CsOverview, ranking);
  gtk_widget_class_bind_template_callback (widget_class, on_ranked_activated);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_loose_clicked);
}

static CsChartBar *
add_bar (CsOverview *self, GtkBox *chart, CsChartBar *bar, const char *filter_state)
{
  gtk_widget_set_name (GTK_WIDGET (bar), filter_state);
  g_signal_connect_data (bar, "clicked", G_CALLBACK (on_bar_clicked), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_box_append (chart, GTK_WIDGET (bar));
  return bar;
}

static void
cs_overview_init (CsOverview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < N_RANKED; i++) {
    self->ranked_rows[i] = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, "use-markup", FALSE,
                                         "title-lines", 1, "subtitle-lines", 2, NULL);
    gtk_list_box_append (self->ranking, GTK_WIDGET (self->ranked_rows[i]));
  }
  for (CsPartStatus status = CS_N_STATUSES; status-- > 0;) {
    const char *label = cs_part_status_label (status);

    self->status_bars[status] =
      add_bar (self, self->health_chart,
               cs_chart_bar_new (GTK_ORIENTATION_HORIZONTAL, label, label, cs_part_status_health (status)),
               cs_part_status_name (status));
  }
  for (guint band = 0; band < CS_N_FIT_BANDS; band++) {
    g_autofree char *state = g_strdup_printf ("%u", band);
    g_autofree char *label = g_strdup_printf ("%u%%", band * CS_BAND_PERCENT);
    g_autofree char *range = cs_fit_band_dup_label (band);

    self->fit_bars[band] =
      add_bar (self, self->fit_chart,
               cs_chart_bar_new (GTK_ORIENTATION_VERTICAL, label, range,
                                 band < CS_N_LOOSE_BANDS ? CS_HEALTH_WARNING : CS_HEALTH_SOLID),
               state);
  }
}

void
cs_overview_set_browser (CsOverview *self, CsBrowser *browser)
{
  self->browser = browser;
  self->list = g_object_ref (cs_browser_get_list (browser));
  self->filters = g_object_ref (cs_browser_get_actions (browser));
  g_signal_connect_object (self->list, "refreshed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
