/* Whether a block is a submodel, a part or a primitive, when it does not say so itself. */
#pragma once

#include "importers/ldraw/node.h"
#include "importers/library/index.h"

/* The type that the folder or the extension of the name @name suggests. */
CsLdrawType cs_ldraw_type_of_name (const char *name);

/* MLCad's users name their submodels ".dat". Returns whether @node, which is called @name and has its
 * children, is such a one: it is not marked as a part, has no faces and no collider, and mostly places parts.
 */
gboolean cs_ldraw_looks_like_submodel (const CsLdrawNode *node, const char *name,
                                       const CsLibraryIndex *index);
