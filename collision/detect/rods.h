/* Tells which connectors a cylinder is, by feeling its cross-section and its ends. */
#pragma once

#include "collision/detect/cylinders.h"

/* Appends them to @found, an array of CsConnector. */
void cs_identify_cylinder (const CsShell *shell, const CsCylinder *cylinder, GArray *found);
