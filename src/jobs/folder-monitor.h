/* Tells when something changes in a set of folders.
 *
 * Signals: changed (const char *path), on the main loop. */
#pragma once

#include <gio/gio.h>

#define CS_TYPE_WATCH (cs_watch_get_type ())
G_DECLARE_FINAL_TYPE (CsWatch, cs_watch, CS, WATCH, GObject)

CsWatch *cs_watch_new (void);

/* Watches @path if it is a folder, else the nearest folder above it, which for a member of a zip is the
 * zip's. It touches the disk, so call it on a worker, before the watch is shared. */
void cs_watch_add (CsWatch *self, const char *path);
