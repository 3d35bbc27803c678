/* Follows LDraw references through the libraries. A loader remembers the files that it has read, so make a
 * new one to see changes on disk. Several threads may share it. */
#pragma once

#include "collision/base/progress.h"
#include "importers/ldraw/node.h"
#include "importers/library/index.h"

typedef struct CsLdrawLoader CsLdrawLoader;

/* @progress, which may be NULL, is only used for cancellation. */
CsLdrawLoader *cs_ldraw_loader_new (CsLibraryIndex *index, CsDetail detail, const CsProgress *progress);
void cs_ldraw_loader_free (CsLdrawLoader *loader);

const CsLibraryIndex *cs_ldraw_loader_get_index (const CsLdrawLoader *loader);
CsDetail cs_ldraw_loader_get_detail (const CsLdrawLoader *loader);

/* The colours of LDConfig.ldr. */
const CsPaletteChain *cs_ldraw_loader_get_colors (const CsLdrawLoader *loader);

/* A reference to the node for the main block of @asset, with all its references followed. What is missing or
 * unreadable is among the nodes' problems; an error means that nesting went past its limit, or that the work
 * was cancelled. */
CsLdrawNode *cs_ldraw_loader_link (CsLdrawLoader *loader, const CsAsset *asset, GError **error);

/* Like cs_ldraw_loader_link(), for the main block of @file, which the user has opened as a model. @companion
 * may be NULL, or is a file that holds the parts for the names of @file that have a companion_block. */
CsLdrawNode *cs_ldraw_loader_link_model (CsLdrawLoader *loader, CsLdrawFile *file, CsLdrawFile *companion,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLdrawLoader, cs_ldraw_loader_free)
