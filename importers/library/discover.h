/* Where Studio and LDraw put their libraries. */
#pragma once

#include <glib.h>

/* The usual places that exist on this machine, by priority: custom parts, then Studio, then plain LDraw. */
GPtrArray *cs_discover_libraries (void);
