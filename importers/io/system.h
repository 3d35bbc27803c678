/* What differs between the systems' files. system-unix.c and system-windows.c each have all of it. */
#pragma once

#include <gio/gio.h>

#define CS_NO_LOCK (-1)

/* @path in the form that GLib's functions take, however long it is. */
char *cs_system_dup_native_path (const char *path);

/* Adds the name of everything in the folder at @path to @names, which owns them. */
gboolean cs_system_list_folder (const char *path, GPtrArray *names, GError **error);

/* A descriptor, or -1. Opening does not wait for a pipe. */
int cs_system_open_for_reading (const char *path, GError **error);

/* Gives the file at @path, which need not exist, its new @contents in one step. With @is_durable, a new file
 * is flushed to the disk as an existing one always is. */
gboolean cs_system_replace (const char *path, GBytes *contents, gboolean is_durable, GError **error);

/* Whether the user is allowed to change the file or the folder that is at @path. */
gboolean cs_system_may_write (const char *path, GError **error);

/* The real path of what is at @path, or NULL. Like the next, it has only forward slashes. */
char *cs_system_resolve (const char *path);

/* @path made absolute from @folder, which may be NULL for the current one, with no "." and "..". */
char *cs_system_canonicalize (const char *path, const char *folder);

/* Whether @path begins with @prefix, as the system compares names. */
gboolean cs_system_path_has_prefix (const char *path, const char *prefix);

/* Creates the file at @path and locks it. Returns a descriptor, or CS_NO_LOCK if another has the lock. The
 * system lets go when that is closed, or however its holder ends. */
int cs_system_lock (const char *path);

/* Sets @error from a value of errno. Returns FALSE. */
static inline gboolean
cs_system_fail (GError **error, int code)
{
  g_set_error_literal (error, G_IO_ERROR, (int) g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}
