/* The options of the readers of LDraw models. */
#pragma once

/* Its value names the block of an MPD to open, in place of the first. */
#define CS_LDRAW_SUBMODEL "submodel"
