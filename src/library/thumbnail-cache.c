#include "src/library/thumbnail-cache.h"

#include "importers/io/file.h"
#include "importers/io/interrupt.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
  char *path;
  gint64 last_use;
  guint64 size;
} Entry;

static char *
dup_folder (void)
{
  return cs_path_build (g_get_user_cache_dir (), "colliderscope", "thumbnails", NULL);
}

static char *
dup_path (const char *key)
{
  g_autofree char *folder = dup_folder ();

  return g_strconcat (folder, G_DIR_SEPARATOR_S, key, ".png", NULL);
}

/* Nothing waits for the disk, so a power cut may leave a file without its last chunk. */
static gboolean
is_whole (GBytes *png)
{
  gsize size;
  const char *data = g_bytes_get_data (png, &size);

  return size > 8 && memcmp (data + size - 8, "IEND", 4) == 0;
}

/* Many systems do not record when a file was read, so its time of change stands for that. */
GBytes *
cs_thumbnail_cache_look_up (const char *key)
{
  g_autofree char *path = dup_path (key);
  g_autoptr (GBytes) png = cs_file_read (path, CS_READ_ALL, NULL);

  if (png == NULL || !is_whole (png))
    return NULL;
  g_utime (path, NULL);
  return g_steal_pointer (&png);
}

void
cs_thumbnail_cache_store (CsThumbnailCache *cache, const char *key, GBytes *png)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *path = dup_path (key);
  gsize size;
  const char *data = g_bytes_get_data (png, &size);
  gboolean written;

  if (!cache->is_measured)
    cache->used = cs_thumbnail_cache_trim (cache->limit);
  cache->is_measured = TRUE;
  if (size > cache->limit || g_mkdir_with_parents (folder, 0700) != 0)
    return;

  /* Trimming looks at every file, so it makes room for many. */
  if (cache->used + size > cache->limit)
    cache->used = cs_thumbnail_cache_trim ((cache->limit - size) / 4 * 3);
  cs_interrupt_hold ();
  written = g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
  cs_interrupt_release ();
  if (written)
    cache->used += size;
}

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->path);
}

static int
compare_last_use (gconstpointer a, gconstpointer b)
{
  gint64 use_a = ((const Entry *) a)->last_use, use_b = ((const Entry *) b)->last_use;

  return (use_a > use_b) - (use_a < use_b);
}

guint64
cs_thumbnail_cache_trim (guint64 limit)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (GPtrArray) names = cs_file_list_folder (folder);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  guint64 used = 0;

  g_array_set_clear_func (entries, clear_entry);
  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);
    g_autofree char *path = cs_path_build (folder, name, NULL);
    GStatBuf status;

    if (g_lstat (path, &status) != 0 || !S_ISREG (status.st_mode))
      continue;
    g_array_append_vals (entries, &(Entry){ g_steal_pointer (&path), status.st_mtime, status.st_size }, 1);
    used += status.st_size;
  }

  g_array_sort (entries, compare_last_use);
  for (guint i = 0; i < entries->len && used > limit; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    if (g_unlink (entry->path) == 0)
      used -= entry->size;
  }
  return used;
}
