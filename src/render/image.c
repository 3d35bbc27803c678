#include "src/render/image.h"

#include "importers/io/file.h"

#include <glib/gi18n-lib.h>
#include <png.h>
#include <zlib.h>

static const guint8 *
row_at (const CsImage *image, int y)
{
  return image->pixels + 4 * (gsize) image->width * (gsize) (image->height - 1 - y);
}

guint32
cs_image_get_pixel (const CsImage *image, int x, int y)
{
  const guint8 *p = row_at (image, y) + 4 * (gsize) x;

  return (guint32) p[0] << 24 | (guint32) p[1] << 16 | (guint32) p[2] << 8 | p[3];
}

static void
append_bytes (png_structp png, png_bytep data, size_t len)
{
  g_byte_array_append (png_get_io_ptr (png), data, (guint) len);
}

static gboolean
encode (png_structp png, png_infop info, const CsImage *image, GByteArray *out)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  /* Renders are mostly flat colour, which the Up filter and run-length encoding pack well, in a fifth of the
   * usual time. */
  png_set_write_fn (png, out, append_bytes, NULL);
  png_set_filter (png, 0, PNG_FILTER_UP);
  png_set_compression_strategy (png, Z_RLE);
  png_set_IHDR (png, info, (png_uint_32) image->width, (png_uint_32) image->height, 8, PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info (png, info);
  png_set_filler (png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < image->height; y++)
    png_write_row (png, row_at (image, y));
  png_write_end (png, info);
  return TRUE;
}

GBytes *
cs_image_encode_png (const CsImage *image, GError **error)
{
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  GByteArray *out = g_byte_array_new ();
  gboolean encoded = info != NULL && encode (png, info, image, out);
  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (out);

  png_destroy_write_struct (&png, &info);
  if (!encoded)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be encoded as PNG"));
  return encoded ? g_steal_pointer (&bytes) : NULL;
}

gboolean
cs_image_save_png (const CsImage *image, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = cs_image_encode_png (image, error);

  return bytes != NULL && cs_file_write (path, bytes, error);
}

void
cs_image_free (CsImage *image)
{
  g_free (image->pixels);
  g_free (image);
}
