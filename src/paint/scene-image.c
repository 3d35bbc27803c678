#include "src/paint/scene-image.h"

#include "collision/verify/outline.h"

CsImage *
cs_scene_image_draw (CsRenderer *renderer, const CsDrawable *drawable, CsViewOptions view_options, int width,
                     int height, float scale, GError **error)
{
  g_autoptr (CsPicture) picture = cs_paint_scene (drawable, view_options);
  g_autoptr (GArray) extents = cs_analysis_list_extents (drawable->analysis);
  CsFrame frame = {
    .width = width,
    .height = height,
    .scale = scale,
    .camera = cs_camera_new (drawable->analysis->scene->caps.units.up),
    .theme = view_options.theme,
    .opacity = CS_DEFAULT_OPACITY,
  };

  cs_camera_frame_all (&frame.camera, (float) width / (float) height, &g_array_index (extents, CsAabb, 0),
                       extents->len);
  cs_renderer_set_picture (renderer, picture);
  return cs_renderer_draw (renderer, &frame, error) ? cs_renderer_read (renderer) : NULL;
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
    .has_focus = TRUE,
    .focus = cs_finding_get_focus (finding, build),
  };
  CsAabb shown = cs_aabb_grow (frame.focus, build->scene->caps.units.grid);
  CsAabb near = cs_aabb_grow (shown, cs_vec3_largest (cs_aabb_half (shown)));
  guint8 *is_far = g_new (guint8, build->scene->actors.len);
  g_autoptr (GBytes) hidden = g_bytes_new_take (is_far, build->scene->actors.len);
  g_autoptr (CsPicture) picture = NULL;

  for (guint i = 0; i < build->scene->actors.len; i++)
    is_far[i] = !cs_aabb_overlaps (near, cs_model_build_get_bounds (build, i)) && i != finding->part;
  picture = cs_paint_scene (drawable, (CsViewOptions){ .theme = frame.theme,
                                                       .focusing = TRUE,
                                                       .isolated = { finding->part, finding->other },
                                                       .finding = index + 1,
                                                       .hidden = hidden });
  cs_camera_frame (&frame.camera, (float) width / (float) height, shown);
  cs_renderer_set_picture (renderer, picture);
  return cs_renderer_draw (renderer, &frame, error) ? cs_renderer_read (renderer) : NULL;
}
