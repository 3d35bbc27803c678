/* Meshes for parts that are only a few pixels large. */
#pragma once

#include "collision/shapes/mesh.h"

/* @mesh with all points within one cube of side @cell moved into one (Rossignac and Borrel, "Multi-resolution
 * 3D Approximations for Rendering Complex Scenes", 1993), and without what that collapses. */
CsMesh *cs_mesh_coarsen (const CsMesh *mesh, float cell);
