/* Two parts side by side under one camera, each with its score; or one picture of their difference. */
#pragma once

#include "src/paint/difference.h"

#include <gtk/gtk.h>

#define CS_TYPE_COMPARISON (cs_comparison_get_type ())
G_DECLARE_FINAL_TYPE (CsComparison, cs_comparison, CS, COMPARISON, GtkBox)

/* Shows @side on the left for an @index of 0, and on the right for 1. It keeps references to what is in
 * @side, which may be NULL. The camera is kept unless the part is another. */
void cs_comparison_set_side (CsComparison *self, guint index, const char *title, const CsDrawable *side);

/* Shows @difference in place of the two sides; or, for NULL, the sides again. */
void cs_comparison_set_difference (CsComparison *self, CsDifference *difference);
void cs_comparison_set_mode (CsComparison *self, CsViewMode mode);

/* Makes it a comparison of the parts' connectors, and not of their colliders. */
void cs_comparison_show_connectors (CsComparison *self);
