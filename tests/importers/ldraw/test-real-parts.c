/* The community's colliders against figures from a separate reader. */
#include "importers/catalog/check.h"
#include "importers/col/col.h"
#include "importers/parts/part.h"
#include "tests/importers/support.h"

#include <string.h>

enum {
  NAME,
  BOXES,
  GEOMETRY,
  TRIANGLES,
  MIN_CORNER,
  MAX_CORNER,
  PROTRUSION
};

static void
assert_corner (CsVec3 corner, const char *text)
{
  g_auto (GStrv) want = g_strsplit (text, " ", 3);

  assert_vec3 (corner, g_ascii_strtod (want[0], NULL), g_ascii_strtod (want[1], NULL),
               g_ascii_strtod (want[2], NULL), 0.002);
}

static void
assert_row (const CsScene *scene, char **row, guint counts[CS_N_CODES])
{
  const CsActor *actor = cs_scene_get_actor (scene, 0);
  g_autoptr (CsHealthReport) health = cs_check_scene (scene);
  gboolean whole = g_str_equal (row[GEOMETRY], "whole");

  g_assert_cmpuint (actor->collider->n_shapes, ==, g_ascii_strtoull (row[BOXES], NULL, 10));
  g_assert_cmpuint (actor->mesh->n_triangles, ==, g_ascii_strtoull (row[TRIANGLES], NULL, 10));
  g_assert_cmpint (actor->mesh->source->whole, ==, whole);
  if (actor->mesh->n_triangles > 0) {
    assert_corner (actor->mesh->bounds.min, row[MIN_CORNER]);
    assert_corner (actor->mesh->bounds.max, row[MAX_CORNER]);
  }
  g_assert_cmpint (cs_diagnostics_find (health->diagnostics, CS_CODE_PROTRUDES) != NULL, ==,
                   whole && g_ascii_strtod (row[PROTRUSION], NULL) > 0.1);
  g_assert_cmpuint (cs_diagnostics_count (health->diagnostics, CS_SEVERITY_ERROR), ==, 0);
  for (guint i = 0; i < health->diagnostics->len; i++)
    counts[health->diagnostics->items[i]->code]++;
}

static gboolean
is_decorated (const CsAsset *part)
{
  g_autofree char *text = get_file (part->path);

  return strstr (text, "tex.dat") != NULL;
}

static void
test_expected (void)
{
  g_autofree char *table = real_data ("") != NULL ? get_file (real_data ("expected/custom-parts.tsv")) : NULL;
  g_auto (GStrv) lines = NULL;
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsCatalog) catalog = NULL;
  g_autoptr (CsLdrawLoader) loader = NULL;
  guint counts[CS_N_CODES] = { 0 }, n_rows = 0, n_decorated = 0;

  if (table == NULL)
    return;
  lines = g_strsplit (table, "\n", -1);
  index = open_index (real_data ("custom-parts"), real_data ("ldraw"), NULL);
  catalog = cs_catalog_new_for_folder (index, index->libraries[0], real_data ("custom-parts/collider"));
  loader = cs_ldraw_loader_new (index, CS_DETAIL_MEASURE, NULL);

  for (char **line = lines + 1; **line != '\0'; line++) {
    g_auto (GStrv) row = g_strsplit (*line, "\t", -1);
    guint part = cs_catalog_find (catalog, row[NAME]);
    g_autoptr (CsScene) scene = NULL;

    g_assert_cmpuint (part, <, catalog->n_parts);
    scene = cs_ldraw_part_load (loader, &catalog->parts[part], NULL);

    /* The table was made without the rule that NNNNtex.dat is NNNN.dat, so it has no geometry for four parts.
     */
    if (g_str_equal (row[GEOMETRY], "none") && cs_scene_get_actor (scene, 0)->mesh->n_triangles > 0) {
      n_decorated += is_decorated (catalog->parts[part].files[CS_ATTACHMENT_GEOMETRY]);
    } else {
      assert_row (scene, row, counts);
      n_rows++;
    }
  }
  g_assert_cmpuint (n_rows, ==, 3160);
  g_assert_cmpuint (n_decorated, ==, 4);
  g_assert_cmpuint (catalog->n_parts, ==, 3164);
  g_assert_cmpuint (counts[CS_CODE_PROTRUDES], ==, 17);
  g_assert_cmpuint (counts[CS_CODE_COLLIDER_EMPTY], ==, 172);
}

static GPtrArray *
lines_starting (const char *path, const char *prefix)
{
  g_autofree char *text = get_file (path);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (char **line = lines; *line != NULL; line++) {
    if (g_str_has_prefix (*line, prefix))
      g_ptr_array_add (rows, g_strsplit (*line, " ", -1));
  }
  return rows;
}

/* Works the corners out from the text of both files, with none of the product's code. */
static void
assert_same_corners (char **col, char **ldr)
{
  for (int corner = 0; corner < 8; corner++) {
    for (int k = 0; k < 3; k++) {
      double want = g_ascii_strtod (col[11 + k], NULL), got = g_ascii_strtod (ldr[2 + k], NULL);

      for (int axis = 0; axis < 3; axis++) {
        double sign = corner >> axis & 1 ? 1 : -1;

        want +=
          sign * g_ascii_strtod (col[2 + 3 * axis + k], NULL) * fabs (g_ascii_strtod (col[14 + axis], NULL));
        got += sign * g_ascii_strtod (ldr[5 + 3 * k + axis], NULL);
      }
      g_assert_cmpfloat_with_epsilon (got, want, 1e-3);
    }
  }
}

static void
test_corners (gconstpointer name)
{
  g_autoptr (CsLibraryIndex) index =
    real_data ("") != NULL ? open_index (real_data ("custom-parts"), real_data ("ldraw"), NULL) : NULL;
  g_autoptr (CsScene) scene = NULL;
  g_autoptr (GPtrArray) boxes = NULL;
  g_autoptr (GPtrArray) placements = NULL;

  if (index == NULL)
    return;
  scene = load (index, name);
  g_assert_true (
    cs_export_file (scene, &(CsOutput){ .path = scratch ("out.ldr"), .flags = CS_EXPORT_PLAIN }, NULL));
  boxes = lines_starting (cs_scene_get_actor (scene, 0)->collider->base.file, "9 ");
  placements = lines_starting (scratch ("out.ldr"), "1 4 ");
  g_assert_cmpuint (boxes->len, >, 0);
  g_assert_cmpuint (placements->len, ==, boxes->len);
  for (guint i = 0; i < boxes->len; i++)
    assert_same_corners (g_ptr_array_index (boxes, i), g_ptr_array_index (placements, i));
}

static guint
count_changed_lines (GBytes *a, GBytes *b)
{
  CsLines first = cs_lines_begin (cs_text_from_bytes (a)), second = cs_lines_begin (cs_text_from_bytes (b));
  guint count = 0;

  for (CsText x, y; cs_lines_next (&first, &x);) {
    g_assert_true (cs_lines_next (&second, &y));
    count += x.len != y.len || memcmp (x.data, y.data, x.len) != 0;
  }
  g_assert_cmpuint (first.rest.len, ==, second.rest.len);
  return count;
}

static void
test_round_trip (void)
{
  const char *folder = real_data ("custom-parts/collider");
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  guint n_files = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL; n_files++) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autoptr (GBytes) original = cs_file_read (path, CS_READ_ALL, NULL);
    g_autoptr (CsColliderDesc) desc = cs_col_parse (original, path);
    g_autoptr (GBytes) same = cs_col_write (desc);
    g_autoptr (GBytes) edited = NULL;

    g_assert_true (g_bytes_equal (same, original));
    if (desc->n_shapes == 0)
      continue;
    desc->shapes[n_files % desc->n_shapes].box.center.y += 1;
    edited = cs_col_write (desc);
    g_assert_cmpuint (count_changed_lines (original, edited), ==, 1);
  }
  g_assert_cmpuint (n_files, ==, dir != NULL ? 3164 : 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/real/custom-parts-match-the-reference", test_expected);
  test_add_data ("/real/preview-corners/turned-studs", "3486", test_corners);
  test_add_data ("/real/preview-corners/oblique-boxes", "42938", test_corners);
  test_add ("/real/colliders-round-trip-and-an-edit-changes-one-line", test_round_trip);
  return g_test_run ();
}
