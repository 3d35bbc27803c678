/* Three labelled axes in a corner, which turn with the camera. */
#pragma once

#include "src/render/camera.h"

#include <gtk/gtk.h>

#define CS_TYPE_COMPASS (cs_compass_get_type ())
G_DECLARE_FINAL_TYPE (CsCompass, cs_compass, CS, COMPASS, GtkWidget)

void cs_compass_set_camera (CsCompass *self, const CsCamera *camera);
