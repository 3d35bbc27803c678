/* What Studio needs of a custom part: its geometry, its own subfiles, its collider and its connectors. */
#pragma once

#include "collision/base/progress.h"
#include "collision/scene/actor.h"
#include "importers/library/index.h"

typedef struct {
  char *path;
  GBytes *contents;
  gboolean is_generated;
} CsInstallFile;

/* An array of CsInstallFile for putting @part, whose mesh has its faces, into the CustomParts folder @root. A
 * collider or connectors that it lacks are generated. Nothing is written. The files of a whole LDraw library
 * that it uses are left out, unless it is from that library itself and they are parts or subparts. */
GArray *cs_install_list_files (CsLibraryIndex *index, const CsActor *part, const char *root,
                               const CsProgress *progress, GError **error);
