#include "src/render/scene-image.h"

CsImage *
cs_still_draw (CsRenderer *renderer, const CsStage *stage, CsLook look, int width, int height, float scale,
               GError **error)
{
  g_autoptr (CsPicture) picture = cs_stage_paint (stage, look);
  CsFrame frame = {
    .width = width,
    .height = height,
    .scale = scale,
    .camera = cs_camera_new (stage->scene->units.up),
    .theme = look.theme,
    .opacity = CS_DEFAULT_OPACITY,
  };

  cs_camera_frame_all (&frame.camera, (float) width / (float) height,
                       &g_array_index (stage->extents, CsAabb, 0), stage->extents->len);
  cs_renderer_set_picture (renderer, picture);
  return cs_renderer_draw (renderer, &frame, error) ? cs_renderer_read (renderer) : NULL;
}
