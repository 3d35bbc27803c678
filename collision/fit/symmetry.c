#include "collision/fit/symmetry.h"

#include "collision/base/hash.h"
#include "collision/surface/samples.h"
#include "collision/surface/search.h"

/* Corners are looked up in cells of one in this many LDU. */
#define CELL_STEPS 25

/* A surface that is no farther off than this is the same. A print is often drawn just above its part. */
#define SAME_SURFACE 0.25f

/* The corners alone do not tell which of them the faces join, so this many points on the faces are tried too.
 * A warped quad may be cut the other way in the image, so they get more play, and a few may miss. */
#define N_SPOT_CHECKS 48u
#define SPOT_PLAY 0.6f
#define MAX_MISSES 2u

#define SAME_BOX 0.012f

typedef struct {
  const CsMesh *mesh;
  const CsShell *shell;
  CsSample *spots;
  guint64 *cells; /* An open hash set of the cells that have a corner; NULL until it is needed */
  guint64 mask;
} Search;

CsSymmetry
cs_symmetry_none (void)
{
  return (CsSymmetry){ .maps = { CS_TRANSFORM_IDENTITY }, .len = 1 };
}

/* The cells are offset, so that round numbers are not on their borders. */
static guint64 *
find_cell (const Search *search, CsVec3 point, guint64 *key)
{
  const float cell[] = { floorf (point.x * CELL_STEPS + 0.37f), floorf (point.y * CELL_STEPS + 0.37f),
                         floorf (point.z * CELL_STEPS + 0.37f) };
  guint64 slot;

  *key = cs_hash_bytes (0, (const char *) cell, sizeof cell) | 1;
  for (slot = *key >> 1 & search->mask; search->cells[slot] != 0 && search->cells[slot] != *key;)
    slot = (slot + 1) & search->mask;
  return &search->cells[slot];
}

static void
index_corners (Search *search)
{
  search->mask = (G_GUINT64_CONSTANT (4) << g_bit_storage (search->mesh->n_faces)) - 1;
  search->cells = g_new0 (guint64, search->mask + 1);
  for (guint i = 0; i < 3 * search->mesh->n_faces; i++) {
    guint64 key, *cell = find_cell (search, search->mesh->faces[i / 3].points[i % 3], &key);

    *cell = key;
  }
}

static gboolean
is_on_surface (const CsShell *shell, const CsSymmetry *trial, CsVec3 point, CsVec3 normal, float play)
{
  CsVec3 direction = cs_transform_vector (&trial->maps[0], normal);

  return cs_shell_search ()->cast (
           shell, (CsRay){ cs_vec3_mul_add (cs_symmetry_map_point (trial, 0, point), direction, -play),
                           direction }) <= 2 * play;
}

static gboolean
keeps_face (const Search *search, const CsSymmetry *trial, const CsFace *face)
{
  CsVec3 cross = cs_face_cross (face), middle = { 0 };
  int n_found = 0;

  for (int i = 0; i < 3; i++) {
    guint64 key;

    n_found += *find_cell (search, cs_symmetry_map_point (trial, 0, face->points[i]), &key) != 0;
    middle = cs_vec3_mul_add (middle, face->points[i], 1.0f / 3);
  }
  return n_found == 3 || !(cs_vec3_length (cross) > 1) ||
         is_on_surface (search->shell, trial, middle, cs_vec3_normalize (cross), SAME_SURFACE);
}

/* Whether the first map of @trial leaves the part as it is. The cheapest tests come first. */
static gboolean
keeps_part (Search *search, const CsSymmetry *trial)
{
  CsVec3 half = cs_aabb_half (search->shell->bounds);
  guint n_misses = 0;

  if (!(cs_vec3_distance (cs_transform_extent (&trial->maps[0], half), half) < SAME_SURFACE))
    return FALSE;
  for (guint i = 0; i < N_SPOT_CHECKS; i++) {
    n_misses +=
      !is_on_surface (search->shell, trial, search->spots[i].point, search->spots[i].normal, SPOT_PLAY);
    if (n_misses > MAX_MISSES)
      return FALSE;
  }
  if (search->cells == NULL)
    index_corners (search);

  /* A prime stride soon comes to whatever spoils the symmetry. */
  for (guint64 i = 0; i < search->mesh->n_faces; i++) {
    if (!keeps_face (search, trial, &search->mesh->faces[i * 2654435761u % search->mesh->n_faces]))
      return FALSE;
  }
  return TRUE;
}

static gboolean
has_map (const CsSymmetry *symmetry, const CsTransform *map)
{
  for (guint i = 0; i < symmetry->len; i++) {
    if (cs_transform_is_near (&symmetry->maps[i], map))
      return TRUE;
  }
  return FALSE;
}

/* Adds @map, and all that follows from it and the others. */
static void
add_map (CsSymmetry *symmetry, CsTransform map)
{
  symmetry->maps[symmetry->len++] = map;
  for (guint i = 1; i < symmetry->len; i++) {
    for (guint k = 0; k < 2 * (i + 1); k++) {
      CsTransform product =
        cs_transform_compose (&symmetry->maps[k % 2 ? i : k / 2], &symmetry->maps[k % 2 ? k / 2 : i]);

      if (!has_map (symmetry, &product))
        symmetry->maps[symmetry->len++] = product;
    }
  }
}

/* The low three bits of @index are the signs of the axes, and the rest picks their order. */
CsTransform
cs_cube_map (guint index)
{
  static const int orders[6][3] = { { 0, 1, 2 }, { 2, 1, 0 }, { 1, 0, 2 },
                                    { 0, 2, 1 }, { 1, 2, 0 }, { 2, 0, 1 } };
  CsTransform map = { 0 };

  for (int axis = 0; axis < 3; axis++)
    map.axes[axis] = cs_vec3_with (map.axes[axis], orders[index / 8][axis], index >> axis & 1 ? -1 : 1);
  return map;
}

/* Rounding leaves the middle of most parts a little off a round number. */
static float
tidy (float coordinate)
{
  return fabsf (coordinate - roundf (coordinate)) < 0.02f ? roundf (coordinate) + 0.0f
                                                          : roundf (coordinate * 1000) / 1000;
}

CsSymmetry
cs_symmetry_find (const CsMesh *mesh, const CsShell *shell)
{
  CsSymmetry symmetry = cs_symmetry_none (), trial;
  CsVec3 middle = cs_aabb_center (shell->bounds);
  Search search = { mesh, shell, NULL, NULL, 0 };

  if (shell->tree.n_nodes == 0 || !(cs_mesh_area (mesh) > 0))
    return symmetry;
  symmetry.centre = cs_vec3 (tidy (middle.x), tidy (middle.y), tidy (middle.z));
  search.spots = cs_mesh_sample (mesh, N_SPOT_CHECKS);
  trial = symmetry;
  for (guint i = 1; i < CS_MAX_SYMMETRIES; i++) {
    trial.maps[0] = cs_cube_map (i);
    if (!has_map (&symmetry, &trial.maps[0]) && keeps_part (&search, &trial))
      add_map (&symmetry, trial.maps[0]);
  }
  g_free (search.spots);
  g_free (search.cells);
  return symmetry;
}

CsBox
cs_symmetry_map_box (const CsSymmetry *symmetry, guint index, const CsBox *box)
{
  CsBox image = { cs_symmetry_map_point (symmetry, index, box->center), .half_extents = box->half_extents };

  for (int axis = 0; axis < 2; axis++)
    image.axes[axis] = cs_transform_vector (&symmetry->maps[index], box->axes[axis]);
  image.axes[2] = cs_vec3_cross (image.axes[0], image.axes[1]);
  return image;
}

/* The sector is the points that are farther along one skew direction than any of their images. */
gboolean
cs_symmetry_is_in_sector (const CsSymmetry *symmetry, CsVec3 point)
{
  const CsVec3 skew = { 0.83f, -0.29f, 0.47f }, offset = cs_vec3_sub (point, symmetry->centre);

  for (guint i = 1; i < symmetry->len; i++) {
    if (cs_vec3_dot (skew, cs_transform_vector (&symmetry->maps[i], offset)) > cs_vec3_dot (skew, offset))
      return FALSE;
  }
  return TRUE;
}

gboolean
cs_symmetry_turns_about (const CsSymmetry *symmetry, int axis, float degrees)
{
  return has_map (symmetry, (CsTransform[]){ cs_transform_rotation (cs_vec3_unit (axis), degrees) });
}

void
cs_symmetry_join_across (const CsSymmetry *symmetry, CsBox *box)
{
  for (guint i = 1; i < symmetry->len; i++) {
    const CsTransform *map = &symmetry->maps[i];
    gboolean is_mirror = cs_symmetry_is_mirror (symmetry, i);

    for (int axis = 0; axis < 3 && is_mirror; axis++) {
      float offset = cs_vec3_dot (cs_vec3_sub (box->center, symmetry->centre), box->axes[axis]);

      if (fabsf (offset) <= cs_vec3_get (box->half_extents, axis) &&
          cs_vec3_dot (cs_transform_vector (map, box->axes[axis]), box->axes[axis]) < -0.9999999f)
        cs_box_move_face (box, 2 * axis + (offset < 0), 2 * fabsf (offset));
    }
  }
}

gboolean
cs_boxes_coincide (const CsBox *a, const CsBox *b, float tolerance)
{
  if (!(cs_vec3_largest (cs_vec3_abs (cs_vec3_sub (a->center, b->center))) <= tolerance))
    return FALSE;
  for (int i = 0; i < 3; i++) {
    CsVec3 ours = cs_vec3_scale (a->axes[i], cs_vec3_get (a->half_extents, i));
    gboolean is_found = FALSE;

    for (int k = 0; k < 3 && !is_found; k++) {
      CsVec3 theirs = cs_vec3_scale (b->axes[k], cs_vec3_get (b->half_extents, k));

      is_found =
        cs_vec3_distance (ours, cs_vec3_dot (ours, theirs) < 0 ? cs_vec3_neg (theirs) : theirs) <= tolerance;
    }
    if (!is_found)
      return FALSE;
  }
  return TRUE;
}

guint
cs_symmetry_list_images (const CsSymmetry *symmetry, const CsBox *box, CsBox images[CS_MAX_SYMMETRIES])
{
  guint count = 0, n_fixing = 1;

  for (guint i = 1; i < symmetry->len && images == NULL; i++) {
    if (cs_vec3_distance (cs_symmetry_map_point (symmetry, i, box->center), box->center) <= SAME_BOX)
      n_fixing +=
        cs_boxes_coincide (box, (CsBox[]){ cs_symmetry_map_box (symmetry, i, box) }, SAME_BOX) != FALSE;
  }
  for (guint i = 0; i < symmetry->len && images != NULL; i++) {
    gboolean is_new = TRUE;

    images[count] = cs_symmetry_map_box (symmetry, i, box);
    for (guint k = 0; k < count && is_new; k++)
      is_new = !cs_boxes_coincide (&images[k], &images[count], SAME_BOX);
    count += is_new != FALSE;
  }
  return images != NULL ? count : symmetry->len / n_fixing;
}
