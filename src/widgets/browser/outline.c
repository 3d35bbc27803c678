#include "src/widgets/browser/outline.h"

#include "collision/scene/parts.h"
#include "importers/catalog/catalog.h"
#include "src/widgets/browser/outline-list.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

#define INDENT 16
#define MAX_INDENTS 10

struct _CsOutline {
  GtkBox parent_instance;

  GtkWidget *list_view;
  GtkSelectionModel *selection;
  GtkWidget *actor_bar;
  CsOutlineList *list;

  CsDocument *document;
  CsAnalysis *analysis; /* NULL unless it has an outline */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CsOutline, cs_outline, GTK_TYPE_BOX)

static guint activated_signal;

/* Takes over @text. */
static void
add_state (GtkBox *box, CsHealth health, char *text)
{
  GtkWidget *icon = gtk_image_new ();

  cs_image_set_health (GTK_IMAGE (icon), health);
  gtk_box_append (box, icon);
  gtk_box_append (box, cs_label_new (text, NULL, PANGO_ELLIPSIZE_NONE));
  g_free (text);
}

static gboolean
clashes (const CsOutline *self, guint actor)
{
  return cs_clash_report_get_actor_depth (self->analysis->clashes, actor) >=
         cs_document_get_tolerance (self->document);
}

static void
add_names (GtkBox *box, const char *name, const char *detail)
{
  GtkWidget *label = cs_label_new (detail, "dim", PANGO_ELLIPSIZE_END);

  gtk_widget_set_hexpand (label, TRUE);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  gtk_label_set_width_chars (GTK_LABEL (label), 4);
  gtk_box_append (box, cs_label_new (name, NULL, PANGO_ELLIPSIZE_MIDDLE));
  gtk_box_append (box, label);
}

/* How many parts of @group clash. */
static guint
count_clashing (const CsOutline *self, const CsGroup *group)
{
  const CsGroup *counted = NULL;
  guint count = 0;

  for (guint i = group->first_actor; i < group->first_actor + group->n_actors; i++) {
    const CsGroup *flexible =
      cs_scene_get_flexible (self->analysis->scene, cs_analysis_get_actor (self->analysis, i));

    if (clashes (self, i)) {
      count += flexible == NULL || flexible != counted;
      counted = flexible;
    }
  }
  return count;
}

static void
fill_submodel (const CsOutline *self, GtkBox *box, guint index)
{
  const CsGroup *group = &self->analysis->scene->groups[index];
  CsPartCounts counts = cs_count_parts (self->analysis->scene, self->analysis->runtime, group);
  g_autofree char *count = cs_format_count (counts.parts);
  guint n_clashing = count_clashing (self, group);

  gtk_box_append (box, gtk_image_new_from_icon_name (cs_outline_list_is_open (self->list, index)
                                                       ? "pan-down-symbolic"
                                                       : "pan-end-symbolic"));
  add_names (box, group->name, count);
  if (n_clashing > 0)
    add_state (box, CS_HEALTH_ERROR, g_strdup_printf (_ ("%u clashing"), n_clashing));
  else if (counts.unchecked > 0)
    add_state (box, CS_HEALTH_NONE, g_strdup_printf (_ ("%u unchecked"), counts.unchecked));
}

static void
fill_flexible (const CsOutline *self, GtkBox *box, guint index)
{
  const CsGroup *group = &self->analysis->scene->groups[index];

  gtk_box_append (box, gtk_image_new ());
  add_names (box, group->name, _ ("Flexible"));
  if (count_clashing (self, group) > 0)
    add_state (box, CS_HEALTH_ERROR, g_strdup (_ ("Clashes")));
  else if (cs_count_parts (self->analysis->scene, self->analysis->runtime, group).unchecked > 0)
    add_state (box, CS_HEALTH_NONE, g_strdup (_ ("Unchecked")));
  else
    add_state (box, CS_HEALTH_SOLID, g_strdup (cs_health_label (CS_HEALTH_SOLID)));
}

static void
fill_actor (const CsOutline *self, GtkBox *box, guint index)
{
  const CsActor *actor = cs_analysis_get_actor (self->analysis, index);
  CsHealth health = cs_health_report_get (self->analysis->health, index)->health;
  g_autofree char *description =
    cs_description_tidy (actor->mesh != NULL ? actor->mesh->source->description : NULL);

  gtk_box_append (box, gtk_image_new ());
  add_names (box, actor->name, description);
  if (clashes (self, index))
    add_state (box, CS_HEALTH_ERROR, g_strdup (_ ("Clashes")));
  else if (cs_actor_is_unchecked (self->analysis->scene, self->analysis->runtime, index))
    add_state (box, CS_HEALTH_NONE, g_strdup (_ ("Unchecked")));
  else if (health == CS_HEALTH_SOLID && actor->collider->base.origin != CS_ORIGIN_AUTHORED)
    add_state (box, health, g_strdup (_ ("Filled in")));
  else
    add_state (box, health, g_strdup (cs_health_label (health)));
}

static void
fill (GtkWidget *owner, GtkWidget *box, guint position)
{
  const CsOutline *self = CS_OUTLINE (owner);
  CsOutlineRow row;

  cs_widget_remove_children (box);
  if (self->analysis == NULL || position >= g_list_model_get_n_items (G_LIST_MODEL (self->list)))
    return;
  row = cs_outline_list_get_row (self->list, position);
  gtk_widget_set_margin_start (box, INDENT * (int) MIN (row.depth, MAX_INDENTS));
  if (row.kind == CS_ROW_SUBMODEL)
    fill_submodel (self, GTK_BOX (box), row.index);
  else if (row.kind == CS_ROW_FLEXIBLE)
    fill_flexible (self, GTK_BOX (box), row.index);
  else
    fill_actor (self, GTK_BOX (box), row.index);
}

static void
on_activated (CsOutline *self, guint position)
{
  if (cs_outline_list_get_row (self->list, position).kind == CS_ROW_SUBMODEL) {
    cs_outline_list_toggle (self->list, position);
    cs_list_refill (self->list_view);
  } else {
    g_signal_emit (self, activated_signal, 0);
  }
}

static void
on_row_released (GtkListItem *item, int n_presses, double x, double y, GtkGesture *gesture)
{
  CsOutline *self = CS_OUTLINE (gtk_widget_get_ancestor (gtk_list_item_get_child (item), CS_TYPE_OUTLINE));
  guint position = gtk_list_item_get_position (item);

  if (n_presses == 1 && cs_outline_list_get_row (self->list, position).kind == CS_ROW_SUBMODEL)
    on_activated (self, position);
}

static void
on_row_setup (CsOutline *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_widget_add_css_class (box, "actor");
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_row_released), item);
  gtk_widget_add_controller (box, GTK_EVENT_CONTROLLER (click));
  cs_list_item_set_row (item, box, fill, GTK_WIDGET (self));
}

static void
on_row_selected (CsOutline *self)
{
  g_autoptr (GtkBitset) rows = gtk_selection_model_get_selection (self->selection);
  g_autoptr (GArray) selected = g_array_new (FALSE, FALSE, sizeof (CsElement));
  GtkBitsetIter iter;
  guint position;

  if (self->updating)
    return;
  for (gboolean more = gtk_bitset_iter_init_first (&iter, rows, &position); more;
       more = gtk_bitset_iter_next (&iter, &position)) {
    CsOutlineRow row = cs_outline_list_get_row (self->list, position);

    if (row.kind != CS_ROW_SUBMODEL) {
      const CsGroup *flexible =
        row.kind == CS_ROW_FLEXIBLE ? &self->analysis->scene->groups[row.index] : NULL;
      guint first = flexible != NULL ? flexible->first_actor : row.index;

      for (guint i = 0; i < (flexible != NULL ? flexible->n_actors : 1); i++)
        g_array_append_vals (selected, (CsElement[]){ cs_element_for_actor (first + i) }, 1);
    }
  }
  self->updating = TRUE;
  if (selected->len > 0)
    cs_selection_set_many (cs_document_get_selection (self->document), (const CsElement *) selected->data,
                           selected->len);
  self->updating = FALSE;
}

static void
on_selection_changed (CsOutline *self)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (self->document));
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = NULL;
  guint position = GTK_INVALID_LIST_POSITION;

  if (self->updating || self->analysis == NULL || self->analysis != cs_document_get_analysis (self->document))
    return;
  self->updating = TRUE;

  /* Opening a group moves the rows below it, so all are opened before any is noted. */
  for (guint i = 0; i < selected->len; i++)
    cs_outline_list_reveal (self->list, g_array_index (selected, CsElement, i).actor);
  for (guint i = 0; i < selected->len; i++) {
    position = cs_outline_list_reveal (self->list, g_array_index (selected, CsElement, i).actor);
    gtk_bitset_add (rows, position);
  }
  if (selected->len > 0) {
    cs_list_scroll_later (self->list_view, position);
    cs_list_refill (self->list_view);
  }
  all = gtk_bitset_new_range (0, g_list_model_get_n_items (G_LIST_MODEL (self->list)));
  gtk_selection_model_set_selection (self->selection, rows, all);
  self->updating = FALSE;
}

/* The list keeps the scene that it was made for, which serves as long as there are as many actors. */
static void
follow_analysis (CsOutline *self, gboolean loaded, gboolean fresh)
{
  CsAnalysis *analysis = cs_document_get_analysis (self->document);
  gboolean is_listed = analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_OUTLINE);
  g_autoptr (CsAnalysis) before = self->analysis;

  self->analysis = is_listed ? cs_analysis_ref (analysis) : NULL;
  gtk_widget_set_visible (self->actor_bar, is_listed && analysis->scene->caps.stores & CS_STORES_ACTORS);
  if (loaded || (before != NULL && is_listed && before->scene->actors.len != analysis->scene->actors.len)) {
    self->updating = TRUE;
    cs_outline_list_set_scene (self->list, is_listed ? analysis->scene : NULL, !fresh);
    self->updating = FALSE;
    on_selection_changed (self);
  }
  cs_list_refill (self->list_view);
}

static void
on_loaded (CsOutline *self, gboolean fresh)
{
  follow_analysis (self, TRUE, fresh);
}

static void
on_changed (CsOutline *self)
{
  follow_analysis (self, FALSE, FALSE);
}

static void
cs_outline_dispose (GObject *object)
{
  CsOutline *self = CS_OUTLINE (object);

  if (self->list != NULL)
    cs_outline_list_set_scene (self->list, NULL, FALSE);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_OUTLINE);
  g_clear_object (&self->document);
  g_clear_pointer (&self->analysis, cs_analysis_unref);
  G_OBJECT_CLASS (cs_outline_parent_class)->dispose (object);
}

static void
cs_outline_class_init (CsOutlineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_outline_dispose;
  activated_signal =
    g_signal_new ("actor-activated", CS_TYPE_OUTLINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (CS_TYPE_OUTLINE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("outline.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsOutline, list_view);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, selection);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, list);
  gtk_widget_class_bind_template_child (widget_class, CsOutline, actor_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
cs_outline_init (CsOutline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_list_leave_on_tab (self->list_view);
}

void
cs_outline_set_document (CsOutline *self, CsDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_selection (document), "changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
}
