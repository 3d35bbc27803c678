/* Tells when something changes in a set of folders.
 *
 * Signals: changed (const char *path), on the main loop. */
#pragma once

#include <gio/gio.h>

#define CS_TYPE_FOLDER_MONITOR (cs_folder_monitor_get_type ())
G_DECLARE_FINAL_TYPE (CsFolderMonitor, cs_folder_monitor, CS, FOLDER_MONITOR, GObject)

CsFolderMonitor *cs_folder_monitor_new (void);

/* Watches @path if it is a folder, else the nearest folder above it, which for a member of a zip is the
 * zip's. It touches the disk, so call it on a worker, before the monitor is shared. */
void cs_folder_monitor_add (CsFolderMonitor *self, const char *path);
