/* Part Designer's .part is an LDraw part with a header of its own. */
#pragma once

#include "importers/io/text.h"

/* The file @raw with the header of a part that is called @name. Its other lines keep their bytes. */
GBytes *cs_part_designer_to_dat (GBytes *raw, const char *name);
