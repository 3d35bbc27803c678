/* Files on disk. The error of a failed write names the file and the cause. That of a failed read gives only
 * the cause, and the caller adds the name. */
#pragma once

#include <gio/gio.h>

/* A path that starts with this is of a file that is compiled in. */
#define CS_RESOURCE_SCHEME "resource://"

/* The path of a model that is only in memory. It is in no folder, so no file lies beside it. */
#define CS_UNNAMED_MODEL "unnamed.ldr"

/* The path of a file that has been opened is absolute, so it is never taken for that. */
static inline gboolean
cs_path_is_unnamed (const char *path)
{
  return g_str_equal (path, CS_UNNAMED_MODEL);
}

/* Pass this as @head to read a whole file. One that is larger than CS_MAX_FILE_BYTES is then refused. */
#define CS_READ_ALL 0

/* Like g_file_test(), but also for a path that is longer than Windows ordinarily allows. */
gboolean cs_file_test (const char *path, GFileTest test);

/* The names in the folder at @path, in no order. There are none if it cannot be read. */
GPtrArray *cs_file_list_folder (const char *path);

/* Reads a regular file, or only its first @head bytes. Pipes and devices are refused rather than waited for.
 */
GBytes *cs_file_read (const char *path, gsize head, GError **error);

/* Writes atomically: after a failure the file is as it was. An existing file keeps its permissions, and a
 * symbolic link its target, if that passes cs_file_check_link(). */
gboolean cs_file_write (const char *path, GBytes *contents, GError **error);

/* Like cs_file_write(), but flushes to the disk even if the file is new, and follows any link. Use it for the
 * user's own work, which cannot be generated again. */
gboolean cs_file_write_durably (const char *path, GBytes *contents, GError **error);

/* Fails if @path is a link to a file that has another extension, such as a picture's name that leads to a
 * model. Writing there would replace something that was never meant. */
gboolean cs_file_check_link (const char *path, GError **error);

/* Removes a file, a link or an empty folder. */
gboolean cs_file_remove (const char *path, GError **error);

/* Whether @a and @b are equal, or both NULL. */
static inline gboolean
cs_bytes_equal0 (GBytes *a, GBytes *b)
{
  return a == b || (a != NULL && b != NULL && g_bytes_equal (a, b));
}

/* Makes sure that there is a folder at @path, and that it can be written to. */
gboolean cs_file_make_folder (const char *path, GError **error);

/* An absolute path without symbolic links, if it exists, by which two files can be compared. */
char *cs_file_resolve (const char *path);

/* Like cs_file_resolve(), but the last component keeps its name even if it is a link. */
char *cs_file_resolve_folder_of (const char *path);

/* Like g_build_filename(), but with forward slashes on every system, so that paths can be compared as text.
 */
#define cs_path_build(...) g_build_path ("/", __VA_ARGS__)

/* The last component of @path, as a pointer into it. */
const char *cs_path_get_name (const char *path);

/* @name, which may have backslashes, as an absolute path in @folder. */
char *cs_path_within (const char *folder, const char *name);

/* The path of the regular file that @name means in @folder, or NULL. Each of its components is taken as it is
 * spelled if that exists, and else in any letter case. */
char *cs_path_find_any_case (const char *folder, const char *name);

/* Whether @path is @folder or lies below it. "/" stands for every drive. */
gboolean cs_file_is_within (const char *path, const char *folder);

/* Sets G_IO_ERROR_MESSAGE_TOO_LARGE and returns FALSE if @size is above CS_MAX_FILE_BYTES. */
gboolean cs_file_check_size (guint64 size, GError **error);
