#include "src/render/shape-surfaces.h"

#include "collision/shapes/shape-edit.h"
#include "collision/shapes/tessellate.h"
#include "src/render/coarsen.h"

/* Capsules are told apart by their length over their width, in this many steps to each doubling. */
#define CAPSULE_STEPS 64

/* A form with more faces also has a coarse surface, for when it is a few pixels large. */
#define SIMPLE_FACES 48
#define COARSE_CELL 1.01f

struct CsForms {
  CsSurface *box;
  CsSurface *marker;
  GHashTable *rounds; /* By that step, which is 0 for a sphere */
  GHashTable *hulls;  /* By the bytes of their planes and their limit */
};

CsForms *
cs_forms_new (void)
{
  CsForms *forms = g_new0 (CsForms, 1);

  forms->rounds = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_surface_unref);
  forms->hulls = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                        (GDestroyNotify) cs_surface_unref);
  return forms;
}

void
cs_forms_free (CsForms *forms)
{
  g_clear_pointer (&forms->box, cs_surface_unref);
  g_clear_pointer (&forms->marker, cs_surface_unref);
  g_hash_table_unref (forms->rounds);
  g_hash_table_unref (forms->hulls);
  g_free (forms);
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
get_hull (CsForms *forms, const CsShape *shape)
{
  GByteArray *bytes = g_byte_array_new ();
  g_autoptr (GBytes) key = NULL;

  g_byte_array_append (bytes, (const guint8 *) shape->convex.planes,
                       shape->convex.n_planes * sizeof (CsPlane));
  key = g_byte_array_free_to_bytes (
    g_byte_array_append (bytes, (const guint8 *) &shape->convex.limit, sizeof (CsAabb)));
  if (!g_hash_table_contains (forms->hulls, key))
    g_hash_table_insert (forms->hulls, g_bytes_ref (key), unit_surface_new (shape));
  return g_hash_table_lookup (forms->hulls, key);
}

CsSurface *
cs_forms_get (CsForms *forms, const CsShape *shape)
{
  if (shape->type == CS_SHAPE_SPHERE || shape->type == CS_SHAPE_CAPSULE) {
    CsVec3 half = cs_shape_envelope (shape, CS_LEAST_SIZE).half_extents;
    float step = roundf (CAPSULE_STEPS * log2f (fminf (fmaxf (half.y / half.x, 1), 1e4f)));
    float reach = exp2f (step / CAPSULE_STEPS) - 1;
    CsShape form = step > 0 ? cs_shape_capsule (cs_vec3 (0, -reach, 0), cs_vec3 (0, reach, 0), 1)
                            : cs_shape_sphere (cs_vec3_splat (0), 1);

    if (!g_hash_table_contains (forms->rounds, GUINT_TO_POINTER ((guint) step)))
      g_hash_table_insert (forms->rounds, GUINT_TO_POINTER ((guint) step), unit_surface_new (&form));
    return g_hash_table_lookup (forms->rounds, GUINT_TO_POINTER ((guint) step));
  }
  if (shape->type == CS_SHAPE_CONVEX && cs_shape_faults (shape) == CS_FAULT_NONE)
    return get_hull (forms, shape);
  if (forms->box == NULL) {
    CsShape cube = cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (1));

    forms->box = unit_surface_new (&cube);
  }
  return forms->box;
}

CsSurface *
cs_forms_get_marker (CsForms *forms)
{
  float third = 1 / sqrtf (3);
  CsPlane planes[8];
  CsShape diamond = { .type = CS_SHAPE_CONVEX,
                      .convex = { .planes = planes,
                                  .n_planes = 8,
                                  .limit = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1.01f)) } };

  if (forms->marker != NULL)
    return forms->marker;
  for (guint i = 0; i < 8; i++)
    planes[i] =
      (CsPlane){ cs_vec3 (i & 1 ? third : -third, i & 2 ? third : -third, i & 4 ? third : -third), -third };
  forms->marker = unit_surface_new (&diamond);
  return forms->marker;
}
