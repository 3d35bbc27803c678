/* Finds the cylinders that have no regular facets of the exact radius: those of a mesh that is made with play
 * for printing, is finely divided, or was scanned. They must run along X, Y or Z. */
#pragma once

#include "collision/detect/cylinders.h"

/* Adds them to @cylinders, an array of CsCylinder, in place of any pieces of them that it has. */
void cs_fit_cylinders (const CsMesh *mesh, const CsShell *shell, GArray *cylinders);
