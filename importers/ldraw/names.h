/* Other names by which a part may be known. Each function takes a name folded by cs_text_fold_name(). */
#pragma once

#include <glib.h>

/* The end of @key, without the library's folder that a packed model puts before it: "parts/3001.dat" gives
 * "3001.dat". */
const char *cs_ldraw_strip_folder (const char *key);

/* The library's name for the part that has the shape of @key. Apart from the folder, that differs for Part
 * Designer's "3069btex.dat", which is "3069b.dat" made ready for a decoration. */
char *cs_ldraw_plain_name (const char *key);

/* How many bytes at the start of @key, which has no folder, are the part's number: 4 for "3069bp01.dat", 5
 * for "u9004.dat", and 0 if it has no digits there. */
gsize cs_ldraw_measure_number (const char *key);
