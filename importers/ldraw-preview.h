/* The .ldr preview: collider boxes as LDraw geometry, for any LDraw program to show. */
#pragma once

#include "collision/scene.h"

typedef enum {
  CS_EXPORT_PLAIN = 0,
  CS_EXPORT_OVERLAY = 1 << 0, /* With the parts themselves, transparent */
} CsExportFlags;

/* One box.dat for each usable box. @path gives the name in the header. Fails if no actor has a collider. */
GBytes *cs_ldraw_preview_write (const CsScene *scene, const char *path, CsExportFlags flags, GError **error);

/* The usual file name for the preview of the part or model @name: "3005COL.ldr". */
char *cs_ldraw_preview_name (const char *name, CsExportFlags flags);
