#include "src/paint/shape-surfaces.h"

#include "collision/shapes/shape-edit.h"
#include "collision/shapes/tessellate.h"
#include "src/render/coarsen.h"

/* Capsules are told apart by their length over their width, in this many steps to each doubling. */
#define CAPSULE_STEPS 64

/* A shape with more faces than this also has a coarse surface, for when it is a few pixels large. */
#define SIMPLE_FACES 48
#define COARSE_CELL 1.01f

struct CsShapeSurfaces {
  CsSurface *box;
  CsSurface *marker;
  GHashTable *rounds; /* By a capsule's proportions in CAPSULE_STEPS, which is 0 for a sphere */
  GHashTable *hulls;  /* By the bytes of their planes and their limit */
};

CsShapeSurfaces *
cs_shape_surfaces_new (void)
{
  CsShapeSurfaces *shape_surfaces = g_new0 (CsShapeSurfaces, 1);

  shape_surfaces->rounds = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_surface_unref);
  shape_surfaces->hulls = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                                 (GDestroyNotify) cs_surface_unref);
  return shape_surfaces;
}

void
cs_shape_surfaces_free (CsShapeSurfaces *shape_surfaces)
{
  g_clear_pointer (&shape_surfaces->box, cs_surface_unref);
  g_clear_pointer (&shape_surfaces->marker, cs_surface_unref);
  g_hash_table_unref (shape_surfaces->rounds);
  g_hash_table_unref (shape_surfaces->hulls);
  g_free (shape_surfaces);
}

static void
move_points (CsVec3 *points, guint count, const CsTransform *transform)
{
  for (guint i = 0; i < count; i++)
    points[i] = cs_transform_point (transform, points[i]);
}

static CsSurface *
unit_surface_new (const CsShape *shape)
{
  g_autoptr (CsMesh) mesh = cs_shape_tessellate (shape);
  CsBox envelope = cs_shape_envelope (shape, CS_LEAST_SIZE);
  CsTransform frame = cs_box_frame (&envelope), to_cube = CS_TRANSFORM_IDENTITY;
  CsSurface *surface;

  cs_transform_invert (&frame, &to_cube);

  for (guint i = 0; i < mesh->n_faces; i++)
    move_points (mesh->faces[i].points, 3, &to_cube);
  for (guint i = 0; i < mesh->n_edges; i++)
    move_points (mesh->edges[i].points, 2, &to_cube);
  for (guint i = 0; i < mesh->n_contours; i++) {
    move_points (mesh->contours[i].points, 2, &to_cube);
    move_points (mesh->contours[i].controls, 2, &to_cube);
  }
  mesh->bounds = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1));
  surface = cs_surface_new (mesh);
  if (mesh->n_faces > SIMPLE_FACES) {
    g_autoptr (CsMesh) coarse = cs_mesh_coarsen (mesh, COARSE_CELL);

    surface->coarser = cs_surface_new (coarse);
    surface->coarser->error = COARSE_CELL / 2;
  }
  return surface;
}

static CsSurface *
get_hull (CsShapeSurfaces *shape_surfaces, const CsShape *shape)
{
  GByteArray *bytes = g_byte_array_new ();
  g_autoptr (GBytes) key = NULL;

  g_byte_array_append (bytes, (const guint8 *) shape->convex.planes,
                       shape->convex.n_planes * sizeof (CsPlane));
  key = g_byte_array_free_to_bytes (
    g_byte_array_append (bytes, (const guint8 *) &shape->convex.limit, sizeof (CsAabb)));
  if (!g_hash_table_contains (shape_surfaces->hulls, key))
    g_hash_table_insert (shape_surfaces->hulls, g_bytes_ref (key), unit_surface_new (shape));
  return g_hash_table_lookup (shape_surfaces->hulls, key);
}

CsSurface *
cs_shape_surfaces_get (CsShapeSurfaces *shape_surfaces, const CsShape *shape)
{
  if (shape->type == CS_SHAPE_SPHERE || shape->type == CS_SHAPE_CAPSULE) {
    CsVec3 half = cs_shape_envelope (shape, CS_LEAST_SIZE).half_extents;
    float step = roundf (CAPSULE_STEPS * log2f (fminf (fmaxf (half.y / half.x, 1), 1e4f)));
    float reach = exp2f (step / CAPSULE_STEPS) - 1;
    CsShape form = step > 0 ? cs_shape_capsule (cs_vec3 (0, -reach, 0), cs_vec3 (0, reach, 0), 1)
                            : cs_shape_sphere (cs_vec3_splat (0), 1);

    if (!g_hash_table_contains (shape_surfaces->rounds, GUINT_TO_POINTER ((guint) step)))
      g_hash_table_insert (shape_surfaces->rounds, GUINT_TO_POINTER ((guint) step), unit_surface_new (&form));
    return g_hash_table_lookup (shape_surfaces->rounds, GUINT_TO_POINTER ((guint) step));
  }
  if (shape->type == CS_SHAPE_CONVEX && cs_shape_faults (shape) == CS_FAULT_NONE)
    return get_hull (shape_surfaces, shape);
  if (shape_surfaces->box == NULL) {
    CsShape cube = cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (1));

    shape_surfaces->box = unit_surface_new (&cube);
  }
  return shape_surfaces->box;
}

CsSurface *
cs_shape_surfaces_get_marker (CsShapeSurfaces *shape_surfaces)
{
  float third = 1 / sqrtf (3);
  CsPlane planes[8];
  CsShape diamond = { .type = CS_SHAPE_CONVEX,
                      .convex = { .planes = planes,
                                  .n_planes = 8,
                                  .limit = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1.01f)) } };

  if (shape_surfaces->marker != NULL)
    return shape_surfaces->marker;
  for (guint i = 0; i < 8; i++)
    planes[i] =
      (CsPlane){ cs_vec3 (i & 1 ? third : -third, i & 2 ? third : -third, i & 4 ? third : -third), -third };
  shape_surfaces->marker = unit_surface_new (&diamond);
  return shape_surfaces->marker;
}
