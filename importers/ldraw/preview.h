/* The .ldr preview: collider boxes as LDraw geometry, for any LDraw program to show. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/format/output.h"

/* The .ldr for @scene, with one box.dat line for each usable box. Fails if no actor has a collider. */
GBytes *cs_ldraw_preview_write (const CsScene *scene, CsOutput *output, GError **error);

/* The usual file name for the preview of the part or model @name: "3005COL.ldr". */
char *cs_ldraw_preview_name (const char *name, CsExportFlags flags);
