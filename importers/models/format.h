/* The formats of LDraw, and Studio's collider. docs/formats.md describes them. */
#pragma once

#include "importers/format/format.h"

extern const CsFormat cs_col_format;
extern const CsFormat cs_conn_format;
extern const CsFormat cs_ldraw_part_format;
extern const CsFormat cs_ldraw_model_format;
