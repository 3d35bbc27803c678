#include "src/render/scene-image.h"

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
