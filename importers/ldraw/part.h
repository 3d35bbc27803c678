/* A part and its .col as a scene of one actor. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/catalog/catalog.h"
#include "importers/ldraw/loader.h"

/* What is wrong with the files is in the scene, for health to report. It fails only when cancelled. */
CsScene *cs_ldraw_part_load (CsLdrawLoader *loader, const CsPart *part, GError **error);
