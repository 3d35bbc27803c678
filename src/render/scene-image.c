#include "src/render/scene-image.h"

CsImage *
cs_scene_image_draw (CsRenderer *renderer, const CsAnalysis *analysis, CsViewOptions view_options, int width,
                     int height, float scale, GError **error)
{
  g_autoptr (CsPicture) picture = cs_paint_scene (analysis, view_options);
  CsFrame frame = {
    .width = width,
    .height = height,
    .scale = scale,
    .camera = cs_camera_new (analysis->scene->units.up),
    .theme = view_options.theme,
    .opacity = CS_DEFAULT_OPACITY,
  };

  cs_camera_frame_all (&frame.camera, (float) width / (float) height,
                       &g_array_index (analysis->extents, CsAabb, 0), analysis->extents->len);
  cs_renderer_set_picture (renderer, picture);
  return cs_renderer_draw (renderer, &frame, error) ? cs_renderer_read (renderer) : NULL;
}
