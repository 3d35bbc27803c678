/* The connectors that Part Designer writes into a part's own file, as "0 PE_CONN" lines. */
#pragma once

#include "importers/io/text.h"

/* A .conn file with a record for each such line of @part, which is the text of the file at @path. It is empty
 * if there are none. The error names the first line that cannot be read. */
GBytes *cs_conn_from_part_designer (CsText part, const char *path, GError **error);
