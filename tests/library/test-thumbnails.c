#include "importers/io/cache.h"
#include "src/library/thumbnailer.h"
#include "tests/importers/support.h"
#include "tests/render/support.h"

#include <glib/gstdio.h>
#include <string.h>

#define CACHE ".cache/colliderscope/thumbnails/"
#define LIGHT ((CsThumbnailStyle){ .scale = 1, .shows_boxes = TRUE })

static CsImage *
get_image (const char *library, CsThumbnailStyle style, guint64 limit)
{
  g_autoptr (CsLibraryIndex) index = open_index (library, NULL);
  g_autoptr (CsThumbnailer) thumbnailer = cs_thumbnailer_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = NULL;

  cs_cache_set_limit (limit);
  png = cs_thumbnailer_get (thumbnailer, index, "1.dat", style, NULL, &error);
  g_assert_no_error (error);
  return load_png (put_bytes ("got.png", g_bytes_get_data (png, NULL), g_bytes_get_size (png)));
}

static void
assert_hue (const char *library, Hue hue)
{
  g_autoptr (CsImage) image = get_image (library, LIGHT, 1 << 20);

  g_assert_cmpfloat (share_of (image, hue), >, 0.03);
}

/* An entry that is written again is a new file. */
static void
test_reuse (void)
{
  g_autoptr (GDir) dir = NULL;
  g_autofree char *name = NULL;
  GStatBuf before, after;

  put_library ("reused", 1);
  assert_hue ("reused", HUE_GREEN);
  dir = g_dir_open (scratch (CACHE), 0, NULL);
  name = g_strconcat (CACHE, g_dir_read_name (dir), NULL);
  g_assert_no_errno (g_stat (scratch (name), &before));
  assert_hue ("reused", HUE_GREEN);
  g_assert_no_errno (g_stat (scratch (name), &after));
  g_assert_cmpuint (after.st_ino, ==, before.st_ino);
  g_assert_null (g_dir_read_name (dir));

  put_file ("reused/p/wedge.dat", "3 16 -2 -2 -2 2 2 2 2 -2 2\n");
  assert_hue ("reused", HUE_AMBER);
}

static void
test_zip (void)
{
  static const char part[] = SMALL_SOLID;

  put_zip ("l.zip", "", "parts/1.dat", part, "collider/1.col", UPRIGHT "0 0 0 5 5 5\n", NULL);
  assert_hue ("l.zip", HUE_GREEN);
  put_zip ("l.zip", "", "parts/1.dat", part, "collider/1.col", UPRIGHT "0 0 0 15.25 15.5 15.75\n", NULL);
  assert_hue ("l.zip", HUE_AMBER);
}

static void
test_style (void)
{
  g_autoptr (CsImage) image = NULL;

  put_library ("styled", 1);
  image = get_image ("styled", (CsThumbnailStyle){ .scale = 2, .dark = TRUE, .shows_boxes = TRUE }, 0);
  g_assert_cmpint (image->width, ==, 2 * CS_THUMBNAIL_WIDTH);
  g_assert_cmpuint (cs_image_get_pixel (image, 0, 0) >> 24, <, 64);
  g_assert_cmpuint (cs_cache_trim (G_MAXUINT64), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  cs_cache_use_user_folder ();
  test_add ("/thumbnails/one-is-reused-until-any-of-its-files-changes", test_reuse);
  test_add ("/thumbnails/one-from-a-zip-changes-with-the-zip", test_zip);
  test_add ("/thumbnails/they-follow-scale-and-style-and-need-no-cache", test_style);
  return g_test_run ();
}
