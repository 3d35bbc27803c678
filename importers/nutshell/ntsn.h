/* NutshellEngine's scenes. docs/scenes.md describes them. */
#pragma once

#include "importers/formats.h"

#define CS_CAPS_NTSN                                                                                       \
  ((CsFormatCaps){ .suffix = ".ntsn",                                                                      \
                   .stores =                                                                               \
                     CS_STORES_BOX | CS_STORES_ROUND | CS_STORES_BODY | CS_STORES_POSE | CS_STORES_ACTORS, \
                   .needs_body = TRUE,                                                                     \
                   .scale_resizes_shapes = TRUE })

CsScene *cs_ntsn_read (CsImport import, const char *path, GError **error);

/* Of a level that was read from an .ntsn, only what has been edited changes. */
GBytes *cs_ntsn_write (const CsScene *scene, CsOutput *output, GError **error);
