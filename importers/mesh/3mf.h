/* Checks a 3MF before Assimp reads it. Assimp passes over its unit and any object that is missing, and
 * follows components without limit. */
#pragma once

#include <glib.h>

/* The file's unit in millimetres, or 0 if it is not whole or not within the limits. */
float cs_3mf_check (const char *path, GError **error);
