/* Zip files made on the spot. */
#pragma once

#include "tests/support.h"

/* Writes a zip of names and contents, up to a NULL, and returns its path. @options are libarchive's. */
const char *put_zip (const char *name, const char *options, ...) G_GNUC_NULL_TERMINATED;
