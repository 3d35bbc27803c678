#include "tests/collision/parts.h"

static void
add_quad (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c, CsVec3 d)
{
  cs_mesh_add_triangle (mesh, a, b, c);
  cs_mesh_add_triangle (mesh, a, c, d);
}

void
add_box (CsMesh *mesh, CsVec3 low, CsVec3 high)
{
  for (int face = 0; face < 6; face++) {
    CsVec3 near = face < 3 ? low : high, far = face < 3 ? high : low;
    int u = (face + 1) % 3, v = (face + 2) % 3;

    add_quad (mesh, near, cs_vec3_with (near, u, cs_vec3_get (far, u)),
              cs_vec3_with (far, face % 3, cs_vec3_get (near, face % 3)),
              cs_vec3_with (near, v, cs_vec3_get (far, v)));
  }
}

static CsVec3
around (CsVec3 centre, const float corner[2], int side)
{
  return cs_vec3_add (centre, cs_vec3 (corner[0] * cosf ((float) side * (float) G_PI / 8), corner[1],
                                       corner[0] * sinf ((float) side * (float) G_PI / 8)));
}

void
add_turned (CsMesh *mesh, CsVec3 centre, const float (*outline)[2], int n_corners, int n_sides)
{
  for (int i = 0; i < n_corners * n_sides; i++) {
    const float *from = outline[i % n_corners], *to = outline[(i + 1) % n_corners];

    add_quad (mesh, around (centre, from, i / n_corners), around (centre, to, i / n_corners),
              around (centre, to, i / n_corners + 1), around (centre, from, i / n_corners + 1));
  }
}

void
add_tube (CsMesh *mesh, CsVec3 top, float inner, float outer, float length, int n_sides)
{
  add_turned (mesh, top,
              (const float[][2]){ { inner, 0 }, { outer, 0 }, { outer, length }, { inner, length } }, 4,
              n_sides);
}

CsMesh *
brick_new (int columns, int rows)
{
  CsMesh *mesh = cs_mesh_new ();
  float x = 10.0f * (float) columns, z = 10.0f * (float) rows;

  add_box (mesh, cs_vec3 (-x, 0, -z), cs_vec3 (x, 4, z));
  for (int i = 0; i < 2; i++) {
    float side = i == 0 ? -1 : 1;

    add_box (mesh, cs_vec3 (side * x, 4, -z), cs_vec3 (side * (x - 4), 24, z));
    add_box (mesh, cs_vec3 (-x, 4, side * z), cs_vec3 (x, 24, side * (z - 4)));
  }
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      CsVec3 foot = cs_vec3 (20.0f * (float) column - x + 10, -4, 20.0f * (float) row - z + 10);

      add_tube (mesh, foot, 0, 6, 4, 16);
      if (column > 0 && row > 0)
        add_tube (mesh, cs_vec3 (foot.x - 10, 4, foot.z - 10), 6, 8, 20, 16);
      else if (column > 0 && rows == 1)
        add_tube (mesh, cs_vec3 (foot.x - 10, 4, 0), 0, 4, 20, 16);
    }
  }
  return mesh;
}

CsMesh *
block_new (CsVec3 half)
{
  CsMesh *mesh = cs_mesh_new ();

  add_box (mesh, cs_vec3_neg (half), half);
  return mesh;
}

void
add_prism (CsMesh *mesh, const float (*outline)[2], int n_corners, float from, float to)
{
  for (int i = 0; i < n_corners; i++) {
    const float *a = outline[i], *b = outline[(i + 1) % n_corners];

    add_quad (mesh, cs_vec3 (a[0], from, a[1]), cs_vec3 (b[0], from, b[1]), cs_vec3 (b[0], to, b[1]),
              cs_vec3 (a[0], to, a[1]));
  }
}
