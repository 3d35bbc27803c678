/* Small pictures of parts with their colliders, from the cache or else drawn without a window. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/scene/format-options.h"
#include "importers/library/index.h"

/* In logical pixels. */
#define CS_THUMBNAIL_WIDTH 144
#define CS_THUMBNAIL_HEIGHT 108

typedef struct {
  int scale; /* Device pixels to a logical one */
  gboolean dark;
  gboolean shows_boxes;    /* Otherwise a building part is solid, so that its print shows */
  CsFormatOptions options; /* The options that scenes are read with */
} CsThumbnailStyle;

typedef struct CsThumbnailer CsThumbnailer;

CsThumbnailer *cs_thumbnailer_new (void);
void cs_thumbnailer_free (CsThumbnailer *thumbnailer);

/* The PNG for the part @name. Call it on one thread at a time, which has no OpenGL context of its own. */
GBytes *cs_thumbnailer_get (CsThumbnailer *thumbnailer, CsLibraryIndex *index, const char *name,
                            CsThumbnailStyle style, CsProgress *progress, GError **error);

/* Why nothing can be drawn at all, once that has been tried; else NULL. */
const char *cs_thumbnailer_get_problem (const CsThumbnailer *thumbnailer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsThumbnailer, cs_thumbnailer_free)
