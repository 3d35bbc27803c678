#include "src/widgets/viewport/hud.h"

#include "collision/math/decimal.h"
#include "collision/scene/parts.h"
#include "collision/verify/describe.h"
#include "src/commands/volume-commands.h"
#include "src/paint/finding-marks.h"
#include "src/paint/stress.h"
#include "src/paint/volume-marks.h"
#include "src/widgets/common/util.h"
#include "src/widgets/viewport/fit-legend.h"

#include <glib/gi18n-lib.h>

#define DEPTH_SWATCHES 13
#define MAX_LISTED_HANDLES 6
#define MAX_LISTED_ASSEMBLIES 8u

struct _CsHud {
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (CsHud, cs_hud, GTK_TYPE_BOX)

static void
cs_hud_class_init (CsHudClass *klass)
{
}

static void
cs_hud_init (CsHud *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 3);
  gtk_widget_add_css_class (GTK_WIDGET (self), "float");
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
}

static void
add_verdict (CsHud *self, CsHealth health, const char *verdict, const char *detail)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *icon = gtk_image_new ();

  cs_image_set_health (GTK_IMAGE (icon), health);
  gtk_box_append (row, icon);
  gtk_box_append (row, cs_label_new (verdict, "heading", PANGO_ELLIPSIZE_NONE));
  if (detail != NULL)
    gtk_box_append (row, cs_label_new (detail, NULL, PANGO_ELLIPSIZE_END));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (row));
}

G_GNUC_PRINTF (2, 3)
static void
add_line (CsHud *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  gtk_box_append (GTK_BOX (self), cs_label_new (text, "detail", PANGO_ELLIPSIZE_END));
}

static void
add_part_health (CsHud *self, const CsHealthReport *report)
{
  const CsDiagnostic *worst = NULL;

  for (guint i = 0; i < report->diagnostics->len; i++) {
    if (worst == NULL || report->diagnostics->items[i]->severity > worst->severity)
      worst = report->diagnostics->items[i];
  }
  add_verdict (self, cs_health_report_get (report, 0)->health,
               cs_health_label (cs_health_report_get (report, 0)->health),
               worst != NULL ? cs_code_title (worst->code) : NULL);
}

static void
add_collider (CsHud *self, const CsAnalysis *analysis, CsElement selection)
{
  const CsColliderDesc *desc = cs_analysis_get_actor (analysis, selection.actor)->collider;
  const char *state = cs_hydration_label (cs_scene_world_get_hydration (analysis->runtime, selection.actor));
  g_autofree char *count = cs_format_count (desc != NULL ? desc->n_shapes : 0);

  if (desc == NULL || desc->n_shapes == 0)
    return;
  if (cs_element_get_shape (selection) == CS_NO_INDEX)
    add_line (
      self, g_dngettext (GETTEXT_PACKAGE, "Collider: %s box · %s", "Collider: %s boxes · %s", desc->n_shapes),
      count, state);
  else
    /* Translators: "Selected: Box 3 of 8 · hydrated" */
    add_line (self, _ ("Selected: %s %u of %s · %s"),
              cs_shape_type_label (desc->shapes[cs_element_get_shape (selection)].type),
              cs_element_get_shape (selection) + 1, count,
              cs_collider_desc_is_usable (desc, cs_element_get_shape (selection))
                ? state
                : cs_hydration_label (CS_HYDRATION_FAILED));
}

static void
add_part (CsHud *self, const CsAnalysis *analysis, CsElement selection)
{
  const CsMesh *mesh = cs_analysis_get_actor (analysis, 0)->mesh;

  add_part_health (self, analysis->health);
  add_collider (self, analysis, cs_element_for_shape (0, cs_element_get_shape (selection)));
  if (analysis->fit != NULL && analysis->fit->score.n_boxes > 0)
    add_line (self, _ ("Fit: it reaches %u%% of the part's surface"),
              cs_share_percent (analysis->fit->score.reach));
  if (mesh->n_triangles == 0)
    add_line (self, "%s", _ ("Part: no geometry to draw"));
}

static void
add_fit (CsHud *self, const CsAnalysis *analysis, const CsFitMap *fit)
{
  g_autofree char *score =
    fit != NULL && fit->fit != NULL && fit->desc == cs_analysis_get_actor (analysis, 0)->collider
      ? cs_format_score (fit->fit->score)
      : NULL;
  guint n_in_air = score != NULL ? fit->fit->score.n_in_air : 0;

  if (!cs_scene_can_show_fit (analysis->scene)) {
    add_line (self, "%s", _ ("Part: no geometry to fit"));
    return;
  }
  gtk_box_append (GTK_BOX (self),
                  cs_label_new (score != NULL ? score : _ ("Measuring…"), "heading", PANGO_ELLIPSIZE_END));
  if (n_in_air > 0)
    add_line (
      self,
      g_dngettext (GETTEXT_PACKAGE, "%u box stands in open air", "%u boxes stand in open air", n_in_air),
      n_in_air);
  gtk_box_append (GTK_BOX (self), g_object_new (CS_TYPE_FIT_LEGEND, NULL));
}

static void
add_filled (CsHud *self, guint n_generated, guint n_borrowed)
{
  g_autofree char *generated = cs_format_count (n_generated);
  g_autofree char *borrowed = cs_format_count (n_borrowed);

  if (n_borrowed > 0)
    add_line (self, _ ("Filled in: %s generated, %s from related parts"), generated, borrowed);
  else if (n_generated > 0)
    add_line (self, _ ("Filled in: %s generated"), generated);
}

static void
add_not_found (CsHud *self, const CsDiagnostics *diagnostics)
{
  g_autofree char *verdict = NULL;
  guint count = 0;

  for (guint i = 0; i < diagnostics->len; i++)
    count += diagnostics->items[i]->code == CS_CODE_UNRESOLVED_REFERENCE;
  if (count == 0)
    return;
  verdict =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u file not found", "%u files not found", count), count);
  add_verdict (self, CS_HEALTH_WARNING, verdict, NULL);
}

static void
add_selected_part (CsHud *self, const CsAnalysis *analysis, CsElement selection, float tolerance)
{
  const CsScene *scene = analysis->scene;
  const CsActor *actor = cs_analysis_get_actor (analysis, selection.actor);
  g_autofree char *origin = cs_collider_desc_describe_origin (actor->collider);
  g_autofree char *title = cs_actor_dup_title (scene, actor);
  g_autofree char *place = cs_scene_describe_place (scene, actor, scene->file);
  const char *state = cs_health_label (cs_health_report_get (analysis->health, selection.actor)->health);

  if (cs_clash_report_get_actor_depth (analysis->clashes, selection.actor) >= tolerance)
    state = _ ("Clashes");
  else if (cs_actor_is_unchecked (scene, analysis->runtime, selection.actor))
    state = _ ("Unchecked");
  if (cs_scene_get_flexible (scene, actor) != NULL)
    add_line (self, _ ("%s, a segment of %s · %s"), actor->name, cs_scene_get_part_name (scene, actor),
              state);
  else
    add_line (self, "%s · %s", title, state);
  add_line (self, "%s, %s", actor->name, place);
  if (origin != NULL)
    add_line (self, _ ("Filled in: %s"), origin);
  add_collider (self, analysis, selection);
}

/* A model with unchecked parts is never called clear. */
static void
add_model (CsHud *self, const CsAnalysis *analysis, CsElement selection, float tolerance)
{
  guint n_clashes = cs_clash_report_count (analysis->clashes, tolerance);
  CsPartCounts counts = cs_count_parts (analysis->scene, analysis->runtime, NULL);
  guint n_unchecked = counts.unchecked, n_parts = counts.parts;
  g_autofree char *clashes = cs_format_count (n_clashes);
  g_autofree char *unchecked = cs_format_count (n_unchecked);
  g_autofree char *parts = cs_format_count (n_parts);
  g_autofree char *found =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s clash", "%s clashes", n_clashes), clashes);
  g_autofree char *share = g_strdup_printf (_ ("of %s parts, with no collider"), parts);
  g_autofree char *lacking = g_strdup_printf (_ ("%s unchecked"), unchecked);

  add_not_found (self, analysis->health->diagnostics);
  if (analysis->clashes->overflow.len > 0)
    add_verdict (self, CS_HEALTH_ERROR, _ ("Too many clashes to list"), NULL);
  else if (n_clashes > 0)
    add_verdict (self, CS_HEALTH_ERROR, found, NULL);
  else if (cs_world_count_colliders (analysis->runtime->world) == 0)
    add_verdict (self, CS_HEALTH_NONE, _ ("Nothing to check"), _ ("no part has a collider"));
  else
    add_verdict (self, n_unchecked > 0 ? CS_HEALTH_NONE : CS_HEALTH_SOLID, _ ("No clashes"),
                 n_unchecked > 0 ? _ ("among the parts that have a collider") : NULL);
  if (n_unchecked > 0)
    add_verdict (self, CS_HEALTH_WARNING, lacking, share);
  else if (n_parts > 0)
    add_line (self, g_dngettext (GETTEXT_PACKAGE, "%s part checked", "All %s parts checked", n_parts), parts);

  add_filled (self, counts.generated, counts.borrowed);
  if (selection.actor != CS_NO_INDEX)
    add_selected_part (self, analysis, selection, tolerance);
}

/* One line of a legend. */
static void
add_key (CsHud *self, CsColor color, const char *text)
{
  GtkWidget *label = cs_label_new (NULL, "caption", PANGO_ELLIPSIZE_END);
  g_autofree char *markup = g_markup_printf_escaped ("<span foreground='#%08x'>■</span> %s", color, text);

  gtk_label_set_markup (GTK_LABEL (label), markup);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 44);
  gtk_box_append (GTK_BOX (self), label);
}

static void
add_assemblies (CsHud *self, const CsReview *review)
{
  guint count = cs_verdict_count_assemblies (review->verdict);

  for (guint i = 0; i < MIN (count, MAX_LISTED_ASSEMBLIES); i++) {
    const GArray *assembly = g_ptr_array_index (review->verdict->assemblies, i);
    g_autofree char *name = cs_scene_name_assembly (review->scene, assembly);
    g_autofree char *text =
      g_strdup_printf ("%u · %s", cs_scene_count_parts_of (review->scene, assembly), name);

    add_key (self, cs_assembly_paint (review->verdict, i).fill, text);
  }
  if (count > MAX_LISTED_ASSEMBLIES)
    add_line (self, _ ("And %u more"), count - MAX_LISTED_ASSEMBLIES);
}

static void
add_stress_legend (CsHud *self)
{
  for (guint i = 0; i < CS_N_STRESS_BANDS; i++)
    add_key (self, cs_stress_band_color (i), cs_stress_band_label (i));
  add_line (self, "%s", _ ("Red mark: the weakest joint. Violet: the centre of mass, over the footprint"));
}

static void
add_review (CsHud *self, CsDocument *document, const CsViewOptions *view_options)
{
  const CsScene *scene = cs_document_get_analysis (document)->scene;
  const CsReview *review = cs_document_get_review (document);
  guint selected = cs_selection_get_main (cs_document_get_selection (document)).actor;
  g_autofree char *title =
    selected != CS_NO_INDEX ? cs_actor_dup_title (scene, cs_scene_get_actor (scene, selected)) : NULL;
  g_autofree char *place =
    selected != CS_NO_INDEX
      ? cs_scene_describe_place (scene, cs_scene_get_actor (scene, selected), scene->file)
      : NULL;
  g_autofree char *headline = review != NULL ? cs_review_dup_headline (review) : NULL;

  add_not_found (self, cs_document_get_analysis (document)->health->diagnostics);
  if (review != NULL)
    add_verdict (self, review->health, headline, NULL);
  else
    add_verdict (self, CS_HEALTH_NONE,
                 cs_reviewer_get_state (cs_document_get_reviewer (document)) == CS_REVIEW_DUE
                   ? _ ("Checking…")
                   : _ ("The check was stopped"),
                 NULL);
  if (review != NULL && view_options->by_stress)
    add_stress_legend (self);
  else if (review != NULL && view_options->by_assembly)
    add_assemblies (self, review);
  if (selected == CS_NO_INDEX)
    return;
  add_line (self, "%s", title);
  add_line (self, "%s, %s", cs_scene_get_actor (scene, selected)->name, place);
}

static void
add_tally (CsHud *self, const CsAnalysis *analysis)
{
  const guint *counts = analysis->health->counts;

  for (CsHealth health = CS_HEALTH_SOLID; health < CS_N_HEALTHS; health++) {
    g_autofree char *count = cs_format_count (counts[health]);

    if (counts[health] > 0)
      add_verdict (self, health, count, cs_health_label (health));
  }
  if (analysis->scene->unreadable)
    add_verdict (self, CS_HEALTH_ERROR, cs_code_title (CS_CODE_PARSE_ERROR), NULL);
  else if (counts[CS_HEALTH_NONE] == analysis->scene->actors.len)
    add_verdict (self, CS_HEALTH_NONE, _ ("No colliders"), NULL);
}

static void
add_level (CsHud *self, const CsAnalysis *analysis, CsElement selection)
{
  guint n_clashes = cs_clash_report_count (analysis->clashes, 0);
  g_autofree char *count = cs_format_count (n_clashes);
  g_autofree char *clashes =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s clash", "%s clashes", n_clashes), count);

  add_tally (self, analysis);
  if (n_clashes > 0)
    add_verdict (self, CS_HEALTH_ERROR, clashes, NULL);
  if (selection.actor == CS_NO_INDEX)
    return;
  add_line (self, "%s · %s", cs_analysis_get_actor (analysis, selection.actor)->name,
            cs_health_label (cs_health_report_get (analysis->health, selection.actor)->health));
  if (cs_element_get_shape (selection) != CS_NO_INDEX)
    add_collider (self, analysis, selection);
}

static void
add_depth_scale (CsHud *self, guint depth)
{
  GtkWidget *label = cs_label_new (NULL, NULL, PANGO_ELLIPSIZE_NONE);
  g_autoptr (GString) markup = g_string_new ("1 ");

  for (int i = 0; i < DEPTH_SWATCHES; i++)
    g_string_append_printf (markup, "<span background='#%08x'>   </span>",
                            cs_depth_color ((float) i / (DEPTH_SWATCHES - 1)));
  g_string_append_printf (markup, " %u", depth);
  gtk_label_set_markup (GTK_LABEL (label), markup->str);
  gtk_box_append (GTK_BOX (self), label);
}

static void
add_tree (CsHud *self, const CsBsp *bsp)
{
  g_autofree char *depth = g_strdup_printf (_ ("BSP depth %u"), bsp->depth);
  g_autofree char *detail = g_strdup_printf (_ ("%u polygons, %u splits (%.0f%%)"), bsp->n_polygons,
                                             bsp->n_splits, 100 * cs_bsp_split_share (bsp));

  add_verdict (self,
               bsp->depth > CS_BSP_SAFE_DEPTH                  ? CS_HEALTH_ERROR
               : cs_bsp_split_share (bsp) > CS_BSP_SAFE_SPLITS ? CS_HEALTH_WARNING
                                                               : CS_HEALTH_SOLID,
               depth, detail);
}

static void
add_object (CsHud *self, CsDocument *document, CsViewMode mode)
{
  const CsScene *scene = cs_document_get_analysis (document)->scene;
  const CsShape *volume = cs_selection_get_volume (cs_document_get_selection (document));
  guint plane = cs_selection_get_plane (cs_document_get_selection (document));
  guint n_volumes = (guint) cs_scene_count_shapes (scene);

  if (scene->bsp_model->bsp != NULL)
    add_tree (self, scene->bsp_model->bsp);
  if (mode == CS_VIEW_BSP && scene->bsp_model->bsp != NULL) {
    add_depth_scale (self, scene->bsp_model->bsp->depth);
    return;
  }
  add_line (self, g_dngettext (GETTEXT_PACKAGE, "%u collision volume", "%u collision volumes", n_volumes),
            n_volumes);
  for (guint i = 0; i < MIN (scene->bsp_model->handles->len, MAX_LISTED_HANDLES); i++)
    add_line (self, _ ("Handle: %s"), (const char *) g_ptr_array_index (scene->bsp_model->handles, i));
  if (plane != CS_NO_INDEX)
    add_line (self, _ ("Plane %u: (%s), d = %s · surface %d"), plane + 1,
              cs_decimal_triple (volume->convex.planes[plane].normal, 4, ", ").text,
              cs_decimal (volume->convex.planes[plane].d, 4).text, volume->convex.surfaces[plane]);
}

static void
add_slide (CsHud *self, const CsProbeReading *reading, const char *unit)
{
  CsVec3 direction = reading->slide_direction;
  const char axis[] = { cs_vec3_smallest (direction) < 0 ? '-' : '+',
                        direction.x != 0   ? 'X'
                        : direction.y != 0 ? 'Y'
                                           : 'Z',
                        '\0' };

  if (isfinite (reading->slide_to_parts))
    add_line (self, _ ("Sliding along %s, the parts touch after %s LDU"), axis,
              cs_decimal (reading->slide_to_parts, 3).text);
  else if (!isnan (reading->slide_to_parts))
    add_line (self, _ ("Sliding along %s, the parts never touch"), axis);
  if (isfinite (reading->slide_to_colliders))
    add_line (self, _ ("Sliding along %s, the colliders touch after %s %s"), axis,
              cs_decimal (reading->slide_to_colliders, 3).text, unit);
  else if (!isnan (reading->slide_to_colliders))
    add_line (self, _ ("Sliding along %s, the colliders never touch"), axis);
}

static char *
describe_bare (const CsAnalysis *analysis)
{
  gboolean has_first = cs_scene_world_get_collider (analysis->runtime, 0) != NULL;

  if (!has_first && cs_scene_world_get_collider (analysis->runtime, 1) == NULL)
    return g_strdup (_ ("neither has a collider"));
  return g_strdup_printf (_ ("%s has no collider"),
                          cs_analysis_get_actor (analysis, has_first ? 1 : 0)->name);
}

/* Says which colliders of a probe are not from a file. A twin is named once. */
static void
add_origins (CsHud *self, const CsAnalysis *analysis)
{
  for (guint i = 0; i < 2; i++) {
    const CsActor *actor = cs_analysis_get_actor (analysis, i);
    g_autofree char *origin = cs_collider_desc_describe_origin (actor->collider);

    if (origin != NULL && (i == 0 || !g_str_equal (actor->name, cs_analysis_get_actor (analysis, 0)->name)))
      add_line (self, _ ("Filled in for %s: %s"), actor->name, origin);
  }
}

static void
add_join (CsHud *self, const CsProbeReading *reading)
{
  const CsProbeJoin *join = &reading->join;
  const char *own = cs_connector_label (&join->connectors[0]),
             *other = cs_connector_label (&join->connectors[1]);

  if (reading->cannot_join)
    add_line (self, "%s", _ ("No connector of one part fits the other"));
  else if (join->way > 0)
    add_line (self, _ ("Way %u of %u to join: %s and %s"), join->way, join->n_ways, own, other);
  else if (join->is_joined)
    add_line (self, _ ("Snapped: %s and %s"), own, other);
}

static void
add_connectors (CsHud *self, const CsConnectorSet *set)
{
  g_autofree char *summary = cs_connector_set_summarize (set);

  if (set != NULL && set->len > 0 && set->base.origin != CS_ORIGIN_AUTHORED)
    add_line (self, _ ("No .conn file. Filled in: %s"), summary);
  else
    add_line (self, "%s", summary);
}

static void
add_probe (CsHud *self, const CsAnalysis *analysis, const CsProbeReading *reading)
{
  gboolean collides = analysis->clashes->diagnostics.len > 0;
  const char *unit = analysis->scene->caps.units.name;
  g_autofree char *figure = NULL;

  if (cs_scene_world_get_collider (analysis->runtime, 0) == NULL ||
      cs_scene_world_get_collider (analysis->runtime, 1) == NULL) {
    figure = describe_bare (analysis);
    add_verdict (self, CS_HEALTH_WARNING, _ ("Unchecked"), figure);
  } else if (collides) {
    figure = g_strdup_printf (
      _ ("depth %s %s"),
      cs_decimal (g_array_index (analysis->clashes->clashes, CsClash, 0).deepest.depth, 3).text, unit);
    add_verdict (self, CS_HEALTH_ERROR, _ ("Colliding"), figure);
  } else {
    figure = isnan (reading->collider_gap)
               ? NULL
               : g_strdup_printf (_ ("gap %s %s"), cs_decimal (reading->collider_gap, 3).text, unit);
    add_verdict (self, CS_HEALTH_SOLID, _ ("No collision"), figure);
  }

  if (!cs_analysis_get_actor (analysis, 0)->is_part)
    add_line (self, "%s", collides ? _ ("Inside a volume") : _ ("Outside every volume"));
  else if (isnan (reading->part_gap))
    add_line (self, "%s", reading->current ? _ ("One of the two has no geometry") : _ ("Measuring…"));
  else if (reading->parts == CS_PARTS_APART)
    add_line (self, _ ("The parts are %s LDU apart"), cs_decimal (reading->part_gap, 3).text);
  else if (reading->parts == CS_PARTS_TOUCH)
    add_line (self, "%s", _ ("The parts are touching"));
  else if (collides || figure == NULL)
    add_line (self, "%s", _ ("The parts intersect"));
  else
    add_verdict (self, CS_HEALTH_WARNING, _ ("The parts already intersect"),
                 _ ("but their colliders do not"));
  add_join (self, reading);
  if (reading->slid)
    add_slide (self, reading, unit);
  add_origins (self, analysis);
}

void
cs_hud_update (CsHud *self, CsDocument *document, CsProbe *probe, const CsFitMap *fit,
               const CsViewOptions *view_options)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  CsViewMode mode = view_options->mode;

  cs_widget_remove_children (GTK_WIDGET (self));
  gtk_widget_set_visible (GTK_WIDGET (self), analysis != NULL);
  if (analysis == NULL)
    return;
  if (mode == CS_VIEW_FIT)
    add_fit (self, analysis, fit);
  else if (cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART))
    add_part (self, analysis, cs_selection_get_main (cs_document_get_selection (document)));
  else if (cs_document_shows_review (document))
    add_review (self, document, view_options);
  else if (cs_scene_has (analysis->scene, CS_TRAIT_MANY_PARTS))
    add_model (self, analysis, cs_selection_get_main (cs_document_get_selection (document)),
               cs_document_get_tolerance (document));
  else if (cs_scene_has (analysis->scene, CS_TRAIT_VOLUMES))
    add_object (self, document, mode);
  else if (cs_scene_has (analysis->scene, CS_TRAIT_ENTITIES))
    add_level (self, analysis, cs_selection_get_main (cs_document_get_selection (document)));
  else
    add_probe (self, analysis, cs_probe_get_reading (probe));
  if (view_options->connectors && cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART))
    add_connectors (self, cs_analysis_get_actor (analysis, 0)->connectors);
  if (view_options->hidden != NULL)
    add_line (self, "%s", _ ("Some of it is hidden. Alt+H shows it all"));
}
