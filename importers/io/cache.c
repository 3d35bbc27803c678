#include "importers/io/cache.h"

#include "collision/base/hash.h"
#include "importers/io/file.h"

#include <glib/gstdio.h>
#include <stdint.h>

/* A file takes whole blocks of the disk. */
#define BLOCK 4096u

/* It has a byte for each block that is in use. Appending to it is safe for several programs at once, and
 * spares each of them a look at every entry. */
#define TALLY ".tally"

/* A copy of the setting, for the command line, which reads no settings. */
#define LIMIT ".limit"

/* From hash-sources.py. */
extern const uint64_t cs_source_hash;

/* Without a folder, the entries are all dropped when they take more bytes than this. */
#define MEMORY_LIMIT (32u << 20)

static struct {
  GMutex lock;
  const char *folder;  /* Interned; may be NULL */
  GHashTable *entries; /* Without a folder: from a pointer to a name to GBytes. May be NULL */
  gsize size;
} state;

void
cs_cache_set_folder (const char *folder)
{
  g_atomic_pointer_set (&state.folder, g_intern_string (folder));
}

void
cs_cache_use_user_folder (void)
{
  g_autofree char *folder = cs_path_build (g_get_user_cache_dir (), "colliderscope", NULL);

  cs_cache_set_folder (folder);
}

const char *
cs_cache_get_folder (void)
{
  return g_atomic_pointer_get (&state.folder);
}

static GBytes *
look_up_in_memory (guint64 name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&state.lock);
  GBytes *contents = state.entries != NULL ? g_hash_table_lookup (state.entries, &name) : NULL;

  return contents != NULL ? g_bytes_ref (contents) : NULL;
}

static void
store_in_memory (guint64 name, GBytes *contents)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&state.lock);

  if (state.entries == NULL || state.size > MEMORY_LIMIT) {
    g_clear_pointer (&state.entries, g_hash_table_unref);
    state.entries =
      g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, (GDestroyNotify) g_bytes_unref);
    state.size = 0;
  }
  g_hash_table_insert (state.entries, g_memdup2 (&name, sizeof name), g_bytes_ref (contents));
  state.size += g_bytes_get_size (contents);
}

static char *
locate_entry (const char *root, CsCacheKind kind, guint64 key)
{
  static const char *const folders[] = {
    [CS_CACHE_COLLIDERS] = "colliders", [CS_CACHE_CONNECTORS] = "connectors",
    [CS_CACHE_CONTACTS] = "contacts",   [CS_CACHE_PART_TYPES] = "part-types",
    [CS_CACHE_SCORES] = "fit-scores",   [CS_CACHE_THUMBNAILS] = "thumbnails",
  };
  g_autofree char *name =
    g_strdup_printf ("%s/%016" G_GINT64_MODIFIER "x", folders[kind], cs_hash_mix (cs_source_hash, key));

  return cs_path_build (root, name, NULL);
}

/* An entry ends with a seal: the hash of its key and its contents. Many systems do not record when a file was
 * read, so its time of change stands for that. */
static GBytes *
look_up_on_disk (const char *root, CsCacheKind kind, guint64 key)
{
  g_autofree char *path = locate_entry (root, kind, key);
  g_autoptr (GBytes) entry = cs_file_read (path, CS_READ_ALL, NULL);
  gsize size = 0;
  const char *data = entry != NULL ? g_bytes_get_data (entry, &size) : NULL;
  guint64 seal;

  if (data == NULL || size < sizeof seal)
    return NULL;
  size -= sizeof seal;
  memcpy (&seal, data + size, sizeof seal);
  if (seal != cs_hash_bytes (key, data, size))
    return NULL;
  g_utime (path, NULL);
  return g_bytes_new_from_bytes (entry, 0, size);
}

static guint64
read_limit (const char *root)
{
  g_autofree char *path = cs_path_build (root, LIMIT, NULL);
  g_autofree char *text = NULL;
  guint64 limit;

  return g_file_get_contents (path, &text, NULL, NULL) &&
             g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &limit, NULL)
           ? limit
           : CS_DEFAULT_CACHE_LIMIT;
}

void
cs_cache_set_limit (guint64 limit)
{
  const char *root = cs_cache_get_folder ();
  g_autofree char *path = cs_path_build (root, LIMIT, NULL);
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, limit);

  if (root != NULL && limit != read_limit (root) && g_mkdir_with_parents (root, 0700) == 0)
    g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

static guint64
round_to_blocks (guint64 size)
{
  return (size + BLOCK - 1) / BLOCK * BLOCK;
}

/* Counts @size bytes more as in use or, with the @mode "wb", as all that is. Returns what is then in use. */
static guint64
write_tally (const char *root, guint64 size, const char *mode)
{
  g_autofree char *path = cs_path_build (root, TALLY, NULL);
  g_autofree char *marks = g_strnfill (size / BLOCK, '.');
  FILE *file = g_fopen (path, mode);
  long len;

  if (file == NULL)
    return size;
  len = fputs (marks, file) >= 0 && fflush (file) == 0 ? ftell (file) : -1;
  fclose (file);
  return len >= 0 ? (guint64) len * BLOCK : size;
}

static void
store_on_disk (const char *root, CsCacheKind kind, guint64 key, GBytes *contents)
{
  g_autofree char *path = locate_entry (root, kind, key), *folder = g_path_get_dirname (path);
  guint64 seal = cs_hash_bytes (key, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
  g_autoptr (GBytes) entry = g_byte_array_free_to_bytes (g_byte_array_append (
    g_bytes_unref_to_array (g_bytes_ref (contents)), (const guint8 *) &seal, sizeof seal));
  guint64 limit = read_limit (root), size = round_to_blocks (g_bytes_get_size (entry)), used;

  if (size > limit || g_mkdir_with_parents (folder, 0700) != 0)
    return;

  /* A new tally has not counted what was there before. Trimming looks at every file, so it makes room for
   * many. */
  used = write_tally (root, size, "ab");
  if (used == size || used > limit) {
    cs_cache_trim (used > limit ? (limit - size) / 4 * 3 : limit - size);
    write_tally (root, size, "ab");
  }
  cs_file_write (path, entry, NULL);
}

GBytes *
cs_cache_look_up (CsCacheKind kind, guint64 key)
{
  const char *root = cs_cache_get_folder ();

  return root != NULL ? look_up_on_disk (root, kind, key)
                      : look_up_in_memory (cs_hash_mix (cs_hash_mix (0, kind), key));
}

void
cs_cache_store (CsCacheKind kind, guint64 key, GBytes *contents)
{
  const char *root = cs_cache_get_folder ();

  if (root != NULL)
    store_on_disk (root, kind, key, contents);
  else
    store_in_memory (cs_hash_mix (cs_hash_mix (0, kind), key), contents);
}

typedef struct {
  char *path;
  gint64 last_use;
  guint64 size;
} Entry;

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->path);
}

/* Appends the files in @folder and @depth levels below it. It follows no link. */
static void
list_entries (const char *folder, int depth, GArray *entries)
{
  g_autoptr (GPtrArray) names = cs_file_list_folder (folder);

  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);
    g_autofree char *path = cs_path_build (folder, name, NULL);
    GStatBuf status;

    if (*name == '.' || g_lstat (path, &status) != 0)
      continue;
    if (S_ISDIR (status.st_mode) && depth > 0)
      list_entries (path, depth - 1, entries);
    else if (S_ISREG (status.st_mode))
      g_array_append_vals (
        entries, &(Entry){ g_steal_pointer (&path), status.st_mtime, round_to_blocks (status.st_size) }, 1);
  }
}

static int
compare_last_use (gconstpointer a, gconstpointer b)
{
  gint64 use_a = ((const Entry *) a)->last_use, use_b = ((const Entry *) b)->last_use;

  return (use_a > use_b) - (use_a < use_b);
}

guint64
cs_cache_trim (guint64 limit)
{
  const char *root = cs_cache_get_folder ();
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  guint64 used = 0;

  if (root == NULL)
    return 0;
  g_array_set_clear_func (entries, clear_entry);
  list_entries (root, 1, entries);
  for (guint i = 0; i < entries->len; i++)
    used += g_array_index (entries, Entry, i).size;
  g_array_sort (entries, compare_last_use);
  for (guint i = 0; i < entries->len && used > limit; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    if (g_unlink (entry->path) == 0)
      used -= entry->size;
  }
  write_tally (root, used, "wb");
  return used;
}
