/* NutshellEngine's scenes. docs/scenes.md describes them. */
#pragma once

#include "importers/format/format.h"

/* The engine of March 2026 holds no more. */
#define CS_NTSN_MAX_ENTITIES 4096u
#include "importers/nutshell/options.h"

extern const CsFormatCaps cs_ntsn_caps;

static inline gboolean
cs_ntsn_is_older (const CsScene *level)
{
  return cs_format_options_has (level->options, CS_NUTSHELL_OLDER);
}

CsScene *cs_ntsn_read (CsImport import, const char *path, GError **error);

/* If @scene was read from an .ntsn, the result differs from that file only where the scene was edited. */
GBytes *cs_ntsn_write (const CsScene *scene, CsOutput *output, GError **error);
