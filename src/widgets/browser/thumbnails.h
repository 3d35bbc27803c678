/* The thumbnails that tiles have asked for, made one at a time in the background and kept for a while.
 *
 * Nothing is queued: each time one is ready, the tiles that are on the screen ask again. So those that were
 * scrolled past cost nothing.
 *
 * Signals: changed () */
#pragma once

#include "src/library/library-manager.h"
#include "src/library/thumbnailer.h"

#include <gtk/gtk.h>

#define CS_TYPE_THUMBNAILS (cs_thumbnails_get_type ())
G_DECLARE_FINAL_TYPE (CsThumbnails, cs_thumbnails, CS, THUMBNAILS, GObject)

CsThumbnails *cs_thumbnails_new (GListStore *jobs, CsLibraryManager *libraries);

/* The picture of the part @name, or NULL for now. One that is out of date serves until the next is ready. Of
 * those that are lacking, the one with the lowest @position is made first. */
GdkTexture *cs_thumbnails_ask (CsThumbnails *self, const char *name, guint position, CsThumbnailStyle style);
