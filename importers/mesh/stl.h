/* Checks an STL before Assimp reads it. Assimp takes a text that is cut short or has a broken line for whole.
 */
#pragma once

#include "importers/io/text.h"

/* The file @raw as Assimp expects it: a binary one with nothing after its triangles, or a text in the
 * plainest form. */
GBytes *cs_stl_prepare (GBytes *raw, GError **error);
