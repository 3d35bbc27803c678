/* Colliders for the parts that have none. */
#pragma once

#include "collision/scene/collider-desc.h"
#include "importers/ldraw/loader.h"

/* A new collider for @node, the part called @name. It is borrowed from the part that @node wraps, renames or
 * is a print of, if a library has that one's, and is otherwise generated. Returns NULL if the part encloses
 * nothing, or if cancelled. Any thread may call it. */
CsColliderDesc *cs_ldraw_fill (CsLdrawLoader *loader, CsLdrawNode *node, const char *name,
                               const CsProgress *progress);
