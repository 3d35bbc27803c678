#include "src/widgets/common/row-model.h"

struct _CsRow {
  GObject parent_instance;

  guint position;
};

G_DEFINE_FINAL_TYPE (CsRow, cs_row, G_TYPE_OBJECT)

static void
cs_row_class_init (CsRowClass *klass)
{
}

static void
cs_row_init (CsRow *self)
{
}

guint
cs_row_get_position (CsRow *self)
{
  return self->position;
}

struct _CsRowModel {
  GObject parent_instance;

  GPtrArray *rows; /* NULL for those that nobody has asked for */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsRowModel, cs_row_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
get_item_type (GListModel *model)
{
  return CS_TYPE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return CS_ROW_MODEL (model)->rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *rows = CS_ROW_MODEL (model)->rows;

  if (position >= rows->len)
    return NULL;
  if (rows->pdata[position] == NULL) {
    CsRow *row = g_object_new (CS_TYPE_ROW, NULL);

    row->position = position;
    rows->pdata[position] = row;
  }
  return g_object_ref (rows->pdata[position]);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
cs_row_model_finalize (GObject *object)
{
  g_ptr_array_unref (CS_ROW_MODEL (object)->rows);
  G_OBJECT_CLASS (cs_row_model_parent_class)->finalize (object);
}

static void
cs_row_model_class_init (CsRowModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_row_model_finalize;
}

static void
unref_row (gpointer row)
{
  g_clear_object (&row);
}

static void
cs_row_model_init (CsRowModel *self)
{
  self->rows = g_ptr_array_new_with_free_func (unref_row);
}

void
cs_row_model_set_length (CsRowModel *self, guint length)
{
  guint before = self->rows->len, kept = MIN (before, length);

  g_ptr_array_set_size (self->rows, (int) length);
  if (length != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, length - kept);
}
