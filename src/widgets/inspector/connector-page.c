#include "src/widgets/inspector/connector-page.h"

#include "src/commands/connector-commands.h"
#include "src/widgets/common/fields.h"
#include "src/widgets/common/util.h"
#include "src/widgets/inspector/item-list.h"

#include <glib/gi18n-lib.h>

typedef enum {
  ROW_POSITION,
  ROW_ROTATION,
  ROW_LENGTH,
  ROW_KEY,
  N_ROWS,
} Row;

struct _CsConnectorPage {
  GtkBox parent_instance;

  GtkLabel *title_label;
  GtkLabel *source_label;
  CsFields *fields;
  CsItemList *list;
  GtkMenuButton *add_button;
  GtkMenuButton *kind_button;

  CsDocument *document; /* NULL until the first update */
};

G_DEFINE_FINAL_TYPE (CsConnectorPage, cs_connector_page, GTK_TYPE_BOX)

static void
on_edited (CsConnectorPage *self, guint row, int axis, float value)
{
  CsConnector connector;
  CsTransform motion;

  if (self->document == NULL || !cs_edit_can_change_selected_connector (self->document))
    return;
  connector = *cs_edit_get_connector (self->document);
  motion = cs_connector_get_motion (&connector);
  if (row == ROW_POSITION) {
    connector.frame.origin = cs_vec3_with (motion.origin, axis, value);
  } else if (row == ROW_ROTATION) {
    connector.frame = cs_transform_from_angles (cs_vec3_with (cs_transform_to_angles (&motion), axis, value));
    connector.frame.origin = motion.origin;
  } else if (row == ROW_LENGTH) {
    connector.length = value;
  } else if (((int) MIN (value, G_MAXINT16) & ~1) != 0) {
    connector.key = (int) MIN (value, G_MAXINT16);
  }
  cs_edit_set_connector (self->document, connector, _ ("Change Connector"));
}

static void
cs_connector_page_dispose (GObject *object)
{
  CsConnectorPage *self = CS_CONNECTOR_PAGE (object);

  self->document = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_CONNECTOR_PAGE);
  G_OBJECT_CLASS (cs_connector_page_parent_class)->dispose (object);
}

static void
cs_connector_page_class_init (CsConnectorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_connector_page_dispose;
  g_type_ensure (CS_TYPE_FIELDS);
  g_type_ensure (CS_TYPE_ITEM_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("connector-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsConnectorPage, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsConnectorPage, source_label);
  gtk_widget_class_bind_template_child (widget_class, CsConnectorPage, fields);
  gtk_widget_class_bind_template_child (widget_class, CsConnectorPage, list);
  gtk_widget_class_bind_template_child (widget_class, CsConnectorPage, add_button);
  gtk_widget_class_bind_template_child (widget_class, CsConnectorPage, kind_button);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
}

/* Gives @button an item for each kind, which activates @action. */
static void
set_menu (GtkMenuButton *button, const char *action)
{
  static const char *const sections[][8][2] = {
    { { N_ ("_Stud"), "stud" }, { N_ ("S_ocket"), "socket" }, { N_ ("Pos_t"), "post" } },
    { { N_ ("_Pin"), "pin" },
      { N_ ("Pin _Hole"), "pin-hole" },
      { N_ ("_Axle"), "axle" },
      { N_ ("A_xle Hole"), "axle-hole" } },
    { { N_ ("_Bar"), "bar" },
      { N_ ("_Clip"), "clip" },
      { N_ ("Ba_r Hole"), "bar-hole" },
      { N_ ("Ro_d"), "rod" },
      { N_ ("Ro_und Hole"), "rod-hole" } },
    { { N_ ("Tow Ba_ll"), "ball:3" },
      { N_ ("Ball or Soc_ket…"), "ball" },
      { N_ ("Hin_ge…"), "hinge" },
      { N_ ("_Fixed Joint…"), "fixed" },
      { N_ ("Sl_ider…"), "slider" } },
  };
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    g_autoptr (GMenu) section = g_menu_new ();

    for (guint k = 0; sections[i][k][0] != NULL; k++) {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (sections[i][k][0]), NULL);

      g_menu_item_set_action_and_target (item, action, "s", sections[i][k][1]);
      g_menu_append_item (section, item);
    }
    g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
cs_connector_page_init (CsConnectorPage *self)
{
  static const CsFieldRow rows[N_ROWS] = { { N_ ("Position"), 3, -INFINITY },
                                           { N_ ("Rotation"), 3, -INFINITY },
                                           { N_ ("Length"), 1, 1 },
                                           { N_ ("Key"), 1, G_MININT16 } };

  gtk_widget_init_template (GTK_WIDGET (self));
  cs_fields_set_rows (self->fields, rows, N_ROWS);
  cs_item_list_show_connectors (self->list);
  set_menu (self->add_button, "win.add-connector");
  set_menu (self->kind_button, "win.set-connector-kind");
}

static void
show_summary (CsConnectorPage *self, const CsConnectorSet *set)
{
  g_autofree char *summary = cs_connector_set_summarize (set);

  cs_label_show (self->title_label, summary);
  cs_label_show (self->source_label,
                 set != NULL && set->base.origin == CS_ORIGIN_AUTHORED
                   ? NULL
                   : _ ("The part has no .conn file. Change a connector, or generate them, to give it one."));
}

void
cs_connector_page_update (CsConnectorPage *self, CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  const CsConnector *connector = cs_edit_get_connector (document);
  const char *unit = analysis->scene->caps.units.name;
  CsTransform motion;

  self->document = document;
  cs_item_list_update (self->list, document);
  gtk_widget_set_visible (GTK_WIDGET (self->fields), connector != NULL);
  if (connector == NULL) {
    show_summary (
      self, cs_analysis_get_actor (analysis, cs_selection_get_subject (cs_document_get_selection (document)))
              ->connectors);
    return;
  }
  motion = cs_connector_get_motion (connector);
  cs_label_show (self->title_label, cs_connector_label (connector));
  cs_label_show (self->source_label, cs_edit_can_change_selected_connector (document)
                                       ? cs_edit_describe_connector_source (document)
                                       : _ ("From the LDCad shadow library. A .conn file cannot hold it"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->fields), cs_edit_can_change_selected_connector (document));
  cs_fields_show (self->fields, ROW_POSITION, motion.origin, unit, 1);
  cs_fields_show (self->fields, ROW_ROTATION, cs_transform_to_angles (&motion), "°", 15);
  if (cs_connector_is_span (connector))
    cs_fields_show (self->fields, ROW_LENGTH, cs_vec3_splat (connector->length), unit, 1);
  else
    cs_fields_hide (self->fields, ROW_LENGTH);
  if (cs_connector_is_keyed (connector))
    cs_fields_show (self->fields, ROW_KEY, cs_vec3_splat ((float) connector->key), "", 1);
  else
    cs_fields_hide (self->fields, ROW_KEY);
}
