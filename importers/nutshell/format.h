/* The formats of NutshellEngine. They are built only with the Meson feature "nutshell". */
#pragma once

#include "importers/format/format.h"

/* An option: read an .ntsn as the engine did before February 2024. */
#define CS_NUTSHELL_OLDER "older"

extern const CsFormat cs_ntsn_format;
extern const CsFormat cs_ntmd_format;
extern const CsFormat cs_ntmh_format;
