/* A small patch of a part's colour. */
#pragma once

#include "collision/shapes/mesh.h"

#include <gtk/gtk.h>

#define CS_TYPE_SWATCH (cs_swatch_get_type ())
G_DECLARE_FINAL_TYPE (CsSwatch, cs_swatch, CS, SWATCH, GtkWidget)

void cs_swatch_set_color (CsSwatch *self, CsColor color);
