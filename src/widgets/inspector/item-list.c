#include "src/widgets/inspector/item-list.h"

#include "collision/math/decimal.h"
#include "collision/shapes/shape-edit.h"
#include "collision/shapes/volume.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/row-model.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

struct _CsItemList {
  GtkBox parent_instance;

  GtkWidget *list_view;
  GtkSelectionModel *selection;
  GtkPopover *row_popover;

  CsDocument *document;
  CsAttachmentKind kind;
  CsRowModel *items;
  guint scrolled_to;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CsItemList, cs_item_list, GTK_TYPE_BOX)

static const CsAttachment *
get_attachment (const CsItemList *self)
{
  guint subject = self->document != NULL
                    ? cs_selection_get_subject (cs_document_get_selection (self->document))
                    : CS_NO_INDEX;

  return subject != CS_NO_INDEX
           ? cs_actor_get_attachment (
               cs_analysis_get_actor (cs_document_get_analysis (self->document), subject), self->kind)
           : NULL;
}

/* The position of @element in the list, or CS_NO_INDEX. */
static guint
position_of (const CsItemList *self, CsElement element)
{
  return element.kind == self->kind ? element.index : CS_NO_INDEX;
}

static char *
describe (const CsShape *shape)
{
  CsBox box = shape->type == CS_SHAPE_BOX ? shape->box : cs_shape_envelope (shape, 0);

  if (cs_shape_is_volume (shape))
    return g_strdup_printf (
      shape->convex.reach > 0
        ? g_dngettext (GETTEXT_PACKAGE, "%u plane, open", "%u planes, open", shape->convex.n_planes)
        : g_dngettext (GETTEXT_PACKAGE, "%u plane", "%u planes", shape->convex.n_planes),
      shape->convex.n_planes);

  /* Translators: a shape's half extents, then its centre. */
  return g_strdup_printf (_ ("± %s at %s"), cs_decimal_triple (box.half_extents, 2, ", ").text,
                          cs_decimal_triple (box.center, 2, ", ").text);
}

static void
fill_shape (const CsItemList *self, GtkWidget *row, const CsColliderDesc *desc, guint position)
{
  GtkWidget *icon = gtk_widget_get_first_child (row);
  CsHealth health =
    cs_health_report_get (cs_document_get_analysis (self->document)->health,
                          cs_selection_get_subject (cs_document_get_selection (self->document)))
      ->shapes[position];
  g_autofree char *title =
    g_strdup_printf ("%s %u", cs_shape_type_label (desc->shapes[position].type), position + 1);
  g_autofree char *detail = describe (&desc->shapes[position]);

  cs_image_set_health (GTK_IMAGE (icon), health);
  cs_list_describe_row (row, cs_health_label (health));
  cs_label_show (GTK_LABEL (gtk_widget_get_next_sibling (icon)), title);
  cs_label_show (GTK_LABEL (gtk_widget_get_last_child (row)), detail);
}

static void
fill_connector (GtkWidget *row, const CsConnector *connector)
{
  GtkWidget *icon = gtk_widget_get_first_child (row);

  gtk_image_set_from_icon_name (GTK_IMAGE (icon), "cs-connectors-symbolic");
  gtk_widget_set_css_classes (icon, (const char *[]){ cs_connector_is_keyed (connector)    ? "keyed"
                                                      : cs_connector_is_female (connector) ? "female"
                                                                                           : "male",
                                                      NULL });
  cs_label_show (GTK_LABEL (gtk_widget_get_next_sibling (icon)), cs_connector_label (connector));
  cs_label_show (GTK_LABEL (gtk_widget_get_last_child (row)),
                 cs_decimal_triple (connector->frame.origin, 2, ", ").text);
}

static void
fill (GtkWidget *owner, GtkWidget *row, guint position)
{
  const CsItemList *self = CS_ITEM_LIST (owner);
  const CsAttachment *attachment = get_attachment (self);

  if (position >= cs_attachment_count_items (attachment))
    return;
  if (self->kind == CS_ATTACHMENT_CONNECTORS)
    fill_connector (row, &((const CsConnectorSet *) attachment)->items[position]);
  else
    fill_shape (self, row, (const CsColliderDesc *) attachment, position);
}

static GtkWidget *
row_new (void)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
            *name = cs_label_new ("", NULL, PANGO_ELLIPSIZE_NONE);

  gtk_label_set_width_chars (GTK_LABEL (name), 6);

  gtk_box_append (GTK_BOX (row), gtk_image_new ());
  gtk_box_append (GTK_BOX (row), name);
  gtk_box_append (GTK_BOX (row), cs_label_new ("", "detail", PANGO_ELLIPSIZE_END));
  return row;
}

static void
on_row_setup (CsItemList *self, GtkListItem *item)
{
  static const CsRowFuncs funcs = { row_new, fill };

  cs_list_item_set_row (item, &funcs, GTK_WIDGET (self), self->list_view);
}

static void
on_activated (CsItemList *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "view.frame-selection", NULL);
}

static void
on_rows_selected (CsItemList *self)
{
  g_autoptr (GArray) selected = g_array_new (FALSE, FALSE, sizeof (CsElement));
  g_autoptr (GtkBitset) rows = NULL;
  CsElement selection;
  GtkBitsetIter iter;

  if (self->updating)
    return;
  rows = gtk_selection_model_get_selection (self->selection);
  selection =
    (CsElement){ cs_selection_get_subject (cs_document_get_selection (self->document)), self->kind, 0 };
  for (gboolean more = gtk_bitset_iter_init_first (&iter, rows, &selection.index); more;
       more = gtk_bitset_iter_next (&iter, &selection.index))
    g_array_append_val (selected, selection);
  if (selected->len == 0)
    g_array_append_vals (selected, (CsElement[]){ cs_element_for_actor (selection.actor) }, 1);
  self->updating = TRUE;
  cs_selection_set_many (cs_document_get_selection (self->document), &g_array_index (selected, CsElement, 0),
                         selected->len);
  self->scrolled_to = position_of (self, cs_selection_get_main (cs_document_get_selection (self->document)));
  self->updating = FALSE;
}

static void
show_selection (CsItemList *self, guint count)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (self->document));
  guint main = position_of (self, cs_selection_get_main (cs_document_get_selection (self->document)));
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count);

  for (guint i = 0; i < selected->len; i++) {
    if (position_of (self, g_array_index (selected, CsElement, i)) != CS_NO_INDEX)
      gtk_bitset_add (rows, position_of (self, g_array_index (selected, CsElement, i)));
  }
  gtk_selection_model_set_selection (self->selection, rows, all);
  if (main != self->scrolled_to && main != CS_NO_INDEX)
    cs_list_scroll_later (self->list_view, main);
  self->scrolled_to = main;
}

static void
cs_item_list_dispose (GObject *object)
{
  CsItemList *self = CS_ITEM_LIST (object);

  self->updating = TRUE;
  self->document = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_ITEM_LIST);
  g_clear_object (&self->items);
  G_OBJECT_CLASS (cs_item_list_parent_class)->dispose (object);
}

static void
cs_item_list_class_init (CsItemListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_item_list_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("item-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsItemList, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsItemList, selection);
  gtk_widget_class_bind_template_child (widget_class, CsItemList, row_popover);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_rows_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
}

static void
cs_item_list_init (CsItemList *self)
{
  self->items = g_object_new (CS_TYPE_ROW_MODEL, NULL);
  self->kind = CS_ATTACHMENT_COLLIDER;
  self->scrolled_to = CS_NO_INDEX;
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_list_leave_on_tab (self->list_view);
  cs_list_add_menu (self->list_view, self->row_popover);
  gtk_multi_selection_set_model (GTK_MULTI_SELECTION (self->selection), G_LIST_MODEL (self->items));
}

void
cs_item_list_update (CsItemList *self, CsDocument *document)
{
  guint count;

  if (self->updating)
    return;
  self->document = document;
  count = cs_attachment_count_items (get_attachment (self));
  self->updating = TRUE;
  cs_row_model_set_length (self->items, count);
  show_selection (self, count);
  self->updating = FALSE;
  cs_list_refill (self->list_view);
}

void
cs_item_list_show_connectors (CsItemList *self)
{
  self->kind = CS_ATTACHMENT_CONNECTORS;
  cs_widget_set_label (self->list_view, _ ("Connectors"));
}
