/* Colliders for the parts that have none. */
#pragma once

#include "collision/scene/collider-desc.h"
#include "importers/ldraw/loader.h"

/* The collider of the part that @node wraps, renames or prints, if a library has it, and else a generated
 * one. @name is the part's. Returns NULL if it encloses nothing, or if cancelled. Any thread may call it. */
CsColliderDesc *cs_ldraw_fill (CsLdrawLoader *loader, CsLdrawNode *node, const char *name,
                               const CsProgress *progress);

typedef enum {
  CS_KIND_RIGID,
  CS_KIND_STICKER,
  CS_KIND_SEGMENT, /* Of a hose, a cable or a string, which is drawn as many that overlap */
} CsLdrawKind;

/* By its description, or by that of the part that it has moved to. */
CsLdrawKind cs_ldraw_kind (const CsLdrawNode *node);
