#include "importers/conversion/steps.h"

#ifdef CS_HAVE_MESHOPTIMIZER

#include <meshoptimizer.h>

/* A mesh is taken down to the first budget only as far as its studs and holes keep their radii. The later
 * ones are for shapes that are rough all over. */
static const struct {
  guint n_triangles;
  float error;
} budgets[] = { { 20000, 0.06f }, { 100000, 0.25f }, { 100000, 1 } };

float
cs_welded_mesh_reduce (CsWeldedMesh *mesh, const CsProgress *progress)
{
  float size = meshopt_simplifyScale (&mesh->points->x, mesh->n_points, sizeof (CsVec3)), moved = 0;

  for (guint i = 0; i < G_N_ELEMENTS (budgets) && mesh->n_triangles > budgets[i].n_triangles &&
                    !cs_progress_is_cancelled (progress);
       i++) {
    float error = 0;

    mesh->n_triangles =
      (guint) (meshopt_simplify (mesh->corners, mesh->corners, 3 * (gsize) mesh->n_triangles,
                                 &mesh->points->x, mesh->n_points, sizeof (CsVec3),
                                 3 * (gsize) budgets[i].n_triangles, budgets[i].error / size, 0, &error) /
               3);
    moved += error * size;
  }
  return moved;
}

#else

float
cs_welded_mesh_reduce (CsWeldedMesh *mesh, const CsProgress *progress)
{
  return 0;
}

#endif
