#include "src/widgets/browser/outline.h"

#include "importers/catalog/search.h"
#include "src/widgets/browser/outline-item.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/row-model.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct _CsOutline {
  GtkBox parent_instance;

  GtkEditable *search_entry;
  GtkToggleButton *problems_button;
  GtkWidget *list_view;
  GtkSelectionModel *selection;
  CsRowModel *rows;
  GtkLabel *empty_label;
  GtkWidget *actor_bar;
  GtkPopover *row_popover;

  CsDocument *document;
  CsOutlineTree tree;
  GBytes *hidden;
  gboolean updating; /* The widgets are being set, not used */
};

G_DEFINE_FINAL_TYPE (CsOutline, cs_outline, GTK_TYPE_BOX)

#define PROP_HIDDEN 1

static guint activated_signal;

static guint
count_actors (const CsOutline *self)
{
  return self->tree.analysis != NULL ? self->tree.analysis->scene->actors.len : 0;
}

static gboolean
is_hidden (const CsOutline *self, CsOutlineRow row)
{
  return self->hidden != NULL && row.n_actors > 0 &&
         memchr ((const guint8 *) g_bytes_get_data (self->hidden, NULL) + row.first_actor, FALSE,
                 row.n_actors) == NULL;
}

static void
set_hidden (CsOutline *self, GBytes *hidden)
{
  g_autoptr (GBytes) before = self->hidden;

  self->hidden = hidden != NULL ? g_bytes_ref (hidden) : NULL;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "outline.show-all", hidden != NULL);
  if (hidden != before)
    g_object_notify (G_OBJECT (self), "hidden");
}

/* Takes over @flags, which has a byte for each actor. */
static void
take_hidden (CsOutline *self, guint8 *flags)
{
  g_autoptr (GBytes) hidden = g_bytes_new_take (flags, count_actors (self));

  set_hidden (self, flags != NULL && memchr (flags, TRUE, count_actors (self)) != NULL ? hidden : NULL);
  cs_list_refill (self->list_view);
}

/* Sets the flags of the actors of the rows at @positions to @value. */
static guint8 *
flag_rows (const CsOutline *self, guint8 *flags, const GtkBitset *positions, guint8 value)
{
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position); more && flags != NULL;
       more = gtk_bitset_iter_next (&iter, &position)) {
    CsOutlineRow row = cs_outline_tree_get_row (&self->tree, position);

    memset (flags + row.first_actor, value, row.n_actors);
  }
  return flags;
}

static void
toggle_rows (CsOutline *self, const GtkBitset *positions)
{
  gboolean hides = FALSE;
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    hides |= !is_hidden (self, cs_outline_tree_get_row (&self->tree, position));
  take_hidden (self, flag_rows (self,
                                self->hidden != NULL
                                  ? g_memdup2 (g_bytes_get_data (self->hidden, NULL), count_actors (self))
                                  : g_new0 (guint8, count_actors (self)),
                                positions, (guint8) hides));
}

static void
toggle_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GtkBitset) position = gtk_bitset_new_range (g_variant_get_uint32 (parameter), 1);

  toggle_rows (CS_OUTLINE (widget), position);
}

static void
show_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_outline_show_all (CS_OUTLINE (widget));
}

/* With "hide-later", what comes before the selection stays too. That shows the model as built so far. */
static void
hide_others (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsOutline *self = CS_OUTLINE (widget);
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  guint8 *flags;

  if (gtk_bitset_is_empty (selected) || count_actors (self) == 0)
    return;
  flags = memset (g_new (guint8, count_actors (self)), TRUE, count_actors (self));
  if (g_str_equal (action, "outline.hide-later"))
    memset (flags, FALSE,
            cs_outline_tree_get_row (&self->tree, gtk_bitset_get_maximum (selected)).first_actor);
  take_hidden (self, flag_rows (self, flags, selected, FALSE));
}

static void
fill (GtkWidget *owner, GtkWidget *item, guint position)
{
  const CsOutline *self = CS_OUTLINE (owner);

  if (self->tree.analysis != NULL && position < self->tree.rows->len)
    cs_outline_item_show (CS_OUTLINE_ITEM (item), &self->tree, position, self->document,
                          is_hidden (self, cs_outline_tree_get_row (&self->tree, position)));
}

/* Brings the view up to the tree's rows and the document's selection. Returns the main selected row. */
static guint
show_rows (CsOutline *self)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (self->document));
  g_autoptr (GtkBitset) positions = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, self->tree.rows->len);
  guint position = CS_NO_INDEX;

  for (guint i = 0; i < selected->len; i++) {
    position = cs_outline_tree_find (&self->tree, g_array_index (selected, CsElement, i).actor);
    if (position != CS_NO_INDEX)
      gtk_bitset_add (positions, position);
  }
  self->updating = TRUE;
  cs_row_model_set_length (self->rows, self->tree.rows->len);
  gtk_selection_model_set_selection (self->selection, positions, all);
  self->updating = FALSE;
  cs_list_refill (self->list_view);
  cs_label_show (self->empty_label, self->tree.rows->len > 0 || self->tree.n_matches == NULL ? NULL
                                    : *gtk_editable_get_text (self->search_entry) != '\0'
                                      ? _ ("Nothing Matches")
                                      : _ ("No part or actor has a problem"));
  return position;
}

static void
on_activated (CsOutline *self, guint position)
{
  CsOutlineRow row = cs_outline_tree_get_row (&self->tree, position);

  if (row.kind == CS_ROW_SUBMODEL && self->tree.n_matches == NULL) {
    self->tree.open->data[row.index] ^= 1;
    cs_outline_tree_rebuild (&self->tree);
    show_rows (self);
    gtk_selection_model_select_item (self->selection, position, TRUE);
  } else if (row.kind == CS_ROW_ACTOR || row.kind == CS_ROW_FLEXIBLE) {
    g_signal_emit (self, activated_signal, 0);
  }
}

static void
on_row_released (GtkWidget *item, int n_presses)
{
  CsOutline *self = CS_OUTLINE (gtk_widget_get_ancestor (item, CS_TYPE_OUTLINE));
  guint position = cs_list_get_position (item);

  if (n_presses == 1 && position < self->tree.rows->len &&
      cs_outline_tree_get_row (&self->tree, position).kind == CS_ROW_SUBMODEL)
    on_activated (self, position);
}

static GtkWidget *
row_new (void)
{
  GtkWidget *row = g_object_new (CS_TYPE_OUTLINE_ITEM, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_row_released), row);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  return row;
}

static void
on_row_setup (CsOutline *self, GtkListItem *item)
{
  static const CsRowFuncs funcs = { row_new, fill };

  cs_list_item_set_row (item, &funcs, GTK_WIDGET (self), self->list_view);
}

/* Selects the actors of the selected rows. Those of submodels and steps count only @with_groups. */
static void
select_actors (CsOutline *self, gboolean with_groups)
{
  g_autoptr (GtkBitset) rows = NULL;
  g_autoptr (GArray) selected = NULL;
  GtkBitsetIter iter;
  guint position;

  if (self->updating)
    return;
  rows = gtk_selection_model_get_selection (self->selection);
  selected = g_array_new (FALSE, FALSE, sizeof (CsElement));
  for (gboolean more = gtk_bitset_iter_init_first (&iter, rows, &position); more;
       more = gtk_bitset_iter_next (&iter, &position)) {
    CsOutlineRow row = cs_outline_tree_get_row (&self->tree, position);

    for (guint i = 0;
         (with_groups || row.kind == CS_ROW_ACTOR || row.kind == CS_ROW_FLEXIBLE) && i < row.n_actors; i++)
      g_array_append_vals (selected, (CsElement[]){ cs_element_for_actor (row.first_actor + i) }, 1);
  }
  self->updating = TRUE;
  if (selected->len > 0)
    cs_selection_set_many (cs_document_get_selection (self->document), (const CsElement *) selected->data,
                           selected->len);
  self->updating = FALSE;
}

static void
on_row_selected (CsOutline *self)
{
  select_actors (self, FALSE);
}

static void
frame_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  select_actors (CS_OUTLINE (widget), TRUE);
  gtk_widget_activate_action (widget, "view.frame-selection", NULL);
}

static void
on_selection_changed (CsOutline *self)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (self->document));
  gboolean has_opened = FALSE;

  if (self->updating || self->tree.analysis == NULL ||
      self->tree.analysis != cs_document_get_analysis (self->document))
    return;
  for (guint i = 0; i < selected->len; i++)
    has_opened |= cs_outline_tree_open_around (&self->tree, g_array_index (selected, CsElement, i).actor);
  if (has_opened)
    cs_outline_tree_rebuild (&self->tree);
  cs_list_scroll_later (self->list_view, show_rows (self));
}

static void
follow_analysis (CsOutline *self, gboolean is_new)
{
  CsAnalysis *analysis = cs_document_get_analysis (self->document);
  gboolean is_listed = analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_OUTLINE);
  g_auto (GStrv) words = cs_search_words (gtk_editable_get_text (self->search_entry));
  CsOutlineFilter filter = { (const char *const *) words,
                             gtk_toggle_button_get_active (self->problems_button),
                             cs_document_get_tolerance (self->document),
                             cs_document_get_review (self->document) };

  cs_outline_tree_set (&self->tree, is_listed ? analysis : NULL, filter, is_new);
  gtk_widget_set_visible (self->actor_bar, is_listed && analysis->scene->caps.stores & CS_STORES_ACTORS);

  /* Actors are known by their position, which means nothing once some have come or gone. */
  if (self->hidden != NULL && (is_new || g_bytes_get_size (self->hidden) != count_actors (self)))
    set_hidden (self, NULL);
  show_rows (self);
}

static void
on_changed (CsOutline *self)
{
  follow_analysis (self, FALSE);
}

static void
on_filter_changed (CsOutline *self)
{
  if (self->updating || self->document == NULL)
    return;
  on_changed (self);
  cs_list_scroll_later (self->list_view, 0);
}

static void
on_search_stopped (CsOutline *self)
{
  gtk_editable_set_text (self->search_entry, "");
}

static void
set_filter (CsOutline *self, const char *query, gboolean problems_only)
{
  self->updating = TRUE;
  gtk_editable_set_text (self->search_entry, query);
  gtk_toggle_button_set_active (self->problems_button, problems_only);
  self->updating = FALSE;
}

static void
on_loaded (CsOutline *self, gboolean fresh)
{
  if (fresh) {
    set_filter (self, "", FALSE);
    self->updating = TRUE;
    cs_row_model_set_length (self->rows, 0);
    self->updating = FALSE;
  }
  follow_analysis (self, fresh);
}

static void
cs_outline_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boxed (value, CS_OUTLINE (object)->hidden);
}

static void
cs_outline_dispose (GObject *object)
{
  CsOutline *self = CS_OUTLINE (object);

  self->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_OUTLINE);
  cs_outline_tree_clear (&self->tree);
  g_clear_object (&self->document);
  g_clear_pointer (&self->hidden, g_bytes_unref);
  G_OBJECT_CLASS (cs_outline_parent_class)->dispose (object);
}

static void
cs_outline_class_init (CsOutlineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_outline_dispose;
  G_OBJECT_CLASS (klass)->get_property = cs_outline_get_property;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_HIDDEN,
    g_param_spec_boxed ("hidden", NULL, NULL, G_TYPE_BYTES, CS_PARAM_READ_ONLY));
  activated_signal =
    g_signal_new ("actor-activated", CS_TYPE_OUTLINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "outline.toggle-row", "u", toggle_row);
  gtk_widget_class_install_action (widget_class, "outline.frame", NULL, frame_rows);
  gtk_widget_class_install_action (widget_class, "outline.show-all", NULL, show_all);
  gtk_widget_class_install_action (widget_class, "outline.hide-others", NULL, hide_others);
  gtk_widget_class_install_action (widget_class, "outline.hide-later", NULL, hide_others);

  g_type_ensure (CS_TYPE_ROW_MODEL);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("outline.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsOutline, search_entry);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, problems_button);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, selection);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, rows);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, empty_label);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, actor_bar);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, row_popover);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
}

static void
cs_outline_init (CsOutline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_list_leave_on_tab (self->list_view);
  cs_list_add_menu (self->list_view, self->row_popover);
  set_hidden (self, NULL);
}

void
cs_outline_set_document (CsOutline *self, CsDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_selection (document), "changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  on_changed (self);
}

void
cs_outline_focus_search (CsOutline *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  gtk_editable_select_region (self->search_entry, 0, -1);
}

void
cs_outline_toggle_selected (CsOutline *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  toggle_rows (self, selected);
}

void
cs_outline_show_all (CsOutline *self)
{
  set_hidden (self, NULL);
  cs_list_refill (self->list_view);
}

CsOutlineState
cs_outline_save (CsOutline *self)
{
  return (CsOutlineState){ g_bytes_new (self->tree.open->data, self->tree.open->len),
                           self->hidden != NULL ? g_bytes_ref (self->hidden) : NULL,
                           g_strdup (gtk_editable_get_text (self->search_entry)),
                           gtk_toggle_button_get_active (self->problems_button),
                           cs_list_get_last_in_sight (self->list_view) };
}

void
cs_outline_restore (CsOutline *self, const CsOutlineState *state)
{
  if (self->tree.analysis == NULL || g_bytes_get_size (state->open) != self->tree.open->len)
    return;
  if (self->tree.open->len > 0)
    memcpy (self->tree.open->data, g_bytes_get_data (state->open, NULL), self->tree.open->len);
  cs_outline_tree_rebuild (&self->tree);
  set_hidden (self, state->hidden);
  set_filter (self, state->query, state->problems_only);
  on_changed (self);
  cs_list_scroll_later (self->list_view, state->last_row);
}

void
cs_outline_state_clear (CsOutlineState *state)
{
  g_clear_pointer (&state->open, g_bytes_unref);
  g_clear_pointer (&state->hidden, g_bytes_unref);
  g_clear_pointer (&state->query, g_free);
}
