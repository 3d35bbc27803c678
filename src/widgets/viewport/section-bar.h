/* The controls of the section plane.
 *
 * Signals: changed () */
#pragma once

#include "collision/math/aabb.h"

#include <gtk/gtk.h>

#define CS_TYPE_SECTION_BAR (cs_section_bar_get_type ())
G_DECLARE_FINAL_TYPE (CsSectionBar, cs_section_bar, CS, SECTION_BAR, GtkBox)

/* The plane keeps its share of the way through the bounds. */
void cs_section_bar_set_bounds (CsSectionBar *self, CsAabb bounds, const char *unit);

/* Turns the cut, now and whenever the axis changes, to open towards a viewer in this direction. */
void cs_section_bar_face (CsSectionBar *self, CsVec3 towards_viewer);

/* What is in front of it is cut away. */
CsPlane cs_section_bar_get_plane (CsSectionBar *self);
