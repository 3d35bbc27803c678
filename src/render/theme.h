/* The viewport's colours. */
#pragma once

#include "collision/health/health.h"

typedef struct {
  CsColor background;
  CsColor grid;
  CsColor ink; /* The edges of see-through parts */
  CsColor selection;
  CsColor cap; /* The plastic that a section cuts */
} CsTheme;

CsTheme cs_theme (gboolean dark);

/* The colour for @health, which is the same in both themes. ui/style.css repeats these colours for icons. */
CsColor cs_health_color (CsHealth health);

/* A shade of @color for the box at @index, so that it differs from the next few. */
CsColor cs_box_shade (CsColor color, guint index);

/* The colour that is @share of the way from @from to @to. It has the alpha of @from. */
CsColor cs_color_mix (CsColor from, CsColor to, float share);

/* Red, green and blue for X, Y and Z. */
CsColor cs_axis_color (int axis);
