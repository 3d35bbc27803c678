/* The viewport's colours. */
#pragma once

#include "collision/health/health.h"

typedef struct {
  CsColor background;
  CsColor grid;
  CsColor ink; /* The edges of see-through parts */
  CsColor selection;
} CsTheme;

CsTheme cs_theme (gboolean dark);

/* The colour for @health, which is the same in both themes. ui/style.css repeats these colours for icons. */
CsColor cs_health_color (CsHealth health);

/* Red, green and blue for X, Y and Z. */
CsColor cs_axis_color (int axis);
