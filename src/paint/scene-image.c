#include "src/paint/scene-image.h"

#include "collision/verify/outline.h"

CsImage *
cs_scene_image_draw (CsRenderer *renderer, const CsDrawable *drawable, CsViewOptions view_options, int width,
                     int height, float scale, GError **error)
{
  g_autoptr (CsPicture) picture = cs_paint_scene (drawable, view_options);
  g_autoptr (GArray) extents = cs_view_options_list_extents (&view_options, drawable->analysis);
  CsFrame frame = {
    .width = width,
    .height = height,
    .scale = scale,
    .camera = cs_camera_new (drawable->analysis->scene->caps.units.up),
    .theme = view_options.theme,
    .opacity = CS_DEFAULT_OPACITY,
    .has_section = view_options.has_section,
    .section = view_options.section,
  };

  cs_camera_frame_all (&frame.camera, (float) width / (float) height, &g_array_index (extents, CsAabb, 0),
                       extents->len);
  cs_renderer_set_picture (renderer, picture);
  return cs_renderer_draw (renderer, &frame, error) ? cs_renderer_read (renderer) : NULL;
}

/* Turns @camera to the corner from which the most of @finding is seen. The home viewpoint wins a tie. */
static void
find_viewpoint (CsCamera *camera, const CsFinding *finding, const CsModelBuild *build)
{
  g_autoptr (GArray) ends = cs_finding_trace_overlap (finding, build);
  const CsCamera home = *camera;
  guint most = 0;

  for (int i = 0; i < 8; i++) {
    CsCamera tried = home;
    guint n_seen;

    tried.yaw += 90.0f * (float) (i % 4);
    tried.pitch *= i < 4 ? 1 : -1;
    n_seen = cs_finding_count_seen (finding, build, ends, cs_camera_pose (&tried).axes[2]);
    if (n_seen > most + most / 4) {
      most = n_seen;
      *camera = tried;
    }
  }
}

/* The finding with all of its smaller part, as far as that is within three studs. A piece in the air is shown
 * whole, down to where it should be. */
static CsAabb
find_shown (const CsFinding *finding, const CsModelBuild *build)
{
  CsAabb focus = cs_finding_get_focus (finding, build),
         own = cs_model_build_get_bounds (build, finding->part);
  CsAabb theirs = finding->other != CS_NO_INDEX ? cs_model_build_get_bounds (build, finding->other) : own;
  float stud = build->scene->caps.units.grid;

  if (finding->other != CS_NO_INDEX)
    return cs_aabb_union (cs_aabb_grow (focus, stud / 2),
                          cs_aabb_intersection (cs_aabb_grow (focus, 3 * stud),
                                                cs_aabb_area (theirs) < cs_aabb_area (own) ? theirs : own));
  for (guint i = 0; i < finding->movers->len; i++)
    focus =
      cs_aabb_union (focus, cs_model_build_get_bounds (build, g_array_index (finding->movers, guint, i)));
  return cs_aabb_grow (cs_aabb_union (focus, cs_aabb_moved (focus, finding->seating)), stud / 2);
}

CsImage *
cs_finding_image_draw (CsRenderer *renderer, const CsDrawable *drawable, guint index, int width, int height,
                       float scale, GError **error)
{
  const CsFinding *finding = cs_verdict_get_finding (drawable->review->verdict, index);
  const CsModelBuild *build = drawable->review->verdict->build;
  CsFrame frame = {
    .width = width,
    .height = height,
    .scale = scale,
    .camera = cs_camera_new (build->scene->caps.units.up),
    .theme = cs_theme (FALSE),
    .opacity = CS_DEFAULT_OPACITY,
  };
  CsAabb shown = find_shown (finding, build);
  guint8 *is_far = g_new (guint8, build->scene->actors.len);
  g_autoptr (GBytes) hidden = g_bytes_new_take (is_far, build->scene->actors.len);
  g_autoptr (CsPicture) picture = NULL;

  /* A piece in the air needs its surroundings, to be seen as such. */
  for (guint i = 0; i < build->scene->actors.len; i++)
    is_far[i] =
      !cs_finding_moves (finding, i) &&
      (finding->cause != CS_CAUSE_IN_AIR || !cs_aabb_overlaps (shown, cs_model_build_get_bounds (build, i)));
  picture = cs_paint_scene (drawable, (CsViewOptions){ .theme = frame.theme,
                                                       .isolating = finding->other != CS_NO_INDEX,
                                                       .focusing = TRUE,
                                                       .isolated = { finding->part, finding->other },
                                                       .finding = index + 1,
                                                       .is_solid = TRUE,
                                                       .hidden = hidden });
  find_viewpoint (&frame.camera, finding, build);
  cs_camera_frame (&frame.camera, (float) width / (float) height, shown);
  cs_renderer_set_picture (renderer, picture);
  return cs_renderer_draw (renderer, &frame, error) ? cs_renderer_read (renderer) : NULL;
}
