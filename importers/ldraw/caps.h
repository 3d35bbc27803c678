/* The CsFormatCaps of LDraw's and Studio's files. Only colliders are edited, and those are saved as .col
 * files. */
#pragma once

#include "collision/scene/format-caps.h"

/* -Y is up, a unit is 0.4 mm, and studs are 20 apart. */
#define CS_LDRAW_UNITS ((CsUnits){ { 0, -1, 0 }, 0.0004f, 20, 5, "LDU" })

extern const CsFormatCaps cs_ldraw_part_caps;
extern const CsFormatCaps cs_ldraw_model_caps;
