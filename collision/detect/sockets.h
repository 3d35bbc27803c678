/* Finds the places where a stud would fit between walls, tubes and posts, and be gripped by them. */
#pragma once

#include "collision/detect/gauge.h"
#include "collision/joints/connector.h"

/* A new array of CsConnector. The studs and the tubes among @known tell where the part's lattice is. */
GArray *cs_find_sockets (const CsMesh *mesh, const CsShell *shell, CsConnectors known);
