#include "src/widgets/browser/outline-item.h"

#include "collision/scene/parts.h"
#include "importers/io/text.h"
#include "src/widgets/browser/swatch.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

#define INDENT 10
#define MAX_INDENTS 6

struct _CsOutlineItem {
  GtkBox parent_instance;

  GtkImage *expander;
  CsSwatch *swatch;
  GtkLabel *title_label;
  GtkLabel *facts_label;
  GtkImage *health_image;
  GtkButton *eye_button;
};

G_DEFINE_FINAL_TYPE (CsOutlineItem, cs_outline_item, GTK_TYPE_BOX)

/* What a row says. */
typedef struct {
  char *title;
  GString *facts;
  CsHealth health; /* CS_N_HEALTHS for no icon */
} Texts;

/* How many parts of @row clash. */
static guint
count_clashing (const CsAnalysis *analysis, CsOutlineRow row, float tolerance)
{
  const CsGroup *counted = NULL;
  guint count = 0;

  for (guint i = row.first_actor; i < row.first_actor + row.n_actors; i++) {
    if (cs_clash_report_get_actor_depth (analysis->clashes, i) >= tolerance) {
      const CsGroup *flexible = cs_scene_get_flexible (analysis->scene, cs_analysis_get_actor (analysis, i));

      count += flexible == NULL || flexible != counted;
      counted = flexible;
    }
  }
  return count;
}

static void
add_state (Texts *texts, CsHealth health, char *state)
{
  texts->health = health;
  cs_facts_add (texts->facts, state);
}

static void
name_group (Texts *texts, const CsGroup *group, guint n_parts)
{
  g_autofree char *parts = cs_format_count (n_parts);

  texts->title = g_strdup (group->name);
  cs_facts_add (texts->facts,
                group->is_flexible
                  ? g_strdup (_ ("Flexible"))
                  : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s part", "%s parts", n_parts), parts));
}

static void
name_actor (Texts *texts, const CsScene *scene, const CsActor *actor)
{
  texts->title = cs_actor_dup_title (scene, actor);
  if (!g_str_equal (texts->title, actor->name))
    cs_facts_add (texts->facts, cs_name_with_suffix (actor->name, ""));
  cs_facts_add (texts->facts, g_strdup (actor->color_name));
}

/* @review is NULL while it is being made. */
static void
describe_reviewed (Texts *texts, const CsAnalysis *analysis, CsOutlineRow row, const CsReview *review)
{
  const CsGroup *group = row.kind != CS_ROW_ACTOR ? &analysis->scene->groups[row.index] : NULL;
  CsHealth worst = CS_HEALTH_SOLID;

  if (group != NULL)
    name_group (texts, group, cs_count_parts (analysis->scene, analysis->runtime, group).parts);
  else
    name_actor (texts, analysis->scene, cs_analysis_get_actor (analysis, row.index));
  for (guint i = 0; review != NULL && i < row.n_actors; i++)
    worst = MAX (worst, review->actor_healths[row.first_actor + i]);
  if (worst != CS_HEALTH_SOLID)
    add_state (texts, worst, g_strdup (cs_health_label (worst)));
}

static void
describe_group (Texts *texts, const CsAnalysis *analysis, const CsGroup *group, guint n_clashing)
{
  CsPartCounts counts = cs_count_parts (analysis->scene, analysis->runtime, group);
  g_autofree char *faulty = cs_format_count (n_clashing > 0 ? n_clashing : counts.unchecked);

  name_group (texts, group, counts.parts);
  if (n_clashing > 0)
    add_state (texts, CS_HEALTH_ERROR,
               group->is_flexible ? g_strdup (_ ("Clashes")) : g_strdup_printf (_ ("%s clashing"), faulty));
  else if (counts.unchecked > 0)
    add_state (texts, CS_HEALTH_NONE,
               group->is_flexible ? g_strdup (_ ("Unchecked"))
                                  : g_strdup_printf (_ ("%s unchecked"), faulty));
}

/* In a model, a part that is in order gets no icon, so that the others stand out. */
static void
describe_actor (Texts *texts, const CsAnalysis *analysis, guint index, gboolean clashes)
{
  const CsActor *actor = cs_analysis_get_actor (analysis, index);
  CsHealth health = cs_health_report_get (analysis->health, index)->health;

  name_actor (texts, analysis->scene, actor);
  if (clashes)
    add_state (texts, CS_HEALTH_ERROR, g_strdup (_ ("Clashes")));
  else if (cs_actor_is_unchecked (analysis->scene, analysis->runtime, index))
    add_state (texts, CS_HEALTH_NONE, g_strdup (_ ("Unchecked")));
  else if (health == CS_HEALTH_SOLID && actor->collider != NULL &&
           actor->collider->base.origin != CS_ORIGIN_AUTHORED)
    cs_facts_add (texts->facts, g_strdup (_ ("Filled in")));
  else if (health > CS_HEALTH_SOLID || !cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS))
    add_state (texts, health, g_strdup (cs_health_label (health)));
}

void
cs_outline_item_show (CsOutlineItem *self, const CsOutlineTree *tree, guint position, CsDocument *document,
                      gboolean is_hidden)
{
  const CsAnalysis *analysis = tree->analysis;
  CsOutlineRow row = cs_outline_tree_get_row (tree, position);
  gboolean has_color = (row.kind == CS_ROW_ACTOR || row.kind == CS_ROW_FLEXIBLE) && row.n_actors > 0 &&
                       cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS);
  g_autoptr (GString) facts = g_string_new (NULL);
  Texts texts = { NULL, facts, CS_N_HEALTHS };
  float tolerance = cs_document_get_tolerance (document);

  if (row.kind == CS_ROW_STEP)
    texts.title = g_strdup_printf (_ ("Step %u"), row.index);
  else if (cs_document_shows_review (document))
    describe_reviewed (
      &texts, analysis, row,
      tree->analysis == cs_document_get_analysis (document) ? cs_document_get_review (document) : NULL);
  else if (row.kind == CS_ROW_ACTOR)
    describe_actor (&texts, analysis, row.index, count_clashing (analysis, row, tolerance) > 0);
  else
    describe_group (&texts, analysis, &analysis->scene->groups[row.index],
                    count_clashing (analysis, row, tolerance));
  cs_label_show (self->title_label, texts.title);
  cs_label_show (self->facts_label, facts->len > 0 ? facts->str : NULL);
  g_free (texts.title);

  gtk_widget_set_visible (GTK_WIDGET (self->health_image), texts.health != CS_N_HEALTHS);
  if (texts.health != CS_N_HEALTHS)
    cs_image_set_health (self->health_image, texts.health);
  gtk_widget_set_visible (GTK_WIDGET (self->swatch), has_color);
  if (has_color)
    cs_swatch_set_color (self->swatch, cs_analysis_get_actor (analysis, row.first_actor)->paint.fill);
  gtk_widget_set_visible (GTK_WIDGET (self->expander), row.kind == CS_ROW_SUBMODEL);
  if (row.kind == CS_ROW_SUBMODEL)
    gtk_image_set_from_icon_name (
      self->expander, cs_outline_tree_is_open (tree, row.index) ? "pan-down-symbolic" : "pan-end-symbolic");
  if (is_hidden != gtk_widget_has_css_class (GTK_WIDGET (self), "hidden"))
    gtk_button_set_icon_name (self->eye_button, is_hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
  cs_widget_set_css_class (GTK_WIDGET (self), "hidden", is_hidden);
  cs_widget_set_css_class (GTK_WIDGET (self), "step", row.kind == CS_ROW_STEP);
  gtk_widget_set_margin_start (GTK_WIDGET (self), INDENT * (int) MIN (row.depth, MAX_INDENTS));
}

/* Setting a tooltip's text makes GTK ask the display where the pointer is, which is slow for a page of rows.
 */
static gboolean
on_eye_tooltip (CsOutlineItem *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, _ ("Hide or Show (H)"));
  return TRUE;
}

static void
on_eye_clicked (CsOutlineItem *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "outline.toggle-row", "u",
                              cs_list_get_position (GTK_WIDGET (self)));
}

static void
cs_outline_item_dispose (GObject *object)
{
  CsOutlineItem *self = CS_OUTLINE_ITEM (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_OUTLINE_ITEM);
  G_OBJECT_CLASS (cs_outline_item_parent_class)->dispose (object);
}

static void
cs_outline_item_class_init (CsOutlineItemClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_outline_item_dispose;
  g_type_ensure (CS_TYPE_SWATCH);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("outline-item.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsOutlineItem, expander);
  gtk_widget_class_bind_template_child (widget_class, CsOutlineItem, swatch);
  gtk_widget_class_bind_template_child (widget_class, CsOutlineItem, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsOutlineItem, facts_label);
  gtk_widget_class_bind_template_child (widget_class, CsOutlineItem, health_image);
  gtk_widget_class_bind_template_child (widget_class, CsOutlineItem, eye_button);
  gtk_widget_class_bind_template_callback (widget_class, on_eye_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_eye_tooltip);
}

static void
cs_outline_item_init (CsOutlineItem *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
