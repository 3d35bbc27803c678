/* The blocks of an MPD that nothing places. Often the real model is one of them. */
#pragma once

#include "importers/ldraw/file.h"

/* Adds a note for each, with a repair that opens it. Blocks that only such a one places get none. */
void cs_ldraw_report_unplaced (const CsLdrawFile *file, CsDiagnostics *notes);

/* A new array that has for each block whether such a one places it, other than by way of the main block. */
gboolean *cs_ldraw_find_shared (const CsLdrawFile *file);
