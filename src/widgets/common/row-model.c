#include "src/widgets/common/row-model.h"

struct _CsRowModel {
  GObject parent_instance;

  guint length;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsRowModel, cs_row_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return CS_ROW_MODEL (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
cs_row_model_class_init (CsRowModelClass *klass)
{
}

static void
cs_row_model_init (CsRowModel *self)
{
}

void
cs_row_model_set_length (CsRowModel *self, guint length)
{
  guint before = self->length, kept = MIN (before, length);

  self->length = length;
  if (length != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, length - kept);
}
