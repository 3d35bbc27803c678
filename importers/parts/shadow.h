/* The connectors that the LDCad shadow library gives a part, itself and through its subfiles. */
#pragma once

#include "importers/ldraw/node.h"
#include "importers/library/index.h"

/* An array of CsConnector for @node, which is the file called @name. It is empty if @index has no shadow
 * library. What cannot be read is added to @problems. */
GArray *cs_shadow_list_connectors (const CsLibraryIndex *index, const CsLdrawNode *node, const char *name,
                                   CsDiagnostics *problems);
