#include "importers/io/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

char *
cs_system_dup_native_path (const char *path)
{
  return g_strdup (path);
}

gboolean
cs_system_list_folder (const char *path, GPtrArray *names, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GDir) dir = g_dir_open (path, 0, &cause);

  if (dir == NULL) {
    g_set_error_literal (error, G_IO_ERROR, (int) g_io_error_from_file_error ((GFileError) cause->code),
                         cause->message);
    return FALSE;
  }
  for (const char *name = g_dir_read_name (dir); name != NULL; name = g_dir_read_name (dir))
    g_ptr_array_add (names, g_strdup (name));
  return TRUE;
}

int
cs_system_open_for_reading (const char *path, GError **error)
{
  int fd = g_open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);

  if (fd < 0)
    cs_system_fail (error, errno);
  return fd;
}

/* The temporary file starts with the old one's mode, so a private file is never readable by others. The umask
 * may take bits away, which are then put back. */
gboolean
cs_system_replace (const char *path, GBytes *contents, gboolean is_durable, GError **error)
{
  const GFileSetContentsFlags flags =
    G_FILE_SET_CONTENTS_CONSISTENT |
    (is_durable ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_ONLY_EXISTING);
  gsize len;
  const char *data = g_bytes_get_data (contents, &len);
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  if (!g_file_set_contents_full (path, data != NULL ? data : "", (gssize) len, flags,
                                 exists ? (int) (status.st_mode & 0777) : 0666, error))
    return FALSE;
  if (exists)
    g_chmod (path, status.st_mode & 0777);
  return TRUE;
}

gboolean
cs_system_may_write (const char *path, GError **error)
{
  return g_access (path, W_OK) == 0 || cs_system_fail (error, errno);
}

char *
cs_system_resolve (const char *path)
{
  char *real = realpath (path, NULL), *copy = g_strdup (real);

  free (real);
  return copy;
}

char *
cs_system_canonicalize (const char *path, const char *folder)
{
  return g_canonicalize_filename (path, folder);
}

gboolean
cs_system_path_has_prefix (const char *path, const char *prefix)
{
  return g_str_has_prefix (path, prefix);
}

int
cs_system_lock (const char *path)
{
  int lock = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (lock < 0 || flock (lock, LOCK_EX | LOCK_NB) == 0)
    return lock;
  g_close (lock, NULL);
  return CS_NO_LOCK;
}
