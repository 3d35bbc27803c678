#include "importers/io/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <io.h>
#include <string.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* With these, a path may be longer than 260 characters. */
#define LONG_PREFIX "\\\\?\\"
#define LONG_NETWORK_PREFIX "\\\\?\\UNC"
#define LONGEST_PATH 32768
#define LONGEST_ORDINARY_PATH 248

/* A virus scanner or an indexer holds a file for a moment after it changes. The pauses between tries double
 * up to this many milliseconds, which makes 1.2 s in all. */
#define LONGEST_PAUSE 630

char *
cs_system_canonicalize (const char *path, const char *folder)
{
  g_autofree char *current = folder == NULL ? g_get_current_dir () : NULL;
  const char *base = folder != NULL ? folder : current;

  /* GLib takes a path such as /parts for absolute, though it lacks the drive. */
  g_autofree char *full =
    G_IS_DIR_SEPARATOR (path[0]) && !G_IS_DIR_SEPARATOR (path[1]) && base[0] != '\0' && base[1] == ':'
      ? g_strdup_printf ("%c:%s", base[0], path)
      : NULL;

  return g_strdelimit (g_canonicalize_filename (full != NULL ? full : path, base), "\\", '/');
}

/* Windows refuses an ordinary path to a folder from 248 characters on, and to a file from 260. */
char *
cs_system_dup_native_path (const char *path)
{
  g_autofree char *full = g_strdelimit (cs_system_canonicalize (path, NULL), "/", '\\');

  if (strlen (full) < LONGEST_ORDINARY_PATH || g_str_has_prefix (full, LONG_PREFIX))
    return g_strdup (path);
  return g_str_has_prefix (full, "\\\\") ? g_strconcat (LONG_NETWORK_PREFIX, full + 1, NULL)
                                         : g_strconcat (LONG_PREFIX, full, NULL);
}

/* NULL if @path is not UTF-8. */
static wchar_t *
to_native (const char *path)
{
  g_autofree char *native = cs_system_dup_native_path (path);

  return g_utf8_to_utf16 (native, -1, NULL, NULL, NULL);
}

/* Sets @code to Windows' error if it returns INVALID_HANDLE_VALUE. */
static HANDLE
open_handle (const char *path, DWORD access, DWORD sharing, DWORD disposition, DWORD flags, DWORD *code)
{
  g_autofree wchar_t *native = to_native (path);
  HANDLE handle =
    CreateFileW (native != NULL ? native : L"", access, sharing, NULL, disposition, flags, NULL);

  *code = handle == INVALID_HANDLE_VALUE ? GetLastError () : ERROR_SUCCESS;
  return handle;
}

/* The usual causes get the messages that they have on other systems. */
static gboolean
fail (GError **error, DWORD code)
{
  g_autofree char *message = NULL;

  if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME)
    return cs_system_fail (error, ENOENT);
  if (code == ERROR_ACCESS_DENIED)
    return cs_system_fail (error, EACCES);
  message = code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION
              ? g_strdup (_ ("Another program, such as Studio, has it open. Close it there and try again"))
              : g_win32_error_message ((int) code);
  g_set_error_literal (error, G_IO_ERROR, (int) g_io_error_from_win32_error ((int) code), message);
  return FALSE;
}

/* Whether something is at @path, and has all of @attributes. */
static gboolean
exists_as (const char *path, DWORD attributes)
{
  g_autofree wchar_t *native = to_native (path);
  DWORD found = native != NULL ? GetFileAttributesW (native) : INVALID_FILE_ATTRIBUTES;

  return found != INVALID_FILE_ATTRIBUTES && (found & attributes) == attributes;
}

/* GDir has room for only 260 characters. */
gboolean
cs_system_list_folder (const char *path, GPtrArray *names, GError **error)
{
  g_autofree char *pattern = g_build_filename (path, "*", NULL);
  g_autofree wchar_t *native = to_native (pattern);
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW (native != NULL ? native : L"", &entry);

  if (search == INVALID_HANDLE_VALUE) {
    DWORD code = GetLastError ();

    /* The root of an empty drive does not even have "." and "..". */
    return (code == ERROR_FILE_NOT_FOUND && exists_as (path, FILE_ATTRIBUTE_DIRECTORY)) || fail (error, code);
  }
  do {
    g_autofree char *name = g_utf16_to_utf8 (entry.cFileName, -1, NULL, NULL, NULL);

    if (name != NULL && !g_str_equal (name, ".") && !g_str_equal (name, ".."))
      g_ptr_array_add (names, g_steal_pointer (&name));
  } while (FindNextFileW (search, &entry));
  FindClose (search);
  return TRUE;
}

/* Takes over @handle. */
static int
to_descriptor (HANDLE handle)
{
  int fd = _open_osfhandle ((intptr_t) handle, _O_RDONLY | _O_BINARY);

  if (fd < 0)
    CloseHandle (handle);
  return fd;
}

int
cs_system_open_for_reading (const char *path, GError **error)
{
  DWORD code;
  HANDLE handle = open_handle (path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, 0, &code);
  int fd = code == ERROR_SUCCESS ? to_descriptor (handle) : -1;

  if (code == ERROR_ACCESS_DENIED && exists_as (path, FILE_ATTRIBUTE_DIRECTORY))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("It is not a regular file"));
  else if (fd < 0)
    fail (error, code != ERROR_SUCCESS ? code : ERROR_TOO_MANY_OPEN_FILES);
  return fd;
}

static DWORD
write_new (const char *path, GBytes *contents, gboolean flushes)
{
  DWORD code, n_written, size = (DWORD) g_bytes_get_size (contents);
  HANDLE handle = open_handle (path, GENERIC_WRITE, 0, CREATE_NEW, 0, &code);

  if (code != ERROR_SUCCESS)
    return code;
  if ((size > 0 && !WriteFile (handle, g_bytes_get_data (contents, NULL), size, &n_written, NULL)) ||
      (flushes && !FlushFileBuffers (handle)))
    code = GetLastError ();
  CloseHandle (handle);
  return code;
}

/* ReplaceFile gives the new file the access list and the attributes of the old one, which a move would not.
 * Where it gives up half way, the old file is at @backup, and is moved back. */
static DWORD
put_in_place (const wchar_t *from, const wchar_t *to, const wchar_t *backup)
{
  DWORD code;

  if (GetFileAttributesW (to) == INVALID_FILE_ATTRIBUTES)
    return MoveFileExW (from, to, 0) ? ERROR_SUCCESS : GetLastError ();
  code = ReplaceFileW (to, from, backup, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ? ERROR_SUCCESS
                                                                                      : GetLastError ();
  if (code == ERROR_SUCCESS)
    DeleteFileW (backup);
  else
    MoveFileExW (backup, to, 0);

  /* The caller has checked the permissions, so a refusal means that one of the files is in use. */
  return code == ERROR_ACCESS_DENIED || code == ERROR_UNABLE_TO_REMOVE_REPLACED ||
             code == ERROR_UNABLE_TO_MOVE_REPLACEMENT || code == ERROR_UNABLE_TO_MOVE_REPLACEMENT_2
           ? ERROR_SHARING_VIOLATION
           : code;
}

/* GLib's own deletes the old file when it cannot be replaced at once, which may lose both. */
gboolean
cs_system_replace (const char *path, GBytes *contents, gboolean is_durable, GError **error)
{
  g_autofree char *temporary = g_strdup_printf ("%s.%08x", path, g_random_int ());
  g_autofree char *aside = g_strconcat (temporary, ".old", NULL);
  g_autofree wchar_t *from = to_native (temporary), *to = to_native (path), *backup = to_native (aside);
  DWORD code = write_new (temporary, contents, is_durable || exists_as (path, 0));

  for (DWORD pause = 0; code == ERROR_SUCCESS || (code == ERROR_SHARING_VIOLATION && pause <= LONGEST_PAUSE);
       pause = 2 * pause + 10) {
    Sleep (pause);
    code = put_in_place (from, to, backup);
    if (code == ERROR_SUCCESS)
      return TRUE;
  }
  if (from != NULL)
    DeleteFileW (from);
  return fail (error, code);
}

/* Only opening it takes the access lists into account, such as that of Program Files. */
gboolean
cs_system_may_write (const char *path, GError **error)
{
  DWORD code;
  HANDLE handle =
    open_handle (path, FILE_WRITE_DATA, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &code);

  if (code == ERROR_SUCCESS)
    CloseHandle (handle);
  return code == ERROR_SUCCESS || code == ERROR_SHARING_VIOLATION || fail (error, code);
}

/* The result has the letter case of the names on the disk. */
char *
cs_system_resolve (const char *path)
{
  DWORD code, len;
  HANDLE handle = open_handle (path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &code);
  g_autofree wchar_t *native = NULL;
  g_autofree char *real = NULL;

  if (code != ERROR_SUCCESS)
    return NULL;
  native = g_new (wchar_t, LONGEST_PATH);
  len = GetFinalPathNameByHandleW (handle, native, LONGEST_PATH, FILE_NAME_NORMALIZED);
  CloseHandle (handle);
  real = len > 0 && len < LONGEST_PATH ? g_utf16_to_utf8 (native, -1, NULL, NULL, NULL) : NULL;
  if (real == NULL || !g_str_has_prefix (real, LONG_PREFIX))
    return NULL;
  return g_strdelimit (g_str_has_prefix (real, LONG_NETWORK_PREFIX)
                         ? g_strconcat ("/", real + strlen (LONG_NETWORK_PREFIX), NULL)
                         : g_strdup (real + strlen (LONG_PREFIX)),
                       "\\", '/');
}

gboolean
cs_system_path_has_prefix (const char *path, const char *prefix)
{
  g_autofree char *whole = g_strdelimit (g_utf8_casefold (path, -1), "\\", '/');
  g_autofree char *start = g_strdelimit (g_utf8_casefold (prefix, -1), "\\", '/');

  return strlen (path) >= strlen (prefix) && g_str_has_prefix (whole, start);
}

/* Nobody else can open the file meanwhile, and closing deletes it. */
int
cs_system_lock (const char *path)
{
  DWORD code;
  HANDLE handle =
    open_handle (path, GENERIC_READ | GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, &code);

  return code == ERROR_SUCCESS ? to_descriptor (handle) : CS_NO_LOCK;
}
