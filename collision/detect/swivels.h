/* Finds the joints that swivel: balls, their sockets, and the fingers of hinges. Each function appends to
 * @found, an array of CsConnector. */
#pragma once

#include "collision/detect/cylinders.h"

void cs_find_balls (const CsMesh *mesh, const CsShell *shell, GArray *found);

/* @cylinders is an array of CsCylinder. */
void cs_find_finger_hinges (const CsShell *shell, const GArray *cylinders, GArray *found);

void cs_find_hinge_bricks (const CsShell *shell, const GArray *cylinders, GArray *found);
