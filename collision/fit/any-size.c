#include "collision/fit/any-size.h"

#include "collision/base/grow.h"
#include "collision/fit/finish.h"
#include "collision/fit/growth.h"
#include "collision/shapes/shape-edit.h"

/* The meshes are scaled to the size of a large brick, in LDU, which the generator's lengths are meant for. */
#define DIAGONAL 120.0f
#define INSET (0.005f * DIAGONAL)

/* The inside is probed at this many points along each axis, and one this far from any box is in a hollow. */
#define N_STEPS 11
#define HOLLOW 1.5f

static void
add_face (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c)
{
  mesh->faces = CS_GROW (mesh->faces, mesh->n_faces);
  mesh->faces[mesh->n_faces++] = (CsFace){ .points = { a, b, c } };
}

/* What stands on the ground is often modelled without an underside, and would be taken for hollow. */
static void
add_floor (CsMesh *mesh, CsVec3 half, CsVec3 up)
{
  CsVec3 across = cs_vec3_perpendicular (up);
  CsVec3 middle = cs_vec3_neg (cs_vec3_mul (up, half)), u = cs_vec3_mul (across, half),
         v = cs_vec3_mul (cs_vec3_cross (up, across), half);
  CsVec3 sum = cs_vec3_add (u, v), difference = cs_vec3_sub (u, v);

  add_face (mesh, cs_vec3_add (middle, sum), cs_vec3_add (middle, difference), cs_vec3_sub (middle, sum));
  add_face (mesh, cs_vec3_add (middle, sum), cs_vec3_sub (middle, sum), cs_vec3_sub (middle, difference));
}

/* @meshes as one, with the middle of @bounds at the origin. */
static CsMesh *
join_scaled (const CsMesh *const *meshes, guint n_meshes, CsAabb bounds, float scale)
{
  CsMesh *joined = cs_mesh_new ();

  for (guint i = 0; i < n_meshes; i++) {
    for (guint k = 0; k < meshes[i]->n_faces; k++) {
      CsVec3 points[3];

      for (int corner = 0; corner < 3; corner++)
        points[corner] =
          cs_vec3_scale (cs_vec3_sub (meshes[i]->faces[k].points[corner], cs_aabb_center (bounds)), scale);
      add_face (joined, points[0], points[1], points[2]);
    }
  }
  return joined;
}

static gboolean
is_hollow (const CsColliderDesc *desc, const CsShell *shell, CsVec3 point)
{
  for (guint i = 0; i < desc->n_shapes; i++) {
    if (cs_box_distance (&desc->shapes[i].box, point) < HOLLOW)
      return FALSE;
  }
  return !cs_shell_is_outside (shell, point, 1, CS_SKY_RAYS);
}

/* The steps go outwards from the middle: 0, 1, -1, 2 and so on. */
static float
step_out (int step)
{
  return (float) (step % 2 ? step + 1 : -step) / N_STEPS;
}

/* The generator only lines the surface, which is enough for a part's thin walls. In a game, something fast
 * would end up inside. */
static void
fill_hollows (CsColliderDesc *desc, const CsMesh *mesh)
{
  g_auto (CsShell) shell = cs_shell_new (mesh);

  for (int i = 0; i < N_STEPS * N_STEPS * N_STEPS; i++) {
    CsVec3 seed = cs_vec3_mul (
      cs_aabb_half (shell.bounds),
      cs_vec3 (step_out (i % N_STEPS), step_out (i / N_STEPS % N_STEPS), step_out (i / N_STEPS / N_STEPS)));
    CsGrowingBox sprout = { cs_shape_box (seed, cs_vec3_splat (INSET)).box, cs_vec3_splat (INSET) };

    if (!is_hollow (desc, &shell, seed) || !cs_growing_box_depenetrate (&sprout, &shell))
      continue;
    cs_growing_box_grow (&sprout, &shell, CS_FACES_ALL);
    if (cs_vec3_smallest (sprout.box.half_extents) > HOLLOW &&
        cs_fit_retract_inside (&sprout.box, seed, &shell))
      cs_collider_desc_add (desc, (CsShape){ .type = CS_SHAPE_BOX, .box = sprout.box });
  }
}

CsColliderDesc *
cs_fit_any_size (const CsMesh *const *meshes, guint n_meshes, CsVec3 up, const CsProgress *progress)
{
  const CsVec3 unknown = cs_vec3_splat (NAN);
  g_autoptr (CsMesh) joined = NULL;
  CsAabb bounds = CS_AABB_EMPTY;
  CsColliderDesc *desc;
  float scale;

  for (guint i = 0; i < n_meshes; i++)
    bounds = cs_aabb_union (bounds, meshes[i]->bounds);
  scale = DIAGONAL / cs_vec3_distance (bounds.min, bounds.max);
  if (!isnormal (scale))
    return cs_collider_desc_new (NULL);
  joined = join_scaled (meshes, n_meshes, bounds, scale);
  add_floor (joined, cs_vec3_scale (cs_aabb_half (bounds), scale), up);
  desc = cs_fit_boxes (joined, (CsFitSettings){ INSET, CS_FIT_COARSE, 0 }, progress);
  if (desc == NULL)
    return NULL;
  fill_hollows (desc, joined);
  for (guint i = 0; i < desc->n_shapes; i++) {
    CsBox *box = &desc->shapes[i].box;

    box->center = cs_vec3_tidy (unknown, cs_vec3_mul_add (cs_aabb_center (bounds), box->center, 1 / scale));
    box->half_extents = cs_vec3_tidy (unknown, cs_vec3_scale (box->half_extents, 1 / scale));
  }
  return desc;
}
