/* A patch is a smooth stretch of triangles that run along one axis. Seen along it, a cylinder's is a circle.
 */
#include "collision/detect/patches.h"

#include "collision/detect/dimensions.h"
#include "collision/surface/welded.h"

#define MAX_TRIANGLES 250000u
#define MAX_PATCHES 10000u
#define MAX_REACH 1e5f

/* The sine of how far a triangle may lean from the axis, and the cosine of the sharpest bend within a patch.
 */
#define MAX_LEAN 0.26f
#define SMOOTH 0.77f

/* A circle of 16 sides has 32, and is found by its facets if it has the right radius. */
#define MIN_TRIANGLES 40

/* The radius may be off by 0.13 mm, and the corners by this much in the mean. */
#define RADIUS_PLAY 0.33f
#define ROUGHNESS 0.08

/* A circle that is off by up to this is no connector, but its facets vote for axes all round its own. */
#define NEAR_MISS 0.6f

/* Cylinders are one if their axes are this near, and the cosine between them is above the second. */
#define SAME_AXIS 0.6f
#define SAME_WAY 0.97f

/* Results are rounded to one in this many of an LDU. */
#define STEPS 200

typedef struct {
  const CsWeldedMesh *mesh;
  const guint *partners;
  const CsVec3 *normals;
  gboolean *is_taken;
  int axis;
} Search;

static gboolean
take (const Search *search, guint triangle)
{
  if (search->is_taken[triangle] ||
      !(fabsf (cs_vec3_get (search->normals[triangle], search->axis)) < MAX_LEAN))
    return FALSE;
  return search->is_taken[triangle] = TRUE;
}

static void
grow (const Search *search, GArray *patch)
{
  for (guint side = 0; side < 3 * patch->len; side++) {
    guint triangle = g_array_index (patch, guint, side / 3),
          partner = search->partners[3 * triangle + side % 3];

    if (partner != CS_NO_INDEX &&
        fabsf (cs_vec3_dot (search->normals[triangle], search->normals[partner / 3])) > SMOOTH &&
        take (search, partner / 3))
      g_array_append_vals (patch, &(guint){ partner / 3 }, 1);
  }
}

static CsVec3
get_corner (const Search *search, const GArray *patch, guint index)
{
  return cs_welded_mesh_get_point (search->mesh, 3 * g_array_index (patch, guint, index / 3) + index % 3);
}

/* The centre of the circle that fits the corners by least squares. It is not finite for a flat patch. */
static CsVec3
fit_centre (const Search *search, const GArray *patch)
{
  int first = (search->axis + 1) % 3, second = (search->axis + 2) % 3;
  double count = 3.0 * patch->len, mean_u = 0, mean_v = 0, uu = 0, uv = 0, vv = 0, ur = 0, vr = 0, twice;

  for (guint i = 0; i < 3 * patch->len; i++) {
    mean_u += cs_vec3_get (get_corner (search, patch, i), first) / count;
    mean_v += cs_vec3_get (get_corner (search, patch, i), second) / count;
  }
  for (guint i = 0; i < 3 * patch->len; i++) {
    double u = cs_vec3_get (get_corner (search, patch, i), first) - mean_u,
           v = cs_vec3_get (get_corner (search, patch, i), second) - mean_v;

    uu += u * u;
    uv += u * v;
    vv += v * v;
    ur += u * (u * u + v * v);
    vr += v * (u * u + v * v);
  }
  twice = 2 * (uu * vv - uv * uv);
  if (!(twice > 1e-6))
    return cs_vec3_splat (NAN);
  return cs_vec3_with (
    cs_vec3_with (cs_vec3_splat (0), first, (float) (mean_u + (ur * vv - vr * uv) / twice)), second,
    (float) (mean_v + (vr * uu - ur * uv) / twice));
}

/* Returns how far its radius is from that of @cylinder, or infinity if it is not nearly one. */
static double
fit_patch (const Search *search, const GArray *patch, const CsShell *shell, CsCylinder *cylinder)
{
  CsVec3 centre = fit_centre (search, patch), axis = cs_vec3_unit (search->axis), facets[3];
  double mean = 0, squares = 0;
  float from = INFINITY, to = -INFINITY;

  for (guint i = 0; i < 3 * patch->len; i++) {
    CsVec3 corner = get_corner (search, patch, i);
    double radius = cs_vec3_distance (cs_vec3_with (corner, search->axis, 0), centre);

    mean += radius / (3.0 * patch->len);
    squares += radius * radius / (3.0 * patch->len);
    from = MIN (from, cs_vec3_get (corner, search->axis));
    to = MAX (to, cs_vec3_get (corner, search->axis));
  }
  cylinder->radius = mean < (CS_BAR_RADIUS + CS_STUD_RADIUS) / 2 ? CS_BAR_RADIUS : CS_STUD_RADIUS;
  if (!(fabs (mean - cylinder->radius) < NEAR_MISS && squares - mean * mean < ROUGHNESS * ROUGHNESS &&
        to - from >= CS_MIN_CYLINDER))
    return INFINITY;
  cylinder->frame = cs_frame_along (axis);
  cylinder->frame.origin = cs_vec3_round (cs_vec3_with (centre, search->axis, from), STEPS);
  cylinder->length = roundf (STEPS * (to - from)) / STEPS;
  for (guint i = 0; i < 3; i++)
    facets[i] =
      cs_vec3_sub (cs_vec3_with (get_corner (search, patch, i * patch->len), search->axis, 0), centre);
  cylinder->is_bore =
    cs_cylinder_is_bore (shell, cs_vec3_with (centre, search->axis, (from + to) / 2), axis, facets);
  return fabs (mean - cylinder->radius);
}

static gboolean
is_within (const CsCylinder *piece, const CsCylinder *whole, float aside)
{
  CsVec3 middle = cs_transform_transposed (&whole->frame,
                                           cs_vec3_sub (cs_cylinder_get_middle (piece), whole->frame.origin));

  return piece->radius == whole->radius &&
         fabsf (cs_vec3_dot (piece->frame.axes[1], whole->frame.axes[1])) > SAME_WAY &&
         hypotf (middle.x, middle.z) < aside && middle.y < 0 && -middle.y < whole->length;
}

/* One that was found by its facets stays if it is on the same axis, since it may go on past a seam. */
static void
add (GArray *cylinders, CsCylinder fitted)
{
  for (guint i = cylinders->len; i-- > 0;) {
    const CsCylinder *other = &g_array_index (cylinders, CsCylinder, i);

    if (is_within (&fitted, other, SAME_AXIS) && other->length > fitted.length + CS_DRAWING_PLAY)
      return;
    if (is_within (other, &fitted, SAME_AXIS))
      g_array_remove_index (cylinders, i);
  }
  g_array_append_val (cylinders, fitted);
}

static void
remove_echoes (GArray *cylinders, const CsCylinder *missed)
{
  for (guint i = cylinders->len; i-- > 0;) {
    const CsCylinder *other = &g_array_index (cylinders, CsCylinder, i);

    if (other->is_bore == missed->is_bore && other->length < missed->length + CS_DRAWING_PLAY &&
        is_within (other, missed, 2 * NEAR_MISS))
      g_array_remove_index (cylinders, i);
  }
}

static void
search_axis (Search search, const CsShell *shell, GArray *cylinders)
{
  g_autofree gboolean *is_taken = g_new0 (gboolean, search.mesh->n_triangles + 1);
  g_autoptr (GArray) patch = g_array_new (FALSE, FALSE, sizeof (guint));
  CsCylinder cylinder = { 0 };

  search.is_taken = is_taken;
  for (guint i = 0; i < search.mesh->n_triangles && cylinders->len < MAX_PATCHES; i++) {
    double error;

    if (!take (&search, i))
      continue;
    grow (&search, g_array_append_val (g_array_set_size (patch, 0), i));
    error = patch->len >= MIN_TRIANGLES ? fit_patch (&search, patch, shell, &cylinder) : INFINITY;
    if (error < RADIUS_PLAY)
      add (cylinders, cylinder);
    else if (error < NEAR_MISS)
      remove_echoes (cylinders, &cylinder);
  }
}

void
cs_fit_cylinders (const CsMesh *mesh, const CsShell *shell, GArray *cylinders)
{
  g_auto (CsWeldedMesh) welded = { 0 };
  g_autofree guint *partners = NULL;
  g_autofree CsVec3 *normals = NULL;

  if (mesh->n_faces > MAX_TRIANGLES ||
      !(cs_vec3_largest (cs_vec3_max (cs_vec3_abs (mesh->bounds.min), cs_vec3_abs (mesh->bounds.max))) <
        MAX_REACH))
    return;
  welded = cs_welded_mesh_new (mesh, &CS_TRANSFORM_IDENTITY);
  partners = cs_welded_mesh_pair_sides (&welded);
  normals = g_new0 (CsVec3, welded.n_triangles + 1);
  for (guint i = 0; i < welded.n_triangles; i++)
    normals[i] = cs_vec3_normalize (cs_welded_mesh_cross (&welded, i));
  for (int axis = 0; axis < 3; axis++)
    search_axis ((Search){ &welded, partners, normals, NULL, axis }, shell, cylinders);
}
