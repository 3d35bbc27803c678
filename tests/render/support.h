/* Judging pixels. */
#pragma once

#include "src/render/image.h"

typedef enum {
  HUE_GREY,
  HUE_RED,
  HUE_AMBER,
  HUE_GREEN,
  HUE_BLUE,
} Hue;

Hue hue_of (guint32 pixel);

/* The share of the image that has @hue, from 0 to 1. */
double share_of (const CsImage *image, Hue hue);

CsImage *load_png (const char *path);
