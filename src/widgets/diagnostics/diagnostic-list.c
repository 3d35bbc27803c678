#include "src/widgets/diagnostics/diagnostic-list.h"

G_DEFINE_FINAL_TYPE (CsDiagnosticItem, cs_diagnostic_item, G_TYPE_OBJECT)

static guint changed_signal;

static void
cs_diagnostic_item_finalize (GObject *object)
{
  g_clear_pointer (&CS_DIAGNOSTIC_ITEM (object)->diagnostic, cs_diagnostic_unref);
  G_OBJECT_CLASS (cs_diagnostic_item_parent_class)->finalize (object);
}

static void
cs_diagnostic_item_class_init (CsDiagnosticItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_diagnostic_item_finalize;
  changed_signal =
    g_signal_new ("changed", CS_TYPE_DIAGNOSTIC_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_diagnostic_item_init (CsDiagnosticItem *self)
{
}

typedef struct {
  CsDiagnosticItem *heading;
  CsDiagnostics cases;
} Group;

struct _CsDiagnosticList {
  GObject parent_instance;

  Group groups[CS_N_CODES];
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsDiagnosticList, cs_diagnostic_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint
count_rows (const Group *group)
{
  return group->cases.len == 0 ? 0 : 1 + (group->heading->expanded ? group->cases.len : 0);
}

static guint
first_row (const CsDiagnosticList *self, CsCode code)
{
  guint row = 0;

  for (CsCode i = 0; i < code; i++)
    row += count_rows (&self->groups[i]);
  return row;
}

static GType
get_item_type (GListModel *model)
{
  return CS_TYPE_DIAGNOSTIC_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return first_row (CS_DIAGNOSTIC_LIST (model), CS_N_CODES);
}

static gpointer
get_item (GListModel *model, guint position)
{
  const CsDiagnosticList *self = CS_DIAGNOSTIC_LIST (model);

  for (CsCode code = 0; code < CS_N_CODES; code++) {
    const Group *group = &self->groups[code];
    CsDiagnosticItem *item;

    if (position >= count_rows (group)) {
      position -= count_rows (group);
      continue;
    }
    if (position == 0)
      return g_object_ref (group->heading);
    item = g_object_new (CS_TYPE_DIAGNOSTIC_ITEM, NULL);
    item->diagnostic = cs_diagnostic_ref (group->cases.items[position - 1]);
    return item;
  }
  return NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
cs_diagnostic_list_finalize (GObject *object)
{
  CsDiagnosticList *self = CS_DIAGNOSTIC_LIST (object);

  for (CsCode code = 0; code < CS_N_CODES; code++) {
    g_object_unref (self->groups[code].heading);
    cs_diagnostics_clear (&self->groups[code].cases);
  }
  G_OBJECT_CLASS (cs_diagnostic_list_parent_class)->finalize (object);
}

static void
cs_diagnostic_list_class_init (CsDiagnosticListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_diagnostic_list_finalize;
}

static void
cs_diagnostic_list_init (CsDiagnosticList *self)
{
}

CsDiagnosticList *
cs_diagnostic_list_new (gboolean expanded)
{
  CsDiagnosticList *self = g_object_new (CS_TYPE_DIAGNOSTIC_LIST, NULL);

  for (CsCode code = 0; code < CS_N_CODES; code++) {
    self->groups[code].heading = g_object_new (CS_TYPE_DIAGNOSTIC_ITEM, NULL);
    self->groups[code].heading->code = code;
    self->groups[code].heading->expanded = expanded;
  }
  return self;
}

/* The first @n_kept of the group's rows are as they were. */
static void
announce (CsDiagnosticList *self, CsCode code, guint n_before, guint n_kept)
{
  Group *group = &self->groups[code];
  guint n_after = count_rows (group);

  group->heading->count = group->cases.len;
  g_signal_emit (group->heading, changed_signal, 0);
  n_kept = MIN (n_kept, MIN (n_before, n_after));
  if (n_before > n_kept || n_after > n_kept)
    g_list_model_items_changed (G_LIST_MODEL (self), first_row (self, code) + n_kept, n_before - n_kept,
                                n_after - n_kept);
}

void
cs_diagnostic_list_set (CsDiagnosticList *self, const CsDiagnostics *diagnostics)
{
  CsDiagnostics by_code[CS_N_CODES] = { 0 };

  for (guint i = 0; i < diagnostics->len; i++)
    cs_diagnostics_append (&by_code[diagnostics->items[i]->code], diagnostics->items[i]);

  for (CsCode code = 0; code < CS_N_CODES; code++) {
    Group *group = &self->groups[code];
    guint n_before = count_rows (group), n_same = 0;

    while (n_same < MIN (group->cases.len, by_code[code].len) &&
           group->cases.items[n_same] == by_code[code].items[n_same])
      n_same++;
    cs_diagnostics_clear (&group->cases);
    group->cases = by_code[code];
    announce (self, code, n_before, 1 + n_same);
  }
}

void
cs_diagnostic_list_toggle (CsDiagnosticList *self, CsCode code)
{
  guint n_before = count_rows (&self->groups[code]);

  self->groups[code].heading->expanded = !self->groups[code].heading->expanded;
  announce (self, code, n_before, 1);
}

gboolean
cs_diagnostic_list_is_expanded (CsDiagnosticList *self, CsCode code)
{
  return self->groups[code].heading->expanded;
}
