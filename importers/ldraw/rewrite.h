/* Saving a model whose parts have been moved or removed. */
#pragma once

#include "collision/scene/scene.h"

/* The file that @model was read from, with its edits. Only the numbers that have changed are written anew,
 * and only the lines of what was removed are gone, with the meta lines that were about them. */
GBytes *cs_ldraw_rewrite (const CsScene *model);
