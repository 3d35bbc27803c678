#include "importers/library/project.h"

#include "importers/io/file.h"
#include "importers/io/limits.h"

/* A compiler's objects end in .obj too, and a build holds copies of the assets. */
static gboolean
is_worth_entering (const char *name, const char *path)
{
  static const char *const builds[] = { "build", "target", "node_modules", "CMakeFiles", NULL };

  return !g_strv_contains (builds, name) && cs_file_test (path, G_FILE_TEST_IS_DIR) &&
         !cs_file_test (path, G_FILE_TEST_IS_SYMLINK);
}

CsProjectFiles *
cs_project_scan (const char *root, CsNameFilter is_game_file)
{
  CsProjectFiles *files = g_new (CsProjectFiles, 1);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new_with_free_func (g_free);

  *files = (CsProjectFiles){ g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free),
                             FALSE };
  g_ptr_array_add (waiting, g_strdup (root));
  for (guint i = 0; i < MIN (waiting->len, CS_MAX_PROJECT_FOLDERS); i++) {
    const char *folder = g_ptr_array_index (waiting, i);
    g_autoptr (GPtrArray) names = cs_file_list_folder (folder);
    guint n_before = files->paths->len;

    for (guint k = 0; k < names->len; k++) {
      const char *name = g_ptr_array_index (names, k);
      g_autofree char *path = cs_path_build (folder, name, NULL);

      if (name[0] != '.' && is_game_file (name))
        g_ptr_array_add (files->paths, g_steal_pointer (&path));
      else if (name[0] != '.' && is_worth_entering (name, path))
        g_ptr_array_add (waiting, g_steal_pointer (&path));
    }
    if (i == 0 || files->paths->len > n_before)
      g_ptr_array_add (files->folders, g_strdup (folder));
  }
  files->is_partial = waiting->len > CS_MAX_PROJECT_FOLDERS;
  return files;
}

void
cs_project_files_free (CsProjectFiles *files)
{
  g_ptr_array_unref (files->paths);
  g_clear_pointer (&files->folders, g_ptr_array_unref);
  g_free (files);
}
