/* The hull grows by the point that is furthest outside it, as in Quickhull (Barber, Dobkin and Huhdanpaa,
 * 1996). */
#include "collision/shapes/convex.h"

#include "collision/base/hash.h"

#define CYLINDER_SIDES 32

/* Points within this share of the size count as lying in a plane. */
#define FLATNESS 1e-5f

typedef struct {
  guint corners[3];
  CsPlane plane;
  guint furthest; /* The index of the point that is furthest outside the facet */
  float height;   /* How far outside the facet that point is */
} Facet;

typedef struct {
  const CsVec3 *points;
  guint n_points;
  float tolerance;
  GArray *facets;
} Hull;

/* In doubles, since floats would lose the normals of slivers. */
static CsPlane
plane_through (CsVec3 a, CsVec3 b, CsVec3 c)
{
  double u[] = { (double) b.x - a.x, (double) b.y - a.y, (double) b.z - a.z },
         v[] = { (double) c.x - a.x, (double) c.y - a.y, (double) c.z - a.z };
  double n[] = { u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0] };
  double length = MAX (sqrt (n[0] * n[0] + n[1] * n[1] + n[2] * n[2]), G_MINDOUBLE);
  CsVec3 normal = { (float) (n[0] / length), (float) (n[1] / length), (float) (n[2] / length) };

  return (CsPlane){ normal, -cs_vec3_dot (normal, a) };
}

static Facet
facet_new (const Hull *hull, guint a, guint b, guint c)
{
  Facet facet = { { a, b, c }, plane_through (hull->points[a], hull->points[b], hull->points[c]), a, 0 };

  for (guint i = 0; i < hull->n_points; i++) {
    float height = cs_plane_distance (facet.plane, hull->points[i]);

    if (height > facet.height) {
      facet.furthest = i;
      facet.height = height;
    }
  }
  return facet;
}

static gpointer
edge_key (guint from, guint to)
{
  return g_memdup2 (&(guint64){ (guint64) from << 32 | to }, sizeof (guint64));
}

/* Replaces the facets that see @apex with a fan from their rim. */
static void
add_point (Hull *hull, guint apex)
{
  g_autoptr (GHashTable) edges = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, NULL);
  g_autoptr (GArray) seeing = g_array_new (FALSE, FALSE, sizeof (Facet));

  for (guint i = hull->facets->len; i-- > 0;) {
    Facet facet = g_array_index (hull->facets, Facet, i);

    if (cs_plane_distance (facet.plane, hull->points[apex]) <= hull->tolerance / 4)
      continue;
    g_array_append_val (seeing, facet);
    g_array_remove_index_fast (hull->facets, i);
    for (int k = 0; k < 3; k++)
      g_hash_table_add (edges, edge_key (facet.corners[k], facet.corners[(k + 1) % 3]));
  }
  for (guint i = 0; i < 3 * seeing->len; i++) {
    const guint *corners = g_array_index (seeing, Facet, i / 3).corners;
    g_autofree gpointer reverse = edge_key (corners[(i + 1) % 3], corners[i % 3]);

    if (!g_hash_table_contains (edges, reverse))
      g_array_append_vals (hull->facets,
                           (Facet[]){ facet_new (hull, corners[i % 3], corners[(i + 1) % 3], apex) }, 1);
  }
}

/* The index of the point that is furthest from the line through @origin along @direction, or from @origin
 * itself if @direction is zero. */
static guint
furthest_from (const Hull *hull, CsVec3 origin, CsVec3 direction)
{
  guint best = 0;
  float most = 0;

  for (guint i = 0; i < hull->n_points; i++) {
    CsVec3 offset = cs_vec3_sub (hull->points[i], origin);
    float distance = cs_vec3_length (cs_vec3_mul_add (offset, direction, -cs_vec3_dot (offset, direction)));

    if (distance > most) {
      best = i;
      most = distance;
    }
  }
  return best;
}

/* The hull starts as the two sides of one triangle. Returns FALSE if it grows too large. */
static gboolean
grow (Hull *hull)
{
  const CsVec3 *p = hull->points, none = { 0, 0, 0 };
  guint a = furthest_from (hull, p[0], none), b = furthest_from (hull, p[a], none);
  guint c = furthest_from (hull, p[a], cs_vec3_normalize (cs_vec3_sub (p[b], p[a])));

  g_array_append_vals (hull->facets, (Facet[]){ facet_new (hull, a, b, c), facet_new (hull, c, b, a) }, 2);
  for (guint step = 0; step < 2 * CS_MAX_PLANES && hull->facets->len < 8 * CS_MAX_PLANES; step++) {
    Facet worst = { .height = 0 };

    for (guint i = 0; i < hull->facets->len; i++) {
      if (g_array_index (hull->facets, Facet, i).height > worst.height)
        worst = g_array_index (hull->facets, Facet, i);
    }
    if (worst.height <= hull->tolerance)
      return TRUE;
    add_point (hull, worst.furthest);
  }
  return FALSE;
}

static gboolean
lies_in_any (const Hull *hull, const Facet *facet, const GArray *planes)
{
  for (guint i = 0; i < planes->len; i++) {
    CsPlane plane = g_array_index (planes, CsPlane, i);
    int n_near = 0;

    for (int k = 0; k < 3; k++)
      n_near += fabsf (cs_plane_distance (plane, hull->points[facet->corners[k]])) <= 4 * hull->tolerance;
    if (n_near == 3)
      return TRUE;
  }
  return FALSE;
}

CsShape
cs_shape_hull (const CsVec3 *points, guint n_points)
{
  g_autoptr (GArray) facets = g_array_new (FALSE, FALSE, sizeof (Facet));
  g_autoptr (GArray) planes = g_array_new (FALSE, FALSE, sizeof (CsPlane));
  CsAabb bounds = CS_AABB_EMPTY;
  Hull hull = { points, n_points, 0, facets };
  gboolean is_sound = n_points > 3;

  for (guint i = 0; i < n_points; i++) {
    bounds = cs_aabb_add_point (bounds, points[i]);
    is_sound &= cs_vec3_is_finite (points[i]);
  }
  hull.tolerance =
    FLATNESS * cs_vec3_largest (cs_vec3_max (cs_vec3_abs (bounds.min), cs_vec3_abs (bounds.max)));
  is_sound = is_sound && grow (&hull);
  for (guint i = 0; is_sound && i < facets->len; i++) {
    const Facet *facet = &g_array_index (facets, Facet, i);

    if (cs_vec3_length (facet->plane.normal) > 0.5f && !lies_in_any (&hull, facet, planes))
      g_array_append_val (planes, facet->plane);
  }
  return cs_shape_convex ((const CsPlane *) planes->data,
                          planes->len > 3 && planes->len <= CS_MAX_PLANES ? planes->len : 0, bounds);
}

CsShape
cs_shape_hull_of_mesh (const CsMesh *mesh)
{
  g_autofree CsVec3 *points = g_new (CsVec3, 3 * (gsize) mesh->n_faces);

  for (guint i = 0; i < 3 * mesh->n_faces; i++)
    points[i] = mesh->faces[i / 3].points[i % 3];
  return cs_shape_hull (points, 3 * mesh->n_faces);
}

/* The corners lie on the true surface, and four of them in the directions of the X and Z axes. */
CsShape
cs_shape_cylinder (float radius, float height, gboolean is_cone)
{
  CsPlane planes[CYLINDER_SIDES + 2] = { { { 0, -1, 0 }, -height / 2 } };
  float apothem = radius * cosf ((float) G_PI / CYLINDER_SIDES);
  gboolean is_valid = radius > 0 && height > 0;

  for (int i = 0; i < CYLINDER_SIDES; i++) {
    float angle = (float) G_PI * (float) (2 * i + 1) / CYLINDER_SIDES;
    CsVec3 outwards = { cosf (angle), 0, sinf (angle) };
    CsVec3 normal = cs_vec3_normalize (cs_vec3_with (outwards, 1, is_cone ? apothem / height : 0));

    planes[1 + i] =
      (CsPlane){ normal,
                 -cs_vec3_dot (normal, cs_vec3_with (cs_vec3_scale (outwards, apothem), 1, -height / 2)) };
  }
  planes[CYLINDER_SIDES + 1] = (CsPlane){ { 0, 1, 0 }, -height / 2 };
  return cs_shape_convex (planes, is_valid ? CYLINDER_SIDES + 1 + !is_cone : 0,
                          cs_aabb_around (cs_vec3_splat (0), cs_vec3 (radius, height / 2, radius)));
}
