#include "collision/shapes/volume.h"
#include "importers/gpl/3do.h"
#include "importers/gpl/object-file.h"
#include "tests/importers/gpl/objects.h"

#include <string.h>

#define PICTURE_SIDE 20

static CsScene *
open_file (const char *path)
{
  g_autoptr (CsLibraryIndex) index = open_index (NULL, NULL);

  return load (index, path);
}

static void
assert_diagnosis (const char *text, const char *expected)
{
  g_autoptr (CsScene) scene = open_file (put_file ("a.ase", text));

  g_assert_cmpstr (diagnose (scene), ==, expected);
}

static void
assert_edit_gives (const char *from, const char *to, const char *expected)
{
  g_autoptr (GString) text = g_string_new (ASE_PYRAMID ASE_BALE ("-"));

  g_assert_cmpuint (g_string_replace (text, from, to, 1), ==, 1);
  assert_diagnosis (text->str, expected);
}

static void
test_diagnostics (void)
{
  assert_diagnosis (ASE_PYRAMID, "");
  assert_diagnosis (ASE_PYRAMID ASE_BALE ("-"), "volume-open:10");
  assert_diagnosis (ASE_PYRAMID ASE_BALE (""), "volume-open:10 plane-sign:10");
  assert_edit_gives ("17 0 0 1 -1", "17 0 0 2 -2", "normal-not-unit:10 volume-open:10");
  assert_edit_gives ("3 1 0 0 -1", "3 1 0 0 2", "volume-empty:10");
  assert_edit_gives ("17 0 0 1 -1", "17 0 0 1 5000", "volume-open:10");
  assert_edit_gives ("PLANES 5", "PLANES 6", "count-mismatch:10 volume-open:10");
  assert_edit_gives ("NUMVERTEX 5", "NUMVERTEX 4000000000", "count-mismatch:5 volume-open:10");
  assert_edit_gives ("*BITMAP \"C:", "*NOTE \"C:", "no-diffuse-image:3 volume-open:10");
  assert_edit_gives ("*MATERIAL_DIFFUSE", "*MAP_BUMP { } *MATERIAL_DIFFUSE", "extra-maps:3 volume-open:10");
  assert_edit_gives ("*MATERIAL_REF 0 }",
                     "*TM_ANIMATION { } *MATERIAL_REF 0 } *GROUP \"g\" { *GEOMOBJECT { } }",
                     "animation:8 several-objects:8 volume-open:10");
  assert_diagnosis (ASE_HEAD
                    "*GEOMOBJECT { *MESH { *MESH_VERTEX 0 90 0 0 *MESH_VERTEX 1 91 0 0 *MESH_VERTEX 2 90 1 0 "
                    "*MESH_FACE 0: A:0 B:1 C:2 } }",
                    "no-diffuse-image:0 origin-far:0");
}

static void
test_bad_files (void)
{
  const char *whole = ASE_PYRAMID;

  assert_edit_gives ("C: 4 }", "C: 5 }", "parse-error:8");
  assert_edit_gives ("C: 4 }", "C: -1 }", "parse-error:8");
  assert_edit_gives ("REF 0", "REF 7", "parse-error:8");
  assert_edit_gives ("17 0 0 1 -1", "17 0 0 1", "parse-error:15");
  assert_edit_gives ("*COLLISION_PLANES", "COLLISION_PLANES", "parse-error:11");
  assert_diagnosis ("Not an export", "parse-error:1");
  assert_diagnosis (ASE_HEAD ASE_MATERIALS "*GEOMO", "parse-error:5");
  for (gsize length = (gsize) (strstr (whole, "*NODE_NAME") - whole); length < strlen (whole) - 1;
       length += 7) {
    g_autoptr (CsScene) scene = open_file (put_bytes ("cut.ase", whole, length));

    g_assert_true (scene->unreadable);
  }
}

/* What follows reads a .3do by the format's table alone, and paints one ray of it. */
typedef struct {
  const guint32 *chunks[CS_3DO_N_CHUNKS];
  CsRay ray;
  float painted; /* The distance of what was painted last */
} Painting;

static CsVec3
vector_at (const guint32 *words)
{
  CsVec3 v;

  memcpy (&v, words, sizeof v);
  return v;
}

static float
meet (CsRay ray, CsVec3 a, CsVec3 b, CsVec3 c)
{
  CsVec3 ab = cs_vec3_sub (b, a), ac = cs_vec3_sub (c, a), from = cs_vec3_sub (ray.origin, a);
  CsVec3 p = cs_vec3_cross (ray.direction, ac), q = cs_vec3_cross (from, ab);
  float whole = cs_vec3_dot (ab, p), u = cs_vec3_dot (from, p) / whole,
        v = cs_vec3_dot (ray.direction, q) / whole;

  return whole > 0 && u >= 0 && v >= 0 && u + v <= 1 ? cs_vec3_dot (ac, q) / whole : INFINITY;
}

static void
paint (Painting *painting, guint32 offset)
{
  static const char *const orders[][2] = { { "a", "" },     { "a", "b" },     { "dba", "acd" },
                                           { "cba", "ac" }, { "cba", "abc" }, { "ba", "ab" } };
  const guint32 *node, *vertices = painting->chunks[CS_3DO_VERTICES] + 1;
  guint32 type;

  if (offset == CS_3DO_NO_CHILD)
    return;
  node = painting->chunks[CS_3DO_NODES] + offset / 4;
  type = node[0] & 0xff;
  if (type == 0x04 || type == 0x05) {
    for (guint32 i = 0; i < (type == 0x04 ? node[1] : 1); i++)
      paint (painting, node[type == 0x04 ? 2 + i : 1]);
  } else if (type <= 0x0b) {
    CsPlane plane;

    memcpy (&plane, painting->chunks[CS_3DO_PLANES] + 4 * (gsize) node[1], sizeof plane);
    for (const char *child = orders[type - 6][cs_plane_distance (plane, painting->ray.origin) < 0]; *child;
         child++)
      paint (painting, node[2 + *child - 'a']);
  } else {
    gsize count = node[type == 0x1b ? 2 : 3];
    const guint32 *indices = type == 0x1b ? node + 3 : node + 4 + 2 * count;

    for (gsize i = 2; i < count; i++) {
      float distance = meet (painting->ray, vector_at (vertices + 4 * (gsize) indices[0]),
                             vector_at (vertices + 4 * (gsize) indices[i - 1]),
                             vector_at (vertices + 4 * (gsize) indices[i]));

      painting->painted = isfinite (distance) ? distance : painting->painted;
    }
  }
}

static float
nearest (const CsSoup *soup, CsRay ray)
{
  float distance = INFINITY;

  for (const CsCorner *c = soup->corners; c < soup->corners + soup->n_corners; c += 3)
    distance = fminf (distance, meet (ray, c[0].position, c[1].position, c[2].position));
  return distance;
}

static void
assert_same_pictures (const CsBspModel *source, GBytes *written)
{
  const guint32 *words = (const guint32 *) g_bytes_get_data (written, NULL) + 3;
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  float size = cs_vec3_distance (source->bounds.min, source->bounds.max);
  Painting painting;
  guint n_seen = 0, n_wrong = 0;

  for (int chunk = 0; chunk < CS_3DO_N_CHUNKS; chunk++, words += 3 + words[2] / 4)
    painting.chunks[chunk] = words + 3;
  for (int view = 0; view < 8; view++) {
    painting.ray.origin =
      cs_vec3_mul_add (cs_aabb_center (source->bounds), cs_vec3_normalize (random_point (rand, 1)), size);
    for (int pixel = 0; pixel < PICTURE_SIDE * PICTURE_SIDE; pixel++) {
      CsVec3 aim = cs_vec3_add (cs_aabb_center (source->bounds),
                                cs_vec3_mul (random_point (rand, 1), cs_aabb_half (source->bounds)));
      float expected;

      painting.ray.direction = cs_vec3_normalize (cs_vec3_sub (aim, painting.ray.origin));
      painting.painted = INFINITY;
      paint (&painting, painting.chunks[CS_3DO_NODES][0]);
      expected = nearest (&source->soup, painting.ray);
      n_seen += isfinite (expected) != 0;
      n_wrong += painting.painted != expected && !(fabsf (painting.painted - expected) < size / 1000);
    }
  }
  g_assert_cmpuint (n_seen, >, 100);
  g_assert_cmpuint (n_wrong, <=, 1);
}

static double
area_of (const CsSoup *soup)
{
  double area = 0;

  for (guint i = 0; i < soup->n_polygons; i++)
    area +=
      cs_vec3_length (cs_corners_area (soup->corners + soup->polygons[i].first, soup->polygons[i].count));
  return area;
}

/* Returns the .3do as it reads back. */
static CsScene *
assert_exports (const CsScene *scene, CsOutput *output)
{
  g_autoptr (GBytes) bytes = cs_export_bytes (scene, output, NULL);
  CsScene *back =
    open_file (put_bytes (output->path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));

  assert_same_pictures (scene->bsp_model, bytes);
  g_assert_cmpfloat_with_epsilon (area_of (&back->bsp_model->soup) / area_of (&scene->bsp_model->soup), 1,
                                  1e-4);
  g_assert_cmpuint (back->bsp_model->bsp->depth, ==, scene->bsp_model->bsp->depth);
  g_assert_true (output->is_untried);
  return back;
}

static void
test_3do (void)
{
  g_autoptr (CsScene) scene = open_file (put_file ("a.ase", ASE_PYRAMID ASE_BALE ("")));
  CsOutput unnamed = { .path = "a.3do" }, named = { .path = "b.3do", .handle = "bump" };
  g_autoptr (CsScene) bare = assert_exports (scene, &unnamed);
  g_autoptr (CsScene) back = assert_exports (scene, &named);
  const CsConvex *volume = &cs_scene_get_actor (back, 0)->collider->shapes[0].convex;
  g_autoptr (CsScene) foreign = open_file (put_file ("c.3do", "3DO 2.1\nMATERIALS 0\n"));

  g_assert_cmpuint (unnamed.losses[CS_LOSS_NO_HANDLE], ==, 1);
  g_assert_null (cs_scene_get_actor (bare, 0)->collider);
  g_assert_cmpstr (g_ptr_array_index (back->bsp_model->handles, 0), ==, "bump");
  g_assert_cmpstr (back->bsp_model->soup.materials[0].texture, ==, "hay");
  g_assert_cmpint (volume->surfaces[4], ==, 17);
  g_assert_cmpfloat (volume->planes[4].d, ==, -1);
  g_assert_false (volume->negated);
  assert_contains (foreign->problems.items[0]->message, "Other games");
}

static void
test_damaged_3do (void)
{
  g_autoptr (CsScene) scene = open_file (put_file ("a.ase", ASE_PYRAMID ASE_BALE ("-")));
  g_autoptr (GBytes) bytes = cs_export_bytes (scene, &(CsOutput){ .path = "a.3do", .handle = "h" }, NULL);
  gsize size = g_bytes_get_size (bytes);
  gboolean met_unknown_node = FALSE;

  for (gsize word = 0; word < size / 4; word++) {
    g_autofree guint32 *words = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
    g_autoptr (CsScene) cut = open_file (put_bytes ("cut.3do", words, 4 * word + 1));
    g_autoptr (CsScene) changed = NULL;

    words[word] = 0x7ffffff0;
    changed = open_file (put_bytes ("changed.3do", words, size));
    g_assert_true (cut->unreadable);
    met_unknown_node |= changed->unreadable && strstr (changed->problems.items[0]->message,
                                                       "unknown type 0xF0. Its handles are “h”") != NULL;
  }
  g_assert_true (met_unknown_node);
}

static void
check_real_file (char **row)
{
  g_autofree char *path = g_build_filename (real_data ("scenes/ase"), row[0], NULL);
  g_autoptr (CsScene) scene = open_file (path);
  g_autofree char *corners = g_strjoin (" ", row[4], row[5], NULL);
  CsText numbers = cs_text_from_string (corners);
  float v[6];

  g_assert_cmpuint (scene->actors.len, ==, g_ascii_strtoull (row[1], NULL, 10));
  g_assert_cmpuint (scene->bsp_model->n_vertices, ==, g_ascii_strtoull (row[2], NULL, 10));
  g_assert_cmpuint (scene->bsp_model->soup.n_polygons, ==, g_ascii_strtoull (row[3], NULL, 10));
  g_assert_cmpuint (cs_text_take_floats (&numbers, v, 6), ==, 6);
  assert_vec3 (scene->bsp_model->bounds.min, v[0], v[1], v[2], 1e-4);
  assert_vec3 (scene->bsp_model->bounds.max, v[3], v[4], v[5], 1e-4);
  g_assert_cmpuint (scene->bsp_model->bsp->depth, <=, 50);
  cs_scene_unref (assert_exports (scene, &(CsOutput){ .path = "real.3do" }));
}

static void
test_real_files (void)
{
  const char *table = real_data ("expected/ase.tsv");
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (table == NULL)
    return;
  text = get_file (table);
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 1 + 11);
  for (guint i = 1; lines[i] != NULL; i++) {
    g_auto (GStrv) row = g_strsplit (lines[i], "\t", -1);

    check_real_file (row);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/ase/diagnostics", test_diagnostics);
  test_add ("/ase/bad-files-name-the-line", test_bad_files);
  test_add ("/ase/real-files-count-and-paint-alike", test_real_files);
  test_add ("/3do/paints-in-order-and-reads-back", test_3do);
  test_add ("/3do/damage-is-refused", test_damaged_3do);
  return g_test_run ();
}
