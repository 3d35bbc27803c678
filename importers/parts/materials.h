/* What a part is made of and used as, by the table in data/materials.tsv. */
#pragma once

#include "importers/ldraw/node.h"

typedef struct {
  CsPartMaterial material;
  CsPartRole role;
} CsPartClass;

/* @key is the part's folded name, without a folder. @category may be NULL. Any thread may call it. */
CsPartClass cs_classify_part (const char *key, const char *category, const char *description);

/* The part that @node stands for: itself, or the one that it says it has moved to. */
const CsLdrawNode *cs_ldraw_follow_moves (const CsLdrawNode *node);
