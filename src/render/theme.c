#include "src/render/theme.h"

CsTheme
cs_theme (gboolean dark)
{
  return dark ? (CsTheme){ 0x1e2024ff, 0xffffff24, 0xdfe4ecff, 0x78b4ffff, 0xc9b48eff }
              : (CsTheme){ 0xf6f7f9ff, 0x1c243028, 0x2b313aff, 0x1558d6ff, 0xffe3b4ff };
}

CsColor
cs_health_color (CsHealth health)
{
  static const CsColor colors[CS_N_HEALTHS] = {
    [CS_HEALTH_NONE] = 0x9a9996ff,     [CS_HEALTH_SOLID] = 0x2fc465ff,   [CS_HEALTH_TRIGGER] = 0x1cc8e6ff,
    [CS_HEALTH_INACTIVE] = 0x9a9996ff, [CS_HEALTH_WARNING] = 0xffaa14ff, [CS_HEALTH_ERROR] = 0xf0282dff,
  };

  return colors[health];
}

CsColor
cs_axis_color (int axis)
{
  static const CsColor colors[] = { 0xe0484fff, 0x58a83cff, 0x3f86e8ff };

  return colors[axis];
}

CsColor
cs_color_mix (CsColor from, CsColor to, float share)
{
  CsColor mixed = from & 0xff;

  for (int shift = 8; shift < 32; shift += 8)
    mixed |=
      (CsColor) lrintf ((1 - share) * (float) (from >> shift & 0xff) + share * (float) (to >> shift & 0xff))
      << shift;
  return mixed;
}

CsColor
cs_box_shade (CsColor color, guint index)
{
  static const float lightness[] = { 0, -0.4f, 0.4f, -0.2f, 0.2f, -0.55f, 0.55f };
  float share = lightness[index % G_N_ELEMENTS (lightness)];

  return cs_color_mix (color, share > 0 ? 0xffffffffu : 0x000000ffu, fabsf (share));
}
