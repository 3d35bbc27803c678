/* An .ldr or .mpd as a scene. Its actors are its type 1 lines, depth first, with submodels opened. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/scene/scene.h"
#include "importers/ldraw/loader.h"

/* A new scene for the linked model @root, whose file is at @path. It fails for a loop of submodels, and for a
 * model that expands beyond the limits. With @fill, parts that have no boxes get them from
 * cs_ldraw_fill(). */
CsScene *cs_ldraw_model_new (CsLdrawLoader *loader, const CsLdrawNode *root, const char *path, gboolean fill,
                             CsWork work, GError **error);
