/* Neighbours are first made to agree. Each patch of them is then turned towards the side that sees more sky,
 * which also works for a mesh with gaps. */
#include "importers/conversion/steps.h"

#include "collision/surface/search.h"

#define MAX_SAMPLES 24
#define N_RAYS 32
#define LIFT 0.02f

static void
flip (CsWeldedMesh *mesh, guint triangle)
{
  guint *corners = &mesh->corners[3 * (gsize) triangle], first = corners[0];

  corners[0] = corners[1];
  corners[1] = first;
}

/* Adds to @patch all that is joined to its one triangle. @signs gets -1 for those that run against that one,
 * and 1 for the rest. */
static void
spread (const CsWeldedMesh *mesh, const guint *partners, GArray *patch, int *signs)
{
  for (guint i = 0; i < 3 * patch->len; i++) {
    guint triangle = g_array_index (patch, guint, i / 3), side = 3 * triangle + i % 3,
          partner = partners[side];

    if (partner == CS_NO_INDEX || signs[partner / 3] != 0)
      continue;
    signs[partner / 3] = mesh->corners[side] == mesh->corners[partner] ? -signs[triangle] : signs[triangle];
    g_array_append_vals (patch, &(guint){ partner / 3 }, 1);
  }
}

/* Above 0 if @signs has the patch facing the sky. One that is shut in keeps the way that most of it has in
 * the file. */
static double
weigh (const CsWeldedMesh *mesh, const CsShell *shell, const GArray *patch, const int *signs)
{
  double balance = 0;

  for (guint i = 0; i < patch->len; i += patch->len / MAX_SAMPLES + 1) {
    guint triangle = g_array_index (patch, guint, i);
    CsVec3 normal = cs_vec3_normalize (cs_welded_mesh_cross (mesh, triangle)), middle = { 0 };

    for (guint k = 0; k < 3; k++)
      middle = cs_vec3_mul_add (middle, cs_welded_mesh_get_point (mesh, 3 * triangle + k), 1 / 3.0f);
    balance += 0.5 * signs[triangle] / (MAX_SAMPLES + 1);
    for (guint k = 0; k < N_RAYS && cs_vec3_is_finite (normal); k++) {
      float side = copysignf (1, cs_vec3_dot (cs_sky_direction (k), normal));

      if (cs_shell_search ()->escapes (
            shell, (CsRay){ cs_vec3_mul_add (middle, normal, side * LIFT), cs_sky_direction (k) }))
        balance += (double) side * signs[triangle];
    }
  }
  return balance;
}

void
cs_welded_mesh_wind (CsWeldedMesh *mesh)
{
  g_autoptr (CsMesh) faces = cs_welded_mesh_outline (mesh);
  g_auto (CsShell) shell = cs_shell_new (faces);
  g_autofree guint *partners = cs_welded_mesh_pair_sides (mesh);
  g_autofree int *signs = g_new0 (int, mesh->n_triangles);
  g_autoptr (GArray) patch = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < mesh->n_triangles; i++) {
    int wrong;

    if (signs[i] != 0)
      continue;
    signs[i] = 1;
    spread (mesh, partners, g_array_append_val (g_array_set_size (patch, 0), i), signs);
    wrong = weigh (mesh, &shell, patch, signs) < 0 ? 1 : -1;
    for (guint k = 0; k < patch->len; k++) {
      if (signs[g_array_index (patch, guint, k)] == wrong)
        flip (mesh, g_array_index (patch, guint, k));
    }
  }
}
