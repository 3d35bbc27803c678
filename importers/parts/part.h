/* A part and its attachments as a scene of one actor. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/ldraw/loader.h"
#include "importers/library/part.h"

/* Loads each file of @part other than its geometry as an attachment of @actor, unless that has one of the
 * kind already. The files are added to the sources of @scene. */
void cs_ldraw_load_side_files (CsScene *scene, const CsPart *part, CsActor *actor);

/* cs_ldraw_part_load() with a loader of its own. The part is named after its files. */
CsScene *cs_ldraw_part_read (CsImport import, CsPart part, GError **error);

/* A new scene for @part. Problems with its files are kept in the scene, for the health check to report. It
 * fails only when cancelled. */
CsScene *cs_ldraw_part_load (CsLdrawLoader *loader, const CsPart *part, GError **error);
