#include "src/widgets/browser/part-list.h"

#include "importers/catalog/search.h"
#include "src/widgets/common/row-model.h"

#include <stdlib.h>

struct _CsPartList {
  GObject parent_instance;

  CsLibraryManager *libraries;
  CsSearchableCatalog *searchable; /* May be NULL */
  GStrv words;
  char *query;
  CsPartFilter filter;
  CsColumn column;
  gboolean descending;

  CsUsage *usage; /* May be NULL */
  guint *uses;    /* For every part, if there is a usage */
  guint64 *order; /* For every part, its sort key above its index */
  GArray *shown;  /* Indices of parts */
  GtkBitset *selected_parts;
  gboolean is_held;
  CsRowModel *rows; /* One for each that is shown */
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsPartList, cs_part_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                 G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL, selection_model_init))

static guint refreshed_signal;
static guint chosen_signal;

static guint
count_parts (const CsPartList *self)
{
  return self->searchable != NULL ? self->searchable->catalog->n_parts : 0;
}

static guint
part_at (const CsPartList *self, guint position)
{
  return g_array_index (self->shown, guint, position);
}

static const CsPartReport *
report_of (const CsPartList *self, guint part)
{
  return cs_library_check_get_report (cs_library_manager_get_check (self->libraries), part);
}

static CsPartStatus
status_of (const CsPartList *self, guint part)
{
  return cs_part_get_status (&self->searchable->catalog->parts[part],
                             cs_library_manager_get_check (self->libraries), part);
}

static guint
find_part (const CsPartList *self, const char *name)
{
  return self->searchable != NULL && name != NULL ? cs_catalog_find (self->searchable->catalog, name)
                                                  : G_MAXUINT;
}

static guint
uses_of (const CsPartList *self, guint part)
{
  return self->uses != NULL ? self->uses[part] : 0;
}

static float
cost_of (const CsPartList *self, guint part)
{
  return (float) uses_of (self, part) *
         cs_part_measure_fault (status_of (self, part), report_of (self, part));
}

static guint32
sort_key (const CsPartList *self, guint part)
{
  const CsPartReport *report = report_of (self, part);

  switch (self->column) {
  case CS_COLUMN_DESCRIPTION:
    return self->searchable->items[part].description_rank;
  case CS_COLUMN_USE:
    return uses_of (self, part);
  case CS_COLUMN_COST:
    return (guint32) (100 * cost_of (self, part));
  case CS_COLUMN_BOXES:
    return report != NULL && self->searchable->catalog->parts[part].files[CS_ATTACHMENT_COLLIDER] != NULL
             ? report->n_boxes + 1
             : 0;
  case CS_COLUMN_FIT:
    /* Parts with no score come last either way. */
    if (!cs_part_report_is_scored (report))
      return self->descending ? 0 : G_MAXUINT32;
    return 1 + (guint32) (1e6f * report->fit.reach);
  case CS_COLUMN_HEALTH:
    return status_of (self, part);
  default:
    return part;
  }
}

static int
compare_keys (const void *a, const void *b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) - (*(const guint64 *) a < *(const guint64 *) b);
}

static void
sort (CsPartList *self)
{
  for (guint i = 0; i < count_parts (self); i++)
    self->order[i] = (guint64) (self->descending ? ~sort_key (self, i) : sort_key (self, i)) << 32 | i;
  if (count_parts (self) > 0)
    qsort (self->order, count_parts (self), sizeof *self->order, compare_keys);
}

/* @typed is the part whose number is the query, if there is one. */
static gboolean
matches_search (const CsPartList *self, guint part, guint typed)
{
  const CsSearchEntry *item = &self->searchable->items[part];
  const CsPart *entry = &self->searchable->catalog->parts[part];
  const CsPartFilter *filter = &self->filter;

  return (filter->folder == CS_NO_FOLDER || filter->folder == item->folders[0] ||
          filter->folder == item->folders[1]) &&
         filter->connectors != (entry->files[CS_ATTACHMENT_CONNECTORS] != NULL ? CS_WITHOUT : CS_WITH) &&
         (!filter->lacks_geometry || entry->files[CS_ATTACHMENT_GEOMETRY] == NULL) &&
         (filter->category == NULL || filter->category == entry->category) &&
         (!filter->hides_prints || !item->is_print || part == typed) &&
         (!filter->is_used || self->uses == NULL || self->uses[part] > 0) &&
         (filter->shows_aliases || !cs_part_is_alias (entry) ||
          (filter->is_used && uses_of (self, part) > 0) || part == typed ||
          gtk_bitset_contains (self->selected_parts, part)) &&
         cs_search_matches (item->search_text, (const char *const *) self->words);
}

static gboolean
matches_audit (const CsPartList *self, guint part)
{
  const CsPartFilter *filter = &self->filter;

  return (filter->statuses == 0 || filter->statuses >> status_of (self, part) & 1) &&
         (filter->fit_bands == 0 ||
          filter->fit_bands >> cs_part_report_get_fit_band (report_of (self, part)) & 1);
}

static void
refilter (CsPartList *self)
{
  guint after = 0, typed = find_part (self, self->query);

  g_array_set_size (self->shown, count_parts (self));

  /* The part whose number was typed comes first, however the rest are sorted. */
  for (guint i = typed == G_MAXUINT; i <= count_parts (self); i++) {
    guint part = i == 0 ? typed : (guint32) self->order[i - 1];

    if ((i == 0 || part != typed) && matches_audit (self, part) && matches_search (self, part, typed))
      g_array_index (self->shown, guint, after++) = part;
  }
  g_array_set_size (self->shown, after);
  cs_row_model_set_length (self->rows, after);
  if (after > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, after);
  g_signal_emit (self, refreshed_signal, 0);
}

static void
count_uses (CsPartList *self)
{
  g_free (self->uses);
  self->uses = self->usage != NULL && self->searchable != NULL
                 ? cs_usage_count_parts (self->usage, self->searchable->catalog)
                 : NULL;
}

static void
on_reloaded (CsPartList *self)
{
  g_autoptr (CsSearchableCatalog) before = self->searchable;
  g_autoptr (GtkBitset) selected = self->selected_parts;
  GtkBitsetIter iter;
  guint part;

  self->searchable = cs_searchable_catalog_ref (cs_library_manager_get_catalog (self->libraries));
  self->selected_parts = gtk_bitset_new_empty ();
  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &part); more;
       more = gtk_bitset_iter_next (&iter, &part)) {
    guint now = cs_catalog_find (self->searchable->catalog, before->catalog->parts[part].name);

    if (now != G_MAXUINT)
      gtk_bitset_add (self->selected_parts, now);
  }
  count_uses (self);
  self->order = g_renew (guint64, self->order, count_parts (self));
  sort (self);
  refilter (self);
}

static void
on_described (CsPartList *self)
{
  cs_searchable_catalog_unref (self->searchable);
  self->searchable = cs_searchable_catalog_ref (cs_library_manager_get_catalog (self->libraries));
  sort (self);
  refilter (self);
}

static void
on_check_changed (CsPartList *self)
{
  gboolean sorted_by_report = self->column >= CS_COLUMN_BOXES;

  if (sorted_by_report)
    sort (self);
  if (sorted_by_report || self->filter.statuses != 0 || self->filter.fit_bands != 0)
    refilter (self);
  else
    g_signal_emit (self, refreshed_signal, 0);
}

static GType
get_item_type (GListModel *model)
{
  return CS_TYPE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return CS_PART_LIST (model)->shown->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (CS_PART_LIST (model)->rows), position);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  const CsPartList *self = CS_PART_LIST (model);

  return position < self->shown->len && gtk_bitset_contains (self->selected_parts, part_at (self, position));
}

/* Any change by the user drops the selected parts that are filtered out. */
static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  CsPartList *self = CS_PART_LIST (model);
  GtkBitset *parts;

  if (self->is_held)
    return TRUE;
  parts = gtk_bitset_new_empty ();
  for (guint i = 0; i < self->shown->len; i++) {
    if (gtk_bitset_contains (mask, i) ? gtk_bitset_contains (selected, i) : is_selected (model, i))
      gtk_bitset_add (parts, part_at (self, i));
  }
  gtk_bitset_unref (self->selected_parts);
  self->selected_parts = parts;

  if (self->shown->len > 0)
    gtk_selection_model_selection_changed (model, 0, self->shown->len);
  if (gtk_bitset_get_size (parts) == 1)
    g_signal_emit (self, chosen_signal, 0, gtk_bitset_get_minimum (parts));
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
}

static void
cs_part_list_finalize (GObject *object)
{
  CsPartList *self = CS_PART_LIST (object);

  g_object_unref (self->rows);
  g_object_unref (self->libraries);
  g_clear_pointer (&self->searchable, cs_searchable_catalog_unref);
  g_strfreev (self->words);
  g_free (self->query);
  g_clear_pointer (&self->usage, cs_usage_unref);
  g_free (self->uses);
  g_free (self->order);
  g_array_unref (self->shown);
  gtk_bitset_unref (self->selected_parts);
  G_OBJECT_CLASS (cs_part_list_parent_class)->finalize (object);
}

static void
cs_part_list_class_init (CsPartListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_part_list_finalize;
  refreshed_signal =
    g_signal_new ("refreshed", CS_TYPE_PART_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  chosen_signal = g_signal_new ("chosen", CS_TYPE_PART_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
cs_part_list_init (CsPartList *self)
{
  self->words = cs_search_words ("");
  self->filter.folder = CS_NO_FOLDER;
  self->shown = g_array_new (FALSE, FALSE, sizeof (guint));
  self->selected_parts = gtk_bitset_new_empty ();
  self->rows = g_object_new (CS_TYPE_ROW_MODEL, NULL);
  g_signal_connect_swapped (self->rows, "items-changed", G_CALLBACK (g_list_model_items_changed), self);
}

CsPartList *
cs_part_list_new (CsLibraryManager *libraries)
{
  CsPartList *self = g_object_new (CS_TYPE_PART_LIST, NULL);

  self->libraries = g_object_ref (libraries);
  g_signal_connect_object (libraries, "reloaded", G_CALLBACK (on_reloaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (libraries, "described", G_CALLBACK (on_described), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_library_manager_get_check (libraries), "changed", G_CALLBACK (on_check_changed),
                           self, G_CONNECT_SWAPPED);
  if (cs_library_manager_get_catalog (libraries) != NULL)
    on_reloaded (self);
  return self;
}

void
cs_part_list_set_filter (CsPartList *self, const char *query, CsPartFilter filter)
{
  g_strfreev (self->words);
  self->words = cs_search_words (query);
  g_free (self->query);
  self->query = g_strstrip (g_strdup (query));
  self->filter = filter;
  refilter (self);
}

void
cs_part_list_set_sort (CsPartList *self, CsColumn column, gboolean descending)
{
  self->column = column;
  self->descending = descending;
  sort (self);
  refilter (self);
}

void
cs_part_list_set_usage (CsPartList *self, CsUsage *usage)
{
  g_clear_pointer (&self->usage, cs_usage_unref);
  self->usage = usage != NULL ? cs_usage_ref (usage) : NULL;
  count_uses (self);
  sort (self);
  refilter (self);
}

CsUsage *
cs_part_list_get_usage (CsPartList *self)
{
  return self->usage;
}

guint
cs_part_list_get_uses (CsPartList *self, guint position)
{
  return position < self->shown->len ? uses_of (self, part_at (self, position)) : 0;
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  float first = ((const CsCostlyPart *) a)->cost, second = ((const CsCostlyPart *) b)->cost;

  return (first < second) - (first > second);
}

GArray *
cs_part_list_rank (CsPartList *self, guint count)
{
  GArray *ranking = g_array_new (FALSE, FALSE, sizeof (CsCostlyPart));
  guint typed = find_part (self, self->query);

  for (guint part = 0; part < count_parts (self); part++) {
    if (uses_of (self, part) > 0 && cost_of (self, part) > 0 && matches_search (self, part, typed))
      g_array_append_vals (ranking,
                           &(CsCostlyPart){ &self->searchable->catalog->parts[part], report_of (self, part),
                                            status_of (self, part), uses_of (self, part),
                                            cost_of (self, part) },
                           1);
  }
  g_array_sort (ranking, compare_costs);
  return g_array_set_size (ranking, MIN (ranking->len, count));
}

void
cs_part_list_hurry (CsPartList *self, guint position)
{
  if (position < self->shown->len)
    cs_library_check_hurry (cs_library_manager_get_check (self->libraries), part_at (self, position));
}

const CsPart *
cs_part_list_get_part (CsPartList *self, guint position)
{
  return position < self->shown->len ? &self->searchable->catalog->parts[part_at (self, position)] : NULL;
}

const CsPartReport *
cs_part_list_get_report (CsPartList *self, guint position)
{
  return position < self->shown->len ? report_of (self, part_at (self, position)) : NULL;
}

CsPartStatus
cs_part_list_get_status (CsPartList *self, guint position)
{
  return position < self->shown->len ? status_of (self, part_at (self, position)) : CS_STATUS_PENDING;
}

CsAuditCounts
cs_part_list_count (CsPartList *self)
{
  guint typed = find_part (self, self->query);
  CsAuditCounts counts = { 0 };

  for (guint part = 0; part < count_parts (self); part++) {
    if (matches_search (self, part, typed)) {
      counts.statuses[status_of (self, part)]++;
      counts.fit_bands[cs_part_report_get_fit_band (report_of (self, part))]++;
    }
  }
  return counts;
}

guint
cs_part_list_find (CsPartList *self, const char *name)
{
  guint part = find_part (self, name);

  for (guint i = 0; part != G_MAXUINT && i < self->shown->len; i++) {
    if (part_at (self, i) == part)
      return i;
  }
  return GTK_INVALID_LIST_POSITION;
}

void
cs_part_list_select (CsPartList *self, const char *name)
{
  guint part = find_part (self, name);

  gtk_bitset_remove_all (self->selected_parts);
  if (part != G_MAXUINT)
    gtk_bitset_add (self->selected_parts, part);
  if (part != G_MAXUINT && cs_part_is_alias (&self->searchable->catalog->parts[part]))
    refilter (self);
  else if (self->shown->len > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->shown->len);
}

void
cs_part_list_hold_selection (CsPartList *self, gboolean held)
{
  self->is_held = held;
}

const CsPart *
cs_part_list_get_chosen (CsPartList *self)
{
  return gtk_bitset_is_empty (self->selected_parts)
           ? NULL
           : &self->searchable->catalog->parts[gtk_bitset_get_minimum (self->selected_parts)];
}

guint
cs_part_list_get_first_selected (CsPartList *self)
{
  for (guint i = 0; i < self->shown->len; i++) {
    if (gtk_bitset_contains (self->selected_parts, part_at (self, i)))
      return i;
  }
  return GTK_INVALID_LIST_POSITION;
}

gboolean
cs_part_list_has_selected_part (CsPartList *self)
{
  const CsPart *first = cs_part_list_get_part (self, cs_part_list_get_first_selected (self));

  return first != NULL && !cs_part_is_game_file (first);
}

GStrv
cs_part_list_dup_selected (CsPartList *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < self->shown->len; i++) {
    if (gtk_bitset_contains (self->selected_parts, part_at (self, i)))
      g_strv_builder_add (names, cs_part_list_get_part (self, i)->name);
  }
  return g_strv_builder_end (names);
}

static gboolean
is_generable (CsPartList *self, guint position)
{
  const CsPart *part = cs_part_list_get_part (self, position);

  return part->files[CS_ATTACHMENT_GEOMETRY] != NULL && !cs_part_is_game_file (part) &&
         cs_part_list_get_status (self, position) != CS_STATUS_SOLID &&
         (cs_part_list_get_status (self, position) != CS_STATUS_PENDING ||
          part->files[CS_ATTACHMENT_COLLIDER] == NULL);
}

GStrv
cs_part_list_dup_generable (CsPartList *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < self->shown->len; i++) {
    if (is_generable (self, i))
      g_strv_builder_add (names, cs_part_list_get_part (self, i)->name);
  }
  return g_strv_builder_end (names);
}

guint
cs_part_list_count_generable (CsPartList *self)
{
  guint count = 0;

  for (guint i = 0; i < self->shown->len; i++)
    count += is_generable (self, i) != FALSE;
  return count;
}
