/* Lays studs, sockets and posts out as the grids of a .conn file. */
#pragma once

#include "collision/joints/connector.h"

/* Appends to @file as few grids as hold @nodes, an array of CsConnector. Where those stand on squares, the
 * nodes in between get the codes that Studio's own bricks and plates have. */
void cs_conn_append_grids (GByteArray *file, const GArray *nodes);
