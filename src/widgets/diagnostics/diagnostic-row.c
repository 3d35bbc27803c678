#include "src/widgets/diagnostics/diagnostic-row.h"

#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

/* A list builds 200 rows at once, so these are made in code: a template would take several times as long. */
struct _CsDiagnosticRow {
  GtkBox parent_instance;

  CsDiagnosticItem *item;
};

G_DEFINE_FINAL_TYPE (CsDiagnosticRow, cs_diagnostic_row, GTK_TYPE_BOX)

enum {
  TOGGLE,
  SELECT_ACTOR,
  LOCATE_ASSET,
  REPAIR,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
on_select_clicked (CsDiagnosticRow *self)
{
  g_signal_emit (self, signals[SELECT_ACTOR], 0);
}

static void
on_isolate_clicked (CsDiagnosticRow *self)
{
  on_select_clicked (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "view.isolate-selection", NULL);
}

static void
on_locate_clicked (CsDiagnosticRow *self)
{
  g_signal_emit (self, signals[LOCATE_ASSET], 0);
}

static void
on_repair_clicked (CsDiagnosticRow *self)
{
  g_signal_emit (self, signals[REPAIR], 0);
}

static void
on_released (CsDiagnosticRow *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  if (self->item->diagnostic == NULL)
    g_signal_emit (self, signals[TOGGLE], 0);
}

static void
fill_heading (CsDiagnosticRow *self)
{
  const CsDiagnosticItem *item = self->item;
  GtkBox *box = GTK_BOX (self);
  GtkWidget *icon = gtk_image_new ();
  g_autofree char *count = cs_format_count (item->count);
  GtkWidget *badge = cs_label_new (count, "count", PANGO_ELLIPSIZE_NONE);
  g_autofree char *kind =
    g_strdup_printf ("%s · %s", cs_severity_label (cs_code_severity (item->code)), cs_code_name (item->code));
  GtkWidget *code = cs_label_new (kind, "dim", PANGO_ELLIPSIZE_END);

  cs_image_set_health (GTK_IMAGE (icon), cs_severity_health (cs_code_severity (item->code)));
  gtk_widget_set_valign (badge, GTK_ALIGN_CENTER);
  gtk_label_set_xalign (GTK_LABEL (code), 1);
  gtk_widget_set_hexpand (code, TRUE);
  gtk_box_append (box,
                  gtk_image_new_from_icon_name (item->expanded ? "pan-down-symbolic" : "pan-end-symbolic"));
  gtk_box_append (box, icon);
  gtk_box_append (box, cs_label_new (cs_code_title (item->code), "heading", PANGO_ELLIPSIZE_NONE));
  gtk_box_append (box, badge);
  gtk_box_append (box, code);
}

static void
add_button (CsDiagnosticRow *self, const char *label, gboolean sensitive, GCallback on_clicked)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_sensitive (button, sensitive);
  g_signal_connect_swapped (button, "clicked", on_clicked, self);
  gtk_box_append (GTK_BOX (self), button);
}

/* A clash's message has its lines already. */
static char *
dup_place (const CsDiagnostic *diagnostic)
{
  g_autofree char *name = diagnostic->file != NULL ? g_filename_display_basename (diagnostic->file)
                                                   : g_strdup (diagnostic->actor_name);

  if (name == NULL || diagnostic->other_actor != CS_NO_INDEX)
    return g_strdup ("");
  return diagnostic->line > 0 ? g_strdup_printf ("%s:%u  ", name, diagnostic->line)
                              : g_strconcat (name, "  ", NULL);
}

/* The place runs into the message, which on a small screen needs all the room. */
static GtkWidget *
message_new (const CsDiagnostic *diagnostic)
{
  g_autofree char *place = dup_place (diagnostic);
  g_autofree char *path = diagnostic->file != NULL ? cs_format_path (diagnostic->file) : NULL;
  g_autofree char *message = g_utf8_make_valid (diagnostic->message, -1);
  g_autofree char *text = g_strconcat (place, message, NULL);
  g_autofree char *tooltip = g_strjoin ("\n", message, diagnostic->actor_name, path, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *dim = pango_attr_foreground_alpha_new (G_MAXUINT16 * 2 / 3);

  dim->end_index = (guint) strlen (place);
  pango_attr_list_insert (attributes, dim);
  return g_object_new (GTK_TYPE_LABEL, "label", text, "attributes", attributes, "tooltip-text", tooltip,
                       "xalign", 0.0, "hexpand", TRUE, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_END,
                       "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3, NULL);
}

static void
fill_case (CsDiagnosticRow *self)
{
  const CsDiagnostic *diagnostic = self->item->diagnostic;

  gtk_box_append (GTK_BOX (self), message_new (diagnostic));
  if (diagnostic->other_actor != CS_NO_INDEX && diagnostic->line > 0)
    add_button (self, _ ("Isolate"), TRUE, G_CALLBACK (on_isolate_clicked));
  if (diagnostic->repair != CS_REPAIR_NONE)
    add_button (self, cs_repair_label (diagnostic->repair), TRUE, G_CALLBACK (on_repair_clicked));
  add_button (self, _ ("Select actor"), diagnostic->element.actor != CS_NO_INDEX,
              G_CALLBACK (on_select_clicked));
  add_button (self, _ ("Locate asset"), diagnostic->file != NULL, G_CALLBACK (on_locate_clicked));
}

static void
refill (CsDiagnosticRow *self)
{
  cs_widget_remove_children (GTK_WIDGET (self));
  if (self->item == NULL)
    return;
  cs_widget_set_css_class (GTK_WIDGET (self), "case", self->item->diagnostic != NULL);
  if (self->item->diagnostic != NULL)
    fill_case (self);
  else
    fill_heading (self);
  cs_list_name_row (GTK_WIDGET (self));
}

static void
cs_diagnostic_row_dispose (GObject *object)
{
  cs_diagnostic_row_set_item (CS_DIAGNOSTIC_ROW (object), NULL);
  G_OBJECT_CLASS (cs_diagnostic_row_parent_class)->dispose (object);
}

static void
cs_diagnostic_row_class_init (CsDiagnosticRowClass *klass)
{
  static const char *const names[N_SIGNALS] = { "toggle", "select-actor", "locate-asset", "repair" };

  G_OBJECT_CLASS (klass)->dispose = cs_diagnostic_row_dispose;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] =
      g_signal_new (names[i], CS_TYPE_DIAGNOSTIC_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_diagnostic_row_init (CsDiagnosticRow *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_box_set_spacing (GTK_BOX (self), 8);
  gtk_widget_add_css_class (GTK_WIDGET (self), "diagnostic");
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

void
cs_diagnostic_row_set_item (CsDiagnosticRow *self, CsDiagnosticItem *item)
{
  if (self->item != NULL)
    g_signal_handlers_disconnect_by_data (self->item, self);
  g_set_object (&self->item, item);
  if (item != NULL)
    g_signal_connect_swapped (item, "changed", G_CALLBACK (refill), self);
  refill (self);
}

CsDiagnosticItem *
cs_diagnostic_row_get_item (CsDiagnosticRow *self)
{
  return self->item;
}
