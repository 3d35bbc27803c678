#include "tests/render/support.h"

#include <png.h>

Hue
hue_of (guint32 pixel)
{
  int r = (int) (pixel >> 24), g = (int) (pixel >> 16 & 0xff), b = (int) (pixel >> 8 & 0xff);

  if (b > r + 40 && b > g + 20)
    return HUE_BLUE;
  if (g > r + 40 && g > b + 20)
    return HUE_GREEN;
  if (r > b + 60)
    return g > b + 40 ? HUE_AMBER : HUE_RED;
  return HUE_GREY;
}

double
share_of (const CsImage *image, Hue hue)
{
  int count = 0;

  for (int y = 0; y < image->height; y++) {
    for (int x = 0; x < image->width; x++)
      count += hue_of (cs_image_get_pixel (image, x, y)) == hue;
  }
  return (double) count / image->width / image->height;
}

CsImage *
load_png (const char *path)
{
  png_image png = { .version = PNG_IMAGE_VERSION };
  CsImage *image = g_new (CsImage, 1);

  g_assert_true (png_image_begin_read_from_file (&png, path));
  png.format = PNG_FORMAT_RGBA;
  *image = (CsImage){ (int) png.width, (int) png.height, g_malloc_n ((gsize) png.width * png.height, 4) };
  g_assert_true (png_image_finish_read (&png, NULL, image->pixels, -4 * image->width, NULL));
  return image;
}
