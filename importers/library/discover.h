/* Where Studio and LDraw put their libraries. */
#pragma once

#include <glib.h>

/* The usual places that exist on this machine, by priority: custom parts, then Studio, then plain LDraw. */
GPtrArray *cs_discover_libraries (void);

/* The install folders of Studio among those. */
GPtrArray *cs_discover_studios (void);

/* The CustomParts folder that Studio reads, or NULL if there is no sign of a Studio. A new Studio has no such
 * folder, so it may still have to be made. */
char *cs_discover_custom_parts (void);
