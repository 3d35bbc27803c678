/* The studs that a part draws with LDraw's primitives. They are known without expanding its triangles. */
#pragma once

#include "importers/ldraw/node.h"

/* Whether the file called @key, a name folded by cs_text_fold_name(), is one stud at its origin. */
gboolean cs_ldraw_is_stud (const char *key);

/* An array of CsConnector, or NULL if there are none. A stud that is scaled is some other shape. */
GArray *cs_ldraw_list_studs (const CsLdrawNode *node);
