/* An .ldr or .mpd as a scene. Its actors are its type 1 lines, depth first, with submodels opened. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/scene/scene.h"
#include "importers/ldraw/loader.h"

/* Loads the file that the user has opened, with the block that the options of @import ask for as the main
 * one. It fails only if there is no such block. @reading has what is particular to the format. */
CsLdrawFile *cs_ldraw_model_load (const CsAsset *asset, CsImport import, CsLdrawReading reading,
                                  GError **error);

/* A new scene for the linked model @root, whose file is at @path. It fails for a loop of submodels, and for a
 * model that expands beyond the limits. If @import says so, parts that have no boxes get them from
 * cs_ldraw_fill(). */
CsScene *cs_ldraw_model_new (CsLdrawLoader *loader, CsLdrawNode *root, const char *path, CsImport import,
                             GError **error);
