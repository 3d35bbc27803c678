#include "src/widgets/diagnostics/diagnostic-row.h"

#include "collision/verify/acceptance.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

/* How many lines a text may take in a row that is not the current one, and in the one that is. */
#define BRIEF_LINES 2
#define FULL_LINES 12

struct _CsDiagnosticRow {
  GtkBox parent_instance;

  GtkWidget *title_box;
  GtkImage *expander;
  GtkImage *severity_image;
  GtkLabel *title_label;
  GtkLabel *figure_label;
  GtkLabel *facts_label;
  GtkLabel *message_label;

  GtkBuilder *details; /* Has the place and the buttons, while the row is the current one */
};

G_DEFINE_FINAL_TYPE (CsDiagnosticRow, cs_diagnostic_row, GTK_TYPE_BOX)

static GtkWidget *
get_detail (const CsDiagnosticRow *self, const char *id)
{
  return GTK_WIDGET (gtk_builder_get_object (self->details, id));
}

static void
remove_details (CsDiagnosticRow *self)
{
  if (self->details == NULL)
    return;

  /* Shortcuts would go dead if the focus went with its button. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), cs_list_get_item_widget (GTK_WIDGET (self)));
  gtk_box_remove (GTK_BOX (self), get_detail (self, "details"));
  g_clear_object (&self->details);
}

static void
show_details (CsDiagnosticRow *self, const CsDiagnostic *diagnostic, const CsDiagnosticSummary *summary)
{
  g_autofree char *place =
    summary->place != NULL ? g_strdup (summary->place) : cs_diagnostic_dup_place (diagnostic);
  gboolean has_repair = diagnostic->repair != CS_REPAIR_NONE && summary->place == NULL;

  if (self->details == NULL) {
    self->details = gtk_builder_new_from_resource (CS_RESOURCE ("diagnostic-actions.ui"));
    gtk_box_append (GTK_BOX (self), get_detail (self, "details"));
  }
  cs_label_show (GTK_LABEL (get_detail (self, "place_label")), place);
  gtk_widget_set_visible (get_detail (self, "isolate_button"),
                          diagnostic->other_actor != CS_NO_INDEX && diagnostic->line > 0);
  gtk_widget_set_visible (get_detail (self, "repair_button"), has_repair);
  gtk_widget_set_visible (get_detail (self, "generate_button"), cs_code_explains_clash (diagnostic->code));
  gtk_widget_set_visible (get_detail (self, "accept_button"),
                          diagnostic->finding != CS_NO_INDEX && cs_code_can_be_accepted (diagnostic->code));
  gtk_widget_set_visible (get_detail (self, "reopen_button"), diagnostic->code == CS_CODE_ACCEPTED);
  if (has_repair) {
    cs_label_show (GTK_LABEL (get_detail (self, "repair_label")), cs_repair_label (diagnostic->repair));
    cs_widget_set_label (get_detail (self, "repair_button"), cs_repair_label (diagnostic->repair));
  }
}

static void
set_kind (CsDiagnosticRow *self, gboolean is_heading)
{
  gtk_widget_set_visible (GTK_WIDGET (self->expander), is_heading);
  gtk_widget_set_visible (GTK_WIDGET (self->severity_image), is_heading);
  gtk_widget_set_valign (GTK_WIDGET (self->figure_label), is_heading ? GTK_ALIGN_CENTER : GTK_ALIGN_START);
  cs_widget_set_css_class (GTK_WIDGET (self), "group", is_heading);
  cs_widget_set_css_class (GTK_WIDGET (self->figure_label), "count", is_heading);
  cs_widget_set_css_class (GTK_WIDGET (self->figure_label), "figure", !is_heading);
}

void
cs_diagnostic_row_show_heading (CsDiagnosticRow *self, const CsDiagnostic *worst, guint count,
                                gboolean is_open)
{
  const char *arrow = is_open ? "pan-down-symbolic" : "pan-end-symbolic";
  g_autofree char *number = cs_format_count (count);

  remove_details (self);
  set_kind (self, TRUE);
  if (g_strcmp0 (arrow, gtk_image_get_icon_name (self->expander)) != 0)
    gtk_image_set_from_icon_name (self->expander, arrow);
  cs_image_set_health (self->severity_image, cs_severity_health (worst->severity));
  gtk_widget_set_visible (self->title_box, TRUE);
  gtk_label_set_lines (self->title_label, BRIEF_LINES);
  cs_label_show (self->title_label, cs_code_title (worst->code));
  cs_label_show (self->figure_label, number);
  cs_label_show (self->facts_label, NULL);
  cs_label_show (self->message_label, NULL);
}

void
cs_diagnostic_row_show_case (CsDiagnosticRow *self, const CsDiagnostic *diagnostic,
                             const CsDiagnosticSummary *summary, gboolean is_current)
{
  set_kind (self, FALSE);
  gtk_widget_set_visible (self->title_box, summary->title != NULL);
  gtk_label_set_lines (self->title_label,
                       is_current ? FULL_LINES : BRIEF_LINES + 1 + (diagnostic->finding != CS_NO_INDEX));
  gtk_label_set_lines (self->message_label, is_current ? FULL_LINES : BRIEF_LINES + (summary->title == NULL));
  cs_widget_set_css_class (GTK_WIDGET (self->message_label), "caption", summary->title != NULL);
  cs_label_show (self->title_label, summary->title);
  cs_label_show (self->figure_label, summary->figure);
  gtk_label_set_lines (self->facts_label, is_current ? FULL_LINES : -1);
  gtk_label_set_wrap (self->facts_label, is_current);
  cs_label_show (self->facts_label,
                 is_current || diagnostic->finding == CS_NO_INDEX || diagnostic->code == CS_CODE_ACCEPTED
                   ? summary->facts
                   : NULL);
  cs_label_show (self->message_label, !summary->is_complete && (summary->figure == NULL || is_current)
                                        ? diagnostic->message
                                        : NULL);
  if (is_current)
    show_details (self, diagnostic, summary);
  else
    remove_details (self);
}

static void
cs_diagnostic_row_dispose (GObject *object)
{
  CsDiagnosticRow *self = CS_DIAGNOSTIC_ROW (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_DIAGNOSTIC_ROW);
  g_clear_object (&self->details);
  G_OBJECT_CLASS (cs_diagnostic_row_parent_class)->dispose (object);
}

static void
cs_diagnostic_row_class_init (CsDiagnosticRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_diagnostic_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("diagnostic-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticRow, title_box);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticRow, expander);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticRow, severity_image);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticRow, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticRow, figure_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticRow, facts_label);
  gtk_widget_class_bind_template_child (widget_class, CsDiagnosticRow, message_label);
}

static void
cs_diagnostic_row_init (CsDiagnosticRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
