/* Tells what sort of library a folder is, by looking into a few of its files. */
#pragma once

#include "importers/library/library.h"

/* Many programs name their data .dat, so the name alone does not make a folder a parts library. */
gboolean cs_library_has_ldraw_content (const CsLibrary *library);

/* Whether its .dat files are LDCad's shadow files, which have snap lines and draw nothing. */
gboolean cs_library_is_shadow (const CsLibrary *library);
