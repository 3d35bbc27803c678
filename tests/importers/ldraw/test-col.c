#include "importers/col/col.h"
#include "tests/importers/support.h"

#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define WALL UPRIGHT "8 12 0 0.5 10.5 8.5"

static CsColliderDesc *
read_string (const char *text)
{
  return cs_col_read (cs_text_from_string (text), "a.col", 0);
}

static CsColliderDesc *
read_path (const char *path)
{
  return cs_col_load (&(CsAsset){ .path = path });
}

static void
assert_two_walls (CsColliderDesc *desc)
{
  g_assert_cmpstr (summarize (&desc->base.problems), ==, "");
  g_assert_cmpuint (desc->n_shapes, ==, 2);
  for (guint i = 0; i < 2; i++) {
    CsAabb bounds = cs_shape_bounds (&desc->shapes[i], &CS_TRANSFORM_IDENTITY);

    assert_vec3 (bounds.min, 7.5, 1.5, -8.5, 1e-5);
    assert_vec3 (bounds.max, 8.5, 22.5, 8.5, 1e-5);
  }
  cs_collider_desc_unref (desc);
}

static void
test_half_extents (void)
{
  assert_two_walls (read_string (WALL "\n" WALL " null\n"));
}

/* X runs along Y, Y along Z and Z along X. Read as an LDraw matrix, the extents would be 2, 3, 1. */
static void
test_axes (void)
{
  g_autoptr (CsColliderDesc) desc = read_string ("9 0  0 1 0  0 0 1  1 0 0  0 0 0  1 2 3");

  assert_vec3 (cs_shape_bounds (&desc->shapes[0], &CS_TRANSFORM_IDENTITY).max, 3, 1, 2, 1e-6);
}

static void
test_spellings (void)
{
  static const char *const texts[] = {
    "\xef\xbb\xbf" WALL "\r\n\r\n" WALL,
    WALL "\r" WALL " NULL\r\x1a",
    "  8192\t0\t1.0000 -1.192093E-07 0 0 1 0 0 0 +1 8. 1.2e1 -0 .5 10.50000000000000000001 8.5 \n" WALL,
    UPRIGHT "8 12 0 0,5 10,5 8,5\n" WALL,
  };
  static const char *const encodings[] = { "UTF-16", "UTF-16LE", "UTF-16BE" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_two_walls (read_path (put_file ("a.col", texts[i])));
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++) {
    gsize len;
    g_autofree char *wide = g_convert (WALL "\r\n" WALL, -1, encodings[i], "UTF-8", NULL, &len, NULL);

    assert_two_walls (read_path (put_bytes ("a.col", wide, len)));
  }
}

static void
test_bad_lines (void)
{
  g_autoptr (CsColliderDesc) desc = read_string (
    WALL "\n\n" UPRIGHT "1 2 3\n" UPRIGHT "0 0 0 1 x\033 1\n9.5 0\n" WALL " 7\n" WALL " " WALL "\n" WALL);

  g_assert_cmpstr (summarize (&desc->base.problems), ==,
                   "parse-error:3 parse-error:4 parse-error:5 parse-error:6 parse-error:7");
  assert_contains (desc->base.problems.items[0]->message, "but found 14");
  assert_contains (desc->base.problems.items[1]->message, "field 16, but found “x\xef\xbf\xbd”");
  assert_contains (desc->base.problems.items[4]->message, "but found 34");
  g_assert_cmpuint (desc->n_shapes, ==, 2);
  g_assert_cmpuint (desc->shapes[1].line, ==, 8);
}

static void
test_binary (void)
{
  g_autoptr (CsColliderDesc) binary = read_path (put_bytes ("a.col", "!!HS\0\1\2\n\3", 9));
  g_autoptr (CsColliderDesc) zeros = read_path (put_bytes ("b.col", "\0\0\0\0\0\0", 6));

  g_assert_cmpstr (summarize (&binary->base.problems), ==, "parse-error:1");
  assert_contains (binary->base.problems.items[0]->message, "binary");
  g_assert_cmpstr (summarize (&zeros->base.problems), ==, "parse-error:1");
}

static void
test_flood (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (CsColliderDesc) desc = NULL;

  for (int i = 0; i < 1000; i++)
    g_string_append (text, "junk\n");
  desc = read_string (g_string_append (text, WALL)->str);
  g_assert_cmpuint (desc->n_shapes, ==, 1);
  g_assert_cmpuint (desc->base.problems.len, ==, CS_MAX_REPEATS + 1);
  assert_contains (desc->base.problems.items[CS_MAX_REPEATS]->message, "900 more");
}

#ifdef G_OS_UNIX
static void
test_unreadable (void)
{
  g_autoptr (CsColliderDesc) fifo = NULL;

  g_assert_no_errno (mkfifo (scratch ("pipe.col"), 0600));
  fifo = read_path (scratch ("pipe.col"));
  g_assert_cmpstr (summarize (&fifo->base.problems), ==, "parse-error:0");
}
#endif

static char *
export_text (const char *col, CsExportFlags flags)
{
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsScene) scene = NULL;

  put_file ("7.dat", TRIANGLE);
  scene = load (index, put_file ("7.col", col));
  g_assert_true (cs_export_file (scene, &(CsOutput){ .path = scratch ("7COL.ldr"), .flags = flags }, NULL));
  return get_file (scratch ("7COL.ldr"));
}

static void
test_preview (void)
{
  g_autofree char *plain =
    export_text (WALL "\n9 0 0 1 0 0 0 1 1 0 0 4 5 6 1 -2 3\n" UPRIGHT "0 0 0 0 1 1", CS_EXPORT_PLAIN);
  g_autofree char *overlay = export_text (WALL, CS_EXPORT_OVERLAY);

  assert_contains (plain, "0 Name: 7COL.ldr\n");
  g_assert_true (g_str_has_suffix (
    plain, "\n1 4 8 12 0 0.5 0 0 0 10.5 0 0 0 8.5 box.dat\n1 4 4 5 6 0 0 3 1 0 0 0 2 0 box.dat\n"));
  g_assert_true (g_str_has_suffix (overlay, "box.dat\n1 47" IN_PLACE "7.dat\n"));
}

#ifdef G_OS_UNIX
static void
test_write (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("new", 3);
  g_autoptr (GError) error = NULL;
  g_autofree char *through_link = NULL;
  g_autofree char *old_name = NULL;
  GStatBuf status;

  g_chmod (put_file ("real.ldr", "old"), 0640);
  g_assert_no_errno (link (scratch ("real.ldr"), scratch ("kept.ldr")));
  g_assert_no_errno (symlink ("real.ldr", scratch ("link.ldr")));
  g_assert_true (cs_file_write (scratch ("link.ldr"), bytes, NULL));

  /* The second name still has the old text, so the file was replaced and never written into. */
  through_link = get_file (scratch ("real.ldr"));
  old_name = get_file (scratch ("kept.ldr"));
  g_assert_cmpstr (through_link, ==, "new");
  g_assert_cmpstr (old_name, ==, "old");
  g_stat (scratch ("real.ldr"), &status);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);

  g_assert_false (cs_file_write (scratch ("nowhere/a.ldr"), bytes, &error));
  assert_contains (error->message, "nowhere/a.ldr");
}
#endif

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/col/sizes-are-half-extents", test_half_extents);
  test_add ("/col/each-triple-is-an-axis", test_axes);
  test_add ("/col/every-spelling-reads-alike", test_spellings);
  test_add ("/col/a-bad-line-costs-only-itself", test_bad_lines);
  test_add ("/col/binary-files-are-named-as-such", test_binary);
  test_add ("/col/a-flood-of-faults-is-summed-up", test_flood);
#ifdef G_OS_UNIX
  test_add ("/col/pipes-are-refused", test_unreadable);
#endif
  test_add ("/preview/columns-are-axes-times-half-extents", test_preview);
#ifdef G_OS_UNIX
  test_add ("/file/writing-replaces-and-keeps-links-and-mode", test_write);
#endif
  return g_test_run ();
}
