#include "src/paint/paint.h"

#include "collision/shapes/volume.h"
#include "importers/io/limits.h"
#include "src/paint/collider-surfaces.h"
#include "src/paint/finding-marks.h"
#include "src/paint/glyphs.h"
#include "src/paint/grid.h"
#include "src/paint/section.h"
#include "src/paint/shape-surfaces.h"
#include "src/paint/stress.h"
#include "src/paint/volume-marks.h"

#include <string.h>

#define PROBE_CLEAR 0x3584e4ffu

/* For the boxes of a probed collider that are not themselves the ones in contact. */
#define PROBE_NEAR_CONTACT 0xff5a52ffu

#define UNCHECKED ((CsPaint){ 0xc9b8e8ffu, 0x8a74b8ffu })
#define SECOND_OF_A_COLOR ((CsPaint){ 0xc4dcf5ffu, 0x5b7fa6ffu })

/* In the fit view, the colour of boxes that stay inside the part. */
#define INDOORS 0x8d949effu

/* A level's colliders are wireframes with a tint, since they stand inside one another. They are drawn a
 * little larger, so that they do not flicker on a mesh of the same size: by a share, up to a share of the
 * grid. */
#define WIRE_FILL_ALPHA 0x50u
#define WIRE_GROWTH 0.004f
#define MOST_WIRE_GROWTH 0.02f

/* A shape whose half size is more steps of the grid than this would tint the whole view, so it is paler. */
#define VAST_SHAPE 50

/* Five times as many as the largest sets have. */
#define MAX_GLYPHS 500000u

/* The exploded view has each box so many times as far from the middle. */
#define EXPLOSION 1.9f

#define RECEDING_MASK 0xffffff30u

static const char *const mode_names[] = { "part", "collider", "overlay", "fit", "bsp" };

const char *
cs_view_mode_name (CsViewMode mode)
{
  return mode_names[mode];
}

gboolean
cs_view_mode_parse (const char *name, CsViewMode *mode)
{
  for (guint i = 0; i < G_N_ELEMENTS (mode_names); i++) {
    if (strcmp (name, mode_names[i]) == 0) {
      *mode = (CsViewMode) i;
      return TRUE;
    }
  }
  return FALSE;
}

CsViewMode
cs_view_mode_default (const CsScene *scene)
{
  return cs_scene_has (scene, CS_TRAIT_OPENS_SOLID) ? CS_VIEW_PART : CS_VIEW_OVERLAY;
}

static gboolean
explodes (const CsViewOptions *view_options, const CsScene *scene)
{
  return view_options->is_exploded && view_options->mode != CS_VIEW_PART &&
         cs_scene_has (scene, CS_TRAIT_SINGLE_PART);
}

void
cs_view_options_explode (const CsViewOptions *view_options, const CsAnalysis *analysis, CsTransform *frame)
{
  if (explodes (view_options, analysis->scene))
    frame->origin = cs_vec3_mul_add (
      frame->origin, cs_vec3_sub (frame->origin, cs_aabb_center (analysis->bounds)), EXPLOSION - 1);
}

GArray *
cs_view_options_list_extents (const CsViewOptions *view_options, const CsAnalysis *analysis)
{
  GArray *extents = cs_analysis_list_extents (analysis);
  CsTransform frame;

  for (guint i = 0; explodes (view_options, analysis->scene) && i < cs_scene_count_shapes (analysis->scene);
       i++) {
    if (!cs_analysis_get_shape_frame (analysis, 0, i, &frame))
      continue;
    cs_view_options_explode (view_options, analysis, &frame);
    g_array_append_vals (
      extents, (CsAabb[]){ cs_aabb_around (frame.origin, cs_transform_extent (&frame, cs_vec3_splat (1))) },
      1);
  }
  return extents;
}

typedef struct {
  const CsDrawable *drawable;
  const CsAnalysis *analysis;
  CsViewOptions view_options;
  CsPicture *picture;
  CsShapeSurfaces *shape_surfaces;
  CsColliderSurfaces *collider_surfaces; /* NULL unless the scene has many parts */
  gboolean summarize; /* There are too many boxes, so each collider is drawn as its bounds */
} Painter;

static void
paint_shape (const Painter *painter, guint actor, guint shape, CsColor color)
{
  const CsScene *scene = painter->analysis->scene;
  CsTransform frame;
  CsShape scaled = cs_actor_get_shape (cs_scene_get_actor (scene, actor), shape, &frame);
  CsPaint paint = { color, color };

  if (!cs_analysis_get_shape_frame (painter->analysis, actor, shape, &frame))
    return;
  cs_view_options_explode (&painter->view_options, painter->analysis, &frame);
  if (cs_shape_is_volume (&scaled))
    cs_picture_add_open_sides (painter->picture, &scaled.convex,
                               &cs_scene_get_actor (scene, actor)->transform,
                               painter->view_options.theme.ink);
  if (cs_scene_has (scene, CS_TRAIT_WIREFRAMES) || scaled.type == CS_SHAPE_CONVEX) {
    float grid = scene->caps.units.grid;
    gboolean is_pale = scaled.type == CS_SHAPE_MESH;

    for (int i = 0; i < 3; i++) {
      float half = cs_vec3_length (frame.axes[i]);

      is_pale |= half > VAST_SHAPE * grid;
      frame.axes[i] = cs_vec3_scale (frame.axes[i], 1 + fminf (WIRE_GROWTH, MOST_WIRE_GROWTH * grid / half));
    }
    paint.fill = (color & ~0xffu) | (is_pale ? WIRE_FILL_ALPHA / 3 : WIRE_FILL_ALPHA);
  }
  if (scaled.type == CS_SHAPE_BOX && painter->view_options.is_xray)
    cs_picture_add_mark (painter->picture, &frame, color);
  else if (scaled.type == CS_SHAPE_BOX && !cs_scene_has (scene, CS_TRAIT_WIREFRAMES))
    cs_picture_add_box (painter->picture, &frame, color);
  else
    cs_picture_add_surface (painter->picture, cs_shape_surfaces_get (painter->shape_surfaces, &scaled),
                            &frame, paint, FALSE);
}

static gboolean
recedes (const Painter *painter, guint actor)
{
  const CsViewOptions *options = &painter->view_options;

  return options->focusing && actor != options->isolated[0] && actor != options->isolated[1];
}

/* Most clashes are deep inside their model, so their boxes also show through it. */
static void
paint_overlap (Painter *painter, guint actor, guint shape)
{
  CsTransform frame;

  if (painter->view_options.mode != CS_VIEW_PART || !recedes (painter, actor))
    paint_shape (painter, actor, shape, cs_health_color (CS_HEALTH_ERROR));
  if (cs_scene_has (painter->analysis->scene, CS_TRAIT_MANY_PARTS) && !painter->view_options.isolating &&
      cs_analysis_get_shape_frame (painter->analysis, actor, shape, &frame))
    cs_picture_add_mark (painter->picture, &frame,
                         cs_health_color (CS_HEALTH_ERROR) &
                           (recedes (painter, actor) ? RECEDING_MASK : ~0u));
}

static void
paint_bounds (const Painter *painter, guint actor, gboolean clashes)
{
  const CsPlacement *placement = &cs_world_get_item (painter->analysis->runtime->world, actor)->placement;
  CsTransform frame = cs_aabb_frame (placement->collider->bounds, &placement->transform);

  cs_picture_add_box (painter->picture, &frame,
                      cs_health_color (clashes
                                         ? CS_HEALTH_ERROR
                                         : cs_health_report_get (painter->analysis->health, actor)->health));
}

/* Returns FALSE if the collider has to be drawn shape by shape. */
static gboolean
paint_instance (const Painter *painter, guint actor)
{
  CsSurface *surface = painter->collider_surfaces != NULL
                         ? cs_collider_surfaces_get (painter->collider_surfaces, painter->analysis, actor)
                         : NULL;

  if (surface != NULL)
    cs_picture_add_surface (painter->picture, surface,
                            &cs_analysis_get_actor (painter->analysis, actor)->transform, CS_PAINT_DEFAULT,
                            FALSE);
  return surface != NULL;
}

/* A faulty box keeps its full colour, to stand out. */
static CsColor
choose_shape_color (const CsAnalysis *analysis, guint actor, guint shape)
{
  CsHealth health = cs_health_report_get (analysis->health, actor)->shapes[shape];

  return health == CS_HEALTH_SOLID && cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS)
           ? cs_box_shade (cs_health_color (health), shape)
           : cs_health_color (health);
}

static void
paint_collider (Painter *painter, guint actor, gboolean clashes)
{
  const CsAnalysis *analysis = painter->analysis;
  const CsColliderDesc *desc = cs_analysis_get_actor (analysis, actor)->collider;
  gboolean shows_all =
    painter->view_options.mode != CS_VIEW_PART || cs_analysis_get_actor (analysis, actor)->mesh == NULL;
  CsTransform marker;

  if (shows_all && cs_analysis_get_marker_frame (analysis, actor, &marker))
    cs_picture_add_surface (
      painter->picture, cs_shape_surfaces_get_marker (painter->shape_surfaces), &marker,
      (CsPaint){ cs_health_color (cs_health_report_get (analysis->health, actor)->health),
                 painter->view_options.theme.ink },
      FALSE);

  if (painter->summarize) {
    if ((shows_all || clashes) && cs_scene_world_get_collider (analysis->runtime, actor) != NULL)
      paint_bounds (painter, actor, clashes);
    return;
  }
  if (shows_all && !clashes && !painter->view_options.is_xray && paint_instance (painter, actor))
    return;
  for (guint i = 0; desc != NULL && (shows_all || clashes) && i < desc->n_shapes; i++) {
    if (clashes && cs_clash_report_get_depth (analysis->clashes, actor, i) >= painter->view_options.tolerance)
      paint_overlap (painter, actor, i);
    else if (shows_all && cs_scene_has (analysis->scene, CS_TRAIT_PROBE))
      paint_shape (painter, actor, i, clashes ? PROBE_NEAR_CONTACT : PROBE_CLEAR);
    else if (shows_all)
      paint_shape (painter, actor, i, choose_shape_color (analysis, actor, i));
  }
}

static void
paint_mesh (const Painter *painter, const CsMesh *mesh, const CsTransform *transform, CsPaint paint,
            gboolean ghost)
{
  cs_picture_add_surface (
    painter->picture, g_hash_table_lookup (painter->drawable->surfaces->by_mesh, mesh), transform, paint,
    (ghost || painter->view_options.is_xray || painter->view_options.mode != CS_VIEW_PART) &&
      !cs_scene_has (painter->analysis->scene, CS_TRAIT_SOLID_MESHES));
}

/* In a model, a cap keeps some of its part's colour. */
static void
paint_cap (const Painter *painter, const CsActor *part, CsColor color)
{
  const CsViewOptions *options = &painter->view_options;
  const CsScene *scene = painter->analysis->scene;
  CsColor fill =
    cs_color_mix (options->theme.cap, color, cs_scene_has (scene, CS_TRAIT_MANY_PARTS) ? 0.5f : 0);

  if (options->has_section && cs_scene_has (scene, CS_TRAIT_BUILDING_PARTS))
    cs_picture_add_cap (painter->picture, part, options->section,
                        (CsPaint){ fill, cs_color_mix (fill, 0x000000ffu, 0.8f) });
}

static void
paint_fit (Painter *painter)
{
  const CsAnalysis *analysis = painter->analysis;
  const CsActor *part = cs_analysis_get_actor (analysis, 0);

  cs_picture_add_surface (painter->picture, painter->drawable->fit->surface, &part->transform,
                          CS_PAINT_DEFAULT, FALSE);
  paint_cap (painter, part, part->paint.fill);
  for (guint i = 0; part->collider != NULL && i < part->collider->n_shapes; i++) {
    gboolean in_air =
      cs_drawable_has_current_fit (painter->drawable) && painter->drawable->fit->fit->boxes[i].in_air;
    CsTransform frame;

    paint_shape (painter, 0, i, in_air ? CS_COLOR_IN_AIR : INDOORS);
    if (in_air && cs_analysis_get_shape_frame (analysis, 0, i, &frame)) {
      cs_view_options_explode (&painter->view_options, analysis, &frame);
      cs_picture_add_mark (painter->picture, &frame, CS_COLOR_IN_AIR);
    }
  }
}

static void
paint_actor (Painter *painter, guint index)
{
  const CsAnalysis *analysis = painter->analysis;
  const CsActor *actor = cs_analysis_get_actor (analysis, index);
  const CsReview *review = painter->drawable->review;
  gboolean clashes = review == NULL && cs_clash_report_get_actor_depth (analysis->clashes, index) >=
                                         painter->view_options.tolerance;
  gboolean fades = painter->view_options.fade_unchecked &&
                   cs_scene_has (analysis->scene, CS_TRAIT_MANY_PARTS) &&
                   cs_actor_is_unchecked (analysis->scene, analysis->runtime, index);
  CsPaint paint = fades ? UNCHECKED : actor->paint;

  if (review != NULL && painter->view_options.by_assembly)
    paint = cs_assembly_paint (review->verdict, review->verdict->assembly_indices[index]);
  if (review != NULL && painter->view_options.by_stress)
    paint = cs_stress_paint (review->verdict->statics, index);
  if (painter->view_options.is_solid && index == painter->view_options.isolated[1] &&
      paint.fill == cs_analysis_get_actor (analysis, painter->view_options.isolated[0])->paint.fill)
    paint = SECOND_OF_A_COLOR;
  if (painter->view_options.is_solid)
    paint.fill |= 0xffu;
  painter->picture->adds_focus = painter->view_options.focusing && !recedes (painter, index);
  if (actor->mesh != NULL && (painter->view_options.mode != CS_VIEW_COLLIDER || fades))
    paint_mesh (painter, actor->mesh, &actor->transform, paint,
                (clashes || (painter->view_options.finding > 0 && !painter->view_options.is_solid)) &&
                  !recedes (painter, index));
  if (actor->mesh != NULL && painter->view_options.mode != CS_VIEW_COLLIDER)
    paint_cap (painter, actor, paint.fill);
  paint_collider (painter, index, clashes);
  painter->picture->adds_focus = FALSE;
}

static void
paint_connectors (const Painter *painter)
{
  const CsScene *scene = painter->analysis->scene;
  g_autoptr (CsGlyphs) glyphs = cs_glyphs_new ();
  guint n_left = MAX_GLYPHS;

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    CsConnectors all = cs_connector_set_get_all (actor->connectors);

    for (guint k = 0; k < all.len && n_left > 0 && cs_view_options_show (&painter->view_options, i);
         k++, n_left--) {
      CsConnector placed = cs_connector_placed (all.items[k], &actor->transform);

      cs_glyphs_paint (glyphs, painter->picture, &placed,
                       cs_view_options_see_through (&painter->view_options, scene));
    }
  }
}

/* The probe's floor stays under the first part while the second moves. A level's is under what is framed. */
static CsAabb
find_grid_bounds (const CsAnalysis *analysis)
{
  g_autoptr (GArray) extents = NULL;
  CsAabb bounds = CS_AABB_EMPTY;

  if (!cs_scene_has (analysis->scene, CS_TRAIT_PROBE | CS_TRAIT_ENTITIES))
    return analysis->bounds;
  extents = cs_analysis_list_extents (analysis);
  for (guint i = 0; i < (cs_scene_has (analysis->scene, CS_TRAIT_PROBE) ? 1 : extents->len); i++)
    bounds = cs_aabb_union (bounds, g_array_index (extents, CsAabb, i));
  return bounds;
}

CsPicture *
cs_paint_scene (const CsDrawable *drawable, CsViewOptions view_options)
{
  const CsAnalysis *analysis = drawable->analysis;
  const CsScene *scene = analysis->scene;
  g_autoptr (CsShapeSurfaces) shape_surfaces = cs_shape_surfaces_new ();
  g_autoptr (CsColliderSurfaces) collider_surfaces =
    cs_scene_has (scene, CS_TRAIT_MANY_PARTS) ? cs_collider_surfaces_new () : NULL;
  Painter painter = { drawable,
                      analysis,
                      view_options,
                      cs_picture_new (),
                      shape_surfaces,
                      collider_surfaces,
                      !view_options.isolating && cs_scene_count_shapes (scene) > CS_MAX_PLACED_BOXES };

  gboolean shows_tree = view_options.mode == CS_VIEW_BSP && drawable->surfaces->bsp != NULL;

  if (shows_tree) {
    cs_picture_add_surface (painter.picture, drawable->surfaces->bsp, &CS_TRANSFORM_IDENTITY,
                            CS_PAINT_DEFAULT, FALSE);
    cs_picture_add_clippers (painter.picture, &scene->bsp_model->soup, CS_COLOR_IN_AIR);
  }
  for (guint i = 0; i < scene->actors.len && !shows_tree; i++) {
    if (view_options.mode == CS_VIEW_FIT && drawable->fit != NULL)
      paint_fit (&painter);
    else if (cs_view_options_show (&view_options, i))
      paint_actor (&painter, i);
  }
  for (guint i = 0; i < scene->n_scenery && view_options.mode != CS_VIEW_COLLIDER && !view_options.isolating;
       i++)
    paint_mesh (&painter, scene->scenery[i].mesh, &scene->scenery[i].transform, scene->scenery[i].paint,
                FALSE);

  if (drawable->review != NULL && view_options.finding > 0)
    cs_picture_add_finding (painter.picture, drawable->review, view_options.finding - 1);
  else if (drawable->review != NULL && view_options.by_stress)
    cs_picture_add_statics (painter.picture, drawable->review->verdict->statics);
  else if (drawable->review != NULL && !view_options.isolating)
    cs_picture_add_findings (painter.picture, drawable->review);
  if (view_options.connectors)
    paint_connectors (&painter);
  if (view_options.grid && !view_options.isolating)
    cs_grid_paint (painter.picture, find_grid_bounds (analysis), scene->caps.units, view_options.theme);

  return painter.picture;
}
