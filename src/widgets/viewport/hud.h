/* The summary at the viewport's lower left: the scene's health, and the selected collider's state. */
#pragma once

#include "src/document/probe.h"
#include "src/paint/paint.h"

#include <gtk/gtk.h>

#define CS_TYPE_HUD (cs_hud_get_type ())
G_DECLARE_FINAL_TYPE (CsHud, cs_hud, CS, HUD, GtkBox)

void cs_hud_update (CsHud *self, CsDocument *document, CsProbe *probe, const CsFitMap *fit,
                    const CsViewOptions *view_options);
