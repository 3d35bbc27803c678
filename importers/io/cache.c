#include "importers/io/cache.h"

#include "importers/io/file.h"

#include <string.h>

/* "0 ", 32 digits and a line feed: a comment, if the entry is an LDraw file. */
#define SEAL_LENGTH 35

static char *
make_seal (GBytes *contents)
{
  g_autofree char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, contents);

  return g_strdup_printf ("0 %s\n", checksum);
}

GBytes *
cs_cache_look_up (const char *folder, const char *name)
{
  g_autofree char *path = cs_path_build (g_get_user_cache_dir (), "colliderscope", folder, name, NULL);
  g_autoptr (GBytes) entry = cs_file_read (path, CS_READ_ALL, NULL);
  gsize size = entry != NULL ? g_bytes_get_size (entry) : 0;
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *seal = NULL;

  if (size < SEAL_LENGTH)
    return NULL;
  contents = g_bytes_new_from_bytes (entry, 0, size - SEAL_LENGTH);
  seal = make_seal (contents);
  return memcmp ((const char *) g_bytes_get_data (entry, NULL) + size - SEAL_LENGTH, seal, SEAL_LENGTH) == 0
           ? g_steal_pointer (&contents)
           : NULL;
}

void
cs_cache_store (const char *folder, const char *name, GBytes *contents)
{
  g_autofree char *parent = cs_path_build (g_get_user_cache_dir (), "colliderscope", folder, NULL);
  g_autofree char *path = cs_path_build (parent, name, NULL);
  g_autofree char *seal = make_seal (contents);
  GByteArray *sealed = g_bytes_unref_to_array (g_bytes_ref (contents));
  g_autoptr (GBytes) entry =
    g_byte_array_free_to_bytes (g_byte_array_append (sealed, (const guint8 *) seal, SEAL_LENGTH));

  if (g_mkdir_with_parents (parent, 0700) == 0)
    cs_file_write (path, entry, NULL);
}
