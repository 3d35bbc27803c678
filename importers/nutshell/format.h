/* The formats of NutshellEngine. They are built only with the Meson feature "nutshell". */
#pragma once

#include "importers/format/format.h"

extern const CsFormat cs_ntsn_format;
extern const CsFormat cs_ntmd_format;
extern const CsFormat cs_ntmh_format;
