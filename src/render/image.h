/* An image that was read back from OpenGL, and its encoding as PNG. */
#pragma once

#include <gio/gio.h>

typedef struct {
  int width;
  int height;
  guint8 *pixels; /* RGBA, with the bottom row first, as OpenGL gives it */
} CsImage;

/* 0xRRGGBBAA at a position counted from the top left. */
guint32 cs_image_get_pixel (const CsImage *image, int x, int y);

/* Encodes @image as an opaque PNG. */
GBytes *cs_image_encode_png (const CsImage *image, GError **error);

/* Writes @image to @path as an opaque PNG, atomically. */
gboolean cs_image_save_png (const CsImage *image, const char *path, GError **error);
void cs_image_free (CsImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsImage, cs_image_free)
