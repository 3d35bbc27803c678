#include "src/render/theme.h"

CsTheme
cs_theme (gboolean dark)
{
  return dark ? (CsTheme){ 0x1e2024ff, 0xffffff24, 0xdfe4ecff, 0x78b4ffff }
              : (CsTheme){ 0xf6f7f9ff, 0x1c243028, 0x2b313aff, 0x1558d6ff };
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
