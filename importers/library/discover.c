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

/* The home folders of the users of a Wine @drive, this user's first. */
static GPtrArray *
list_wine_homes (const char *drive)
{
  g_autofree char *users = cs_path_build (drive, "users", NULL);
  g_autoptr (GPtrArray) names = cs_file_list_folder (users);
  GPtrArray *homes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);

    if (!g_str_equal (name, "Public"))
      g_ptr_array_insert (homes, g_str_equal (name, g_get_user_name ()) ? 0 : -1,
                          cs_path_build (users, name, NULL));
  }
  return homes;
}

/* Adds @below in each folder where Studio may keep a user's files, if it is there. */
static void
add_user_files (GPtrArray *found, const GPtrArray *drives, const char *below)
{
  g_autofree char *mac = cs_path_build (g_get_home_dir (), ".local/share", NULL);

  add_if_present (found, g_getenv ("LOCALAPPDATA"), below);
  add_if_present (found, mac, below);
  for (guint i = 0; i < drives->len; i++) {
    g_autoptr (GPtrArray) homes = list_wine_homes (g_ptr_array_index (drives, i));

    for (guint k = 0; k < homes->len; k++) {
      g_autofree char *local = cs_path_build (g_ptr_array_index (homes, k), "AppData/Local", NULL);

      /* Older Wine spells %LOCALAPPDATA% as Windows XP did. */
      g_autofree char *older =
        cs_path_build (g_ptr_array_index (homes, k), "Local Settings/Application Data", NULL);

      add_if_present (found, local, below);
      add_if_present (found, older, below);
    }
  }
}

static void
add_installs (GPtrArray *found, const char *folder, const char *below)
{
  g_autofree char *programs = folder != NULL && *folder != '\0' ? cs_path_build (folder, below, NULL) : NULL;

  add_if_present (found, programs, "Studio 2.0");
  add_if_present (found, programs, "Studio 2.0 EarlyAccess");
}

static void
add_windows_installs (GPtrArray *found)
{
  add_installs (found, g_getenv ("ProgramFiles"), "");
  add_installs (found, g_getenv ("ProgramFiles(x86)"), "");
}

static void
add_wine_installs (GPtrArray *found, const char *drive)
{
  add_installs (found, drive, "Program Files");
  add_installs (found, drive, "Program Files (x86)");
}

GPtrArray *
cs_discover_studios (void)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) drives = find_wine_prefixes ();

  add_windows_installs (found);
  add_installs (found, "/Applications", "");
  for (guint i = 0; i < drives->len; i++)
    add_wine_installs (found, g_ptr_array_index (drives, i));
  return found;
}

/* Where a Studio that has never been started will keep a user's files, or NULL if none is installed. */
static char *
predict_user_files (const GPtrArray *drives)
{
  g_autoptr (GPtrArray) installs = g_ptr_array_new_with_free_func (g_free);

  add_windows_installs (installs);
  if (installs->len > 0 && g_getenv ("LOCALAPPDATA") != NULL)
    return cs_file_resolve (g_getenv ("LOCALAPPDATA"));
  add_installs (g_ptr_array_remove_range (installs, 0, installs->len), "/Applications", "");
  if (installs->len > 0)
    return cs_path_build (g_get_home_dir (), ".local/share", NULL);
  for (guint i = 0; i < drives->len; i++) {
    g_autoptr (GPtrArray) homes = list_wine_homes (g_ptr_array_index (drives, i));

    add_wine_installs (g_ptr_array_remove_range (installs, 0, installs->len), g_ptr_array_index (drives, i));
    if (installs->len > 0 && homes->len > 0)
      return cs_path_build (g_ptr_array_index (homes, 0), "AppData/Local", NULL);
  }
  return NULL;
}

char *
cs_discover_custom_parts (void)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) drives = find_wine_prefixes ();
  g_autofree char *predicted = NULL;

  add_user_files (found, drives, "Stud.io/CustomParts");
  if (found->len > 0)
    return g_strdup (g_ptr_array_index (found, 0));
  add_user_files (found, drives, "Stud.io");
  if (found->len > 0)
    return cs_path_build (g_ptr_array_index (found, 0), "CustomParts", NULL);
  predicted = predict_user_files (drives);
  return predicted != NULL ? cs_path_build (predicted, "Stud.io/CustomParts", NULL) : NULL;
}

GPtrArray *
cs_discover_libraries (void)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) drives = find_wine_prefixes ();
  const char *home = g_get_home_dir ();

  add_user_files (found, drives, "Stud.io/CustomParts");
  g_ptr_array_extend_and_steal (found, cs_discover_studios ());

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

  for (guint i = 0; i < drives->len; i++) {
    g_autoptr (GPtrArray) homes = list_wine_homes (g_ptr_array_index (drives, i));

    for (guint k = 0; k < homes->len; k++)
      add_shadow (found, g_ptr_array_index (homes, k), "AppData/Roaming/LDCad");
  }
  add_shadow (found, g_getenv ("APPDATA"), "LDCad");
  add_shadow (found, home, ".LDCad");
  add_shadow (found, home, "LDCad");
  return found;
}
