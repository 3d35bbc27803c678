#include "importers/library/discover.h"

#include "importers/io/file.h"

static void
add_if_present (GPtrArray *found, const char *folder, const char *below)
{
  g_autofree char *path = folder != NULL && *folder != '\0' ? cs_path_build (folder, below, NULL) : NULL;
  g_autofree char *resolved = NULL;

  if (path == NULL || !cs_file_test (path, G_FILE_TEST_EXISTS))
    return;
  resolved = cs_file_resolve (path);
  if (!g_ptr_array_find_with_equal_func (found, resolved, g_str_equal, NULL))
    g_ptr_array_add (found, g_steal_pointer (&resolved));
}

static GPtrArray *
find_wine_prefixes (void)
{
  GPtrArray *prefixes = g_ptr_array_new_with_free_func (g_free);

  add_if_present (prefixes, g_getenv ("WINEPREFIX"), "drive_c");
  add_if_present (prefixes, g_get_home_dir (), ".wine/drive_c");
  add_if_present (prefixes, g_get_home_dir (), "Games/bricklink-studio/drive_c");
  return prefixes;
}

/* @folder is where LDCad keeps a user's files, or where it is installed. */
static void
add_shadow (GPtrArray *found, const char *folder, const char *below)
{
  g_autofree char *archive = g_strconcat (below, "/shadow/offLib/offLibShadow.csl", NULL);

  add_if_present (found, folder, archive);
}

static void
add_wine_user_files (GPtrArray *found, GPtrArray *shadows, const char *drive)
{
  g_autofree char *users = cs_path_build (drive, "users", NULL);
  g_autoptr (GPtrArray) names = cs_file_list_folder (users);

  for (guint i = 0; i < names->len; i++) {
    const char *user = g_ptr_array_index (names, i);
    g_autofree char *home = cs_path_build (users, user, NULL);

    /* Older Wine spells %LOCALAPPDATA% as Windows XP did. */
    add_if_present (found, home, "AppData/Local/Stud.io/CustomParts");
    add_if_present (found, home, "Local Settings/Application Data/Stud.io/CustomParts");
    add_shadow (shadows, home, "AppData/Roaming/LDCad");
  }
}

static void
add_installs (GPtrArray *found, const char *folder, const char *below)
{
  g_autofree char *programs = folder != NULL && *folder != '\0' ? cs_path_build (folder, below, NULL) : NULL;

  add_if_present (found, programs, "Studio 2.0");
  add_if_present (found, programs, "Studio 2.0 EarlyAccess");
}

GPtrArray *
cs_discover_libraries (void)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *shadows = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) drives = find_wine_prefixes ();
  const char *home = g_get_home_dir ();

  add_if_present (found, g_getenv ("LOCALAPPDATA"), "Stud.io/CustomParts");
  add_if_present (found, home, ".local/share/Stud.io/CustomParts");
  for (guint i = 0; i < drives->len; i++)
    add_wine_user_files (found, shadows, g_ptr_array_index (drives, i));

  add_installs (found, g_getenv ("ProgramFiles"), "");
  add_installs (found, g_getenv ("ProgramFiles(x86)"), "");
  add_installs (found, "/Applications", "");
  for (guint i = 0; i < drives->len; i++) {
    add_installs (found, g_ptr_array_index (drives, i), "Program Files");
    add_installs (found, g_ptr_array_index (drives, i), "Program Files (x86)");
  }

  add_if_present (found, g_getenv ("LDRAWDIR"), "");
  add_if_present (found, home, "ldraw");
  add_if_present (found, g_getenv ("PUBLIC"), "Documents/LDraw");
  add_if_present (found, g_getenv ("SystemDrive"), "/LDraw");
  for (const char *const *folder = g_get_system_data_dirs (); *folder != NULL; folder++)
    add_if_present (found, *folder, "ldraw");
  add_if_present (found, home, "ldraw/complete.zip");
  add_if_present (found, home, "complete.zip");
  add_if_present (found, g_get_user_special_dir (G_USER_DIRECTORY_DOWNLOAD), "complete.zip");
  add_if_present (found, home, "Downloads/complete.zip");

  add_shadow (shadows, g_getenv ("APPDATA"), "LDCad");
  add_shadow (shadows, home, ".LDCad");
  add_shadow (shadows, home, "LDCad");
  g_ptr_array_extend_and_steal (found, shadows);
  return found;
}
