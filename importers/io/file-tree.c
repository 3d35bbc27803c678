#include "importers/io/file-tree.h"

#include "importers/io/zip.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct CsStore {
  CsStoreKind kind;
  char *path;
  CsZip *zip;
};

CsStore *
cs_store_open (const char *path, GError **error)
{
  g_autoptr (CsStore) store = g_new0 (CsStore, 1);

  store->path = g_strdup (path);
  if (g_str_has_prefix (path, CS_RESOURCE_SCHEME)) {
    store->kind = CS_STORE_RESOURCE;
  } else if (g_file_test (path, G_FILE_TEST_IS_DIR)) {
    store->kind = CS_STORE_FOLDER;
  } else if (!g_file_test (path, G_FILE_TEST_EXISTS)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such folder or file"));
    return NULL;
  } else {
    store->kind = CS_STORE_ZIP;
    store->zip = cs_zip_open (path, error);
    if (store->zip == NULL)
      return NULL;
  }
  return g_steal_pointer (&store);
}

void
cs_store_free (CsStore *store)
{
  g_clear_pointer (&store->zip, cs_zip_free);
  g_free (store->path);
  g_free (store);
}

CsStoreKind
cs_store_get_kind (const CsStore *store)
{
  return store->kind;
}

const char *
cs_store_get_path (const CsStore *store)
{
  return store->path;
}

char *
cs_store_join (const char *folder, const char *name)
{
  return g_strconcat (folder, *folder != '\0' && *name != '\0' && !g_str_has_suffix (folder, "/") ? "/" : "",
                      name, NULL);
}

static gboolean
list_folder (const char *path, GPtrArray *names, GError **error)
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

static gboolean
list_zip (const CsZip *zip, const char *folder, GPtrArray *names)
{
  const GPtrArray *found = cs_zip_list (zip, folder);

  for (guint i = 0; found != NULL && i < found->len; i++)
    g_ptr_array_add (names, g_strdup (g_ptr_array_index (found, i)));
  return found != NULL;
}

static gboolean
list_resources (const char *path, GPtrArray *names)
{
  g_auto (GStrv) found = g_resources_enumerate_children (path + strlen (CS_RESOURCE_SCHEME), 0, NULL);

  for (guint i = 0; found != NULL && found[i] != NULL; i++)
    g_ptr_array_add (names, g_strndup (found[i], strcspn (found[i], "/")));
  return found != NULL;
}

GPtrArray *
cs_store_list (const CsStore *store, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path = cs_store_join (store->path, folder);

  if (store->kind == CS_STORE_FOLDER)
    return list_folder (path, names, error) ? g_steal_pointer (&names) : NULL;
  if (store->kind == CS_STORE_ZIP ? list_zip (store->zip, folder, names) : list_resources (path, names))
    return g_steal_pointer (&names);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY, _ ("It is not a folder"));
  return NULL;
}

GBytes *
cs_store_read (const CsStore *store, const char *member, gsize head, GError **error)
{
  g_autofree char *path = NULL;

  if (store->kind == CS_STORE_ZIP)
    return cs_zip_read (store->zip, member, head, error);
  path = cs_store_join (store->path, member);
  return cs_file_read (path, head, error);
}
