#include "importers/io/file-tree.h"

#include "importers/io/file.h"
#include "importers/io/system.h"
#include "importers/io/zip.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct CsFileTree {
  CsFileTreeKind kind;
  char *path;
  CsZip *zip;
};

CsFileTree *
cs_file_tree_open (const char *path, GError **error)
{
  g_autoptr (CsFileTree) tree = g_new0 (CsFileTree, 1);

  tree->path = g_strdup (path);
  if (g_str_has_prefix (path, CS_RESOURCE_SCHEME)) {
    tree->kind = CS_FILE_TREE_RESOURCE;
  } else if (cs_file_test (path, G_FILE_TEST_IS_DIR)) {
    tree->kind = CS_FILE_TREE_FOLDER;
  } else if (!cs_file_test (path, G_FILE_TEST_EXISTS)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such folder or file"));
    return NULL;
  } else {
    tree->kind = CS_FILE_TREE_ZIP;
    tree->zip = cs_zip_open (path, error);
    if (tree->zip == NULL)
      return NULL;
  }
  return g_steal_pointer (&tree);
}

void
cs_file_tree_free (CsFileTree *tree)
{
  g_clear_pointer (&tree->zip, cs_zip_free);
  g_free (tree->path);
  g_free (tree);
}

void
cs_file_tree_set_password (CsFileTree *tree, const char *password)
{
  if (tree->zip != NULL)
    cs_zip_set_password (tree->zip, password);
}

CsFileTreeKind
cs_file_tree_get_kind (const CsFileTree *tree)
{
  return tree->kind;
}

const char *
cs_file_tree_get_path (const CsFileTree *tree)
{
  return tree->path;
}

char *
cs_file_tree_join (const char *folder, const char *name)
{
  return g_strconcat (folder, *folder != '\0' && *name != '\0' && !g_str_has_suffix (folder, "/") ? "/" : "",
                      name, NULL);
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
cs_file_tree_list (const CsFileTree *tree, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path = cs_file_tree_join (tree->path, folder);

  if (tree->kind == CS_FILE_TREE_FOLDER)
    return cs_system_list_folder (path, names, error) ? g_steal_pointer (&names) : NULL;
  if (tree->kind == CS_FILE_TREE_ZIP ? list_zip (tree->zip, folder, names) : list_resources (path, names))
    return g_steal_pointer (&names);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY, _ ("It is not a folder"));
  return NULL;
}

GBytes *
cs_file_tree_read (const CsFileTree *tree, const char *member, gsize head, GError **error)
{
  g_autofree char *path = NULL;

  if (tree->kind == CS_FILE_TREE_ZIP)
    return cs_zip_read (tree->zip, member, head, error);
  path = cs_file_tree_join (tree->path, member);
  return cs_file_read (path, head, error);
}
