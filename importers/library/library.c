#include "importers/library/library.h"

#include "collision/base/grow.h"
#include "importers/io/file.h"
#include "importers/io/limits.h"
#include "importers/io/text.h"
#include "importers/library/layout.h"
#include "importers/library/sniff.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Where a library keeps its files, by priority. The last three serve flat downloads. */
static const struct {
  const char *path;
  CsRole role;
  /* How many levels of subfolders, such as s/ and 48/, are scanned. The limit also ends loops of links. */
  int levels;
  gboolean in_names; /* Whether references name the folder too */
} places[] = {
  { "parts", CS_ROLE_PART, 2, FALSE },
  { "p", CS_ROLE_PRIMITIVE, 2, FALSE },
  { "unofficial/parts", CS_ROLE_PART, 2, FALSE },
  { "unofficial/p", CS_ROLE_PRIMITIVE, 2, FALSE },
  { "lego", CS_ROLE_PART, 2, FALSE },
  { "collider", CS_ROLE_PART, 0, FALSE },
  { "unofficial/collider", CS_ROLE_PART, 0, FALSE },
  { "connectivity", CS_ROLE_PART, 0, FALSE },
  { "unofficial/connectivity", CS_ROLE_PART, 0, FALSE },
  { "models", CS_ROLE_MODEL, 0, FALSE },
  { "", CS_ROLE_PART, 0, FALSE },
  { "s", CS_ROLE_PRIMITIVE, 1, TRUE },
  { "48", CS_ROLE_PRIMITIVE, 0, TRUE },
  { "8", CS_ROLE_PRIMITIVE, 0, TRUE },
};

gboolean
cs_library_wants_file (const char *name)
{
  static const char *const suffixes[] = { ".ldr", ".mpd", ".part" };

  /* macOS leaves a "._" metadata file beside each file that it zips or copies. */
  if (name[0] == '.')
    return FALSE;
  if (cs_name_is_attachment (name))
    return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++) {
    if (cs_name_has_suffix (name, suffixes[i]))
      return TRUE;
  }
  return FALSE;
}

/* @name_start is where references' names begin in @path. */
static void
add_asset (CsLibrary *library, const char *path, gsize name_start, CsRole role)
{
  g_autofree char *key = cs_text_fold_string (path + name_start);
  CsAsset asset = { .library = library, .role = role };

  asset.path = g_string_chunk_insert (library->strings, path);
  asset.name = asset.path + name_start;
  asset.key = strcmp (key, asset.name) == 0 ? asset.name : g_string_chunk_insert (library->strings, key);
  if (g_str_has_suffix (key, ".col"))
    asset.role = CS_ROLE_COLLIDER;
  else if (g_str_has_suffix (key, ".conn"))
    asset.role = CS_ROLE_CONNECTORS;
  else if (!g_str_has_suffix (key, ".dat") && role != CS_ROLE_GAME)
    asset.role = CS_ROLE_MODEL;

  library->assets = CS_GROW (library->assets, library->n_assets);
  library->assets[library->n_assets++] = asset;
}

static void
scan_folder (CsLibrary *library, const char *folder, gsize prefix_len, CsRole role, int levels)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) names = cs_file_tree_list (library->tree, folder, &error);
  g_autofree char *location = cs_file_tree_join (cs_file_tree_get_path (library->tree), folder);
  g_autoptr (GString) path = g_string_new (location);
  gsize folder_len;

  if (names == NULL) {
    if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY))
      g_ptr_array_add (library->warnings, g_strdup (error->message));
    return;
  }
  g_ptr_array_add (library->folders, g_strdup (location));
  if (!g_str_has_suffix (location, "/"))
    g_string_append_c (path, '/');
  folder_len = path->len;

  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);

    if (cs_library_wants_file (name)) {
      g_string_append (g_string_truncate (path, folder_len), name);
      add_asset (library, path->str, folder_len - prefix_len, role);
    } else if (levels > 0 && strchr (name, '.') == NULL && g_ascii_strcasecmp (name, "textures") != 0) {
      g_autofree char *below = cs_file_tree_join (folder, name);

      scan_folder (library, below, prefix_len + strlen (name) + 1, CS_ROLE_PRIMITIVE, levels - 1);
    }
  }
}

/* Follows @rest, the remainder of a place's path, down from @folder in every letter case that exists. */
static void
scan_place (CsLibrary *library, const char *folder, const GPtrArray *names, const char *rest, guint place)
{
  gsize len = strcspn (rest, "/");

  for (guint i = 0; names != NULL && i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);
    g_autofree char *below = NULL;
    g_autoptr (GPtrArray) below_names = NULL;

    if (g_ascii_strncasecmp (name, rest, len) != 0 || name[len] != '\0')
      continue;
    below = cs_file_tree_join (folder, name);
    if (rest[len] == '\0') {
      scan_folder (library, below, places[place].in_names ? len + 1 : 0, places[place].role,
                   places[place].levels);
    } else {
      below_names = cs_file_tree_list (library->tree, below, NULL);
      scan_place (library, below, below_names, rest + len + 1, place);
    }
  }
}

/* Studio's and LDraw's roots are both called ldraw, so Studio's goes by the name of its install. */
static char *
make_title (const char *root)
{
  g_autofree char *parent = g_path_get_dirname (root);
  g_autofree char *name = g_filename_display_basename (root);
  g_autofree char *parent_name = g_filename_display_basename (parent);

  if (strcmp (root, CS_SAMPLE_PATH) == 0)
    return g_strdup (_ ("Sample"));
  if (cs_name_is_zip (parent_name) ||
      (g_ascii_strcasecmp (name, "ldraw") == 0 && g_str_has_prefix (parent_name, "Studio")))
    return g_steal_pointer (&parent_name);
  return g_steal_pointer (&name);
}

static CsLibrary *
library_new_empty (CsFileTree *tree, const char *folder)
{
  CsLibrary *library = g_atomic_rc_box_new0 (CsLibrary);

  library->tree = tree;
  library->root = cs_file_tree_join (cs_file_tree_get_path (tree), folder);
  library->title = make_title (library->root);
  library->by_key = g_hash_table_new (g_str_hash, g_str_equal);
  library->shadows = g_hash_table_new (g_str_hash, g_str_equal);
  library->folders = g_ptr_array_new_with_free_func (g_free);
  library->warnings = g_ptr_array_new_with_free_func (g_free);
  library->strings = g_string_chunk_new (65536);
  return library;
}

static CsLibrary *
link_assets (CsLibrary *library)
{
  for (guint i = library->n_assets; i-- > 0;) {
    CsAsset *asset = &library->assets[i];
    GHashTable *table = asset->role == CS_ROLE_SHADOW ? library->shadows : library->by_key;

    asset->next = g_hash_table_lookup (table, asset->key);
    g_hash_table_insert (table, (gpointer) asset->key, asset);
  }
  return library;
}

CsLibrary *
cs_library_new (CsFileTree *tree, const char *folder)
{
  CsLibrary *library = library_new_empty (tree, folder);
  g_autoptr (GPtrArray) names = cs_file_tree_list (tree, folder, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    if (*places[i].path == '\0')
      scan_folder (library, folder, 0, places[i].role, 0);
    else
      scan_place (library, folder, names, places[i].path, i);
  }
  if (cs_library_is_shadow (library)) {
    for (guint i = 0; i < library->n_assets; i++) {
      if (g_str_has_suffix (library->assets[i].key, ".dat"))
        library->assets[i].role = CS_ROLE_SHADOW;
    }
  }
  return link_assets (library);
}

/* Returns NULL if the folder has no scene and no mesh. */
static CsLibrary *
open_project (const char *path, CsNameFilter is_game_file)
{
  g_autoptr (CsProjectFiles) files = cs_project_scan (path, is_game_file);
  CsFileTree *tree = files->paths->len > 0 ? cs_file_tree_open (path, NULL) : NULL;
  CsLibrary *library = tree != NULL ? library_new_empty (tree, "") : NULL;
  g_autofree char *name = g_path_get_basename (path);

  if (library == NULL)
    return NULL;
  for (guint i = 0; i < files->paths->len; i++)
    add_asset (library, g_ptr_array_index (files->paths, i), strlen (path) - strlen (name), CS_ROLE_GAME);
  g_ptr_array_extend_and_steal (library->folders, g_steal_pointer (&files->folders));
  if (files->is_partial)
    g_ptr_array_add (library->warnings,
                     g_strdup_printf (_ ("Only the first %u folders of “%s” were looked through"),
                                      CS_MAX_PROJECT_FOLDERS, library->title));
  return link_assets (library);
}

static gboolean
is_named (const char *path, const char *const *names)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_strv_contains (names, lower);
}

static char *
climb_out_of (char *folder, const char *const *names)
{
  g_autofree char *owned = folder;

  return is_named (owned, names) ? g_path_get_dirname (owned) : g_steal_pointer (&owned);
}

char *
cs_library_root_of (const char *folder)
{
  static const char *const inner[] = { "s", "48", "8", NULL };
  static const char *const main_folders[] = { "parts", "p", "collider", "connectivity", NULL };
  static const char *const outer[] = { "unofficial", NULL };
  g_autofree char *path = climb_out_of (g_strdup (folder), inner);

  if (!is_named (path, main_folders))
    return g_strdup (folder);
  return climb_out_of (g_path_get_dirname (path), outer);
}

/* The one folder among @names, or NULL if there are several or none. */
static const char *
find_only_folder (const CsFileTree *tree, const char *folder, const GPtrArray *names)
{
  const char *only = NULL;

  for (guint i = 0; names != NULL && i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);
    g_autofree char *below = cs_file_tree_join (folder, name);
    g_autoptr (GPtrArray) inside =
      name[0] != '.' && strcmp (name, "__MACOSX") != 0 ? cs_file_tree_list (tree, below, NULL) : NULL;

    if (inside != NULL && only != NULL)
      return NULL;
    if (inside != NULL)
      only = name;
  }
  return only;
}

/* Looks for the root at @folder, in its ldraw/ or CustomParts/, and in the one folder that a download is
 * often wrapped in. Returns NULL if there is none. */
static char *
find_root (const CsFileTree *tree, const char *folder, int levels)
{
  static const char *const signs[] = { "parts", "p", "collider", "connectivity", "unofficial", NULL };
  static const char *const wrappers[] = { "ldraw", "customparts", NULL };
  g_autoptr (GPtrArray) names = cs_file_tree_list (tree, folder, NULL);
  const char *wrapper = NULL;
  gboolean has_files = FALSE;

  for (guint i = 0; names != NULL && i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);

    if (cs_name_is_attachment (name)) {
      has_files |= cs_library_wants_file (name);
    } else if (is_named (name, signs)) {
      return g_strdup (folder);
    } else if (is_named (name, wrappers)) {
      wrapper = name;
    }
  }

  /* An install has stray .dat files of its own, so ldraw/ counts for more than they do. */
  if (wrapper == NULL && !has_files)
    wrapper = find_only_folder (tree, folder, names);
  if (wrapper != NULL && levels > 0) {
    g_autofree char *below = cs_file_tree_join (folder, wrapper);
    char *root = find_root (tree, below, levels - 1);

    if (root != NULL)
      return root;
  }
  return has_files ? g_strdup (folder) : NULL;
}

static CsFileTree *
open_tree (const char *path, GError **error)
{
  g_autoptr (CsFileTree) tree = cs_file_tree_open (path, error);
  g_autoptr (GPtrArray) names = tree != NULL ? cs_file_tree_list (tree, "", error) : NULL;

  return names != NULL ? g_steal_pointer (&tree) : NULL;
}

static gboolean
has_parts_or_colliders (const CsLibrary *library)
{
  for (guint i = 0; i < library->n_assets; i++) {
    if (library->assets[i].role != CS_ROLE_MODEL)
      return TRUE;
  }
  return FALSE;
}

CsLibrary *
cs_library_open (const char *path, CsNameFilter is_game_file, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *resolved =
    g_str_has_prefix (path, CS_RESOURCE_SCHEME) ? g_strdup (path) : cs_file_resolve (path);
  g_autofree char *top =
    cs_file_test (resolved, G_FILE_TEST_IS_DIR) ? cs_library_root_of (resolved) : g_strdup (resolved);
  g_autoptr (CsFileTree) tree = open_tree (top, error);
  g_autoptr (CsLibrary) library = NULL;
  g_autofree char *root = NULL;
  CsLibrary *project;

  if (tree == NULL) {
    g_prefix_error (error, _ ("Cannot open the library “%s”: "), name);
    return NULL;
  }
  root = find_root (tree, "", 3);
  if (root != NULL)
    library = cs_library_new (g_steal_pointer (&tree), root);
  if (library != NULL && cs_library_has_ldraw_content (library))
    return g_steal_pointer (&library);

  project = open_project (resolved, is_game_file);
  if (project != NULL)
    return project;
  if (library != NULL && has_parts_or_colliders (library))
    return g_steal_pointer (&library);

  if (library != NULL && library->warnings->len > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot open the library “%s”: %s"), name,
                 (const char *) g_ptr_array_index (library->warnings, 0));
  else
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      _ ("“%s” is not a parts library. Looked for .dat and .col files in it and in its parts/, "
         "p/, UnOfficial/ and collider/ folders, also below ldraw/; and for a game's scenes and meshes."),
      name);
  return NULL;
}

CsLibrary *
cs_library_open_root (const char *path, GError **error)
{
  CsFileTree *tree = open_tree (path, error);

  return tree != NULL ? cs_library_new (tree, "") : NULL;
}

CsLibrary *
cs_library_ref (CsLibrary *library)
{
  return g_atomic_rc_box_acquire (library);
}

static void
clear_library (gpointer data)
{
  CsLibrary *library = data;

  cs_file_tree_free (library->tree);
  g_free (library->root);
  g_free (library->title);
  g_free (library->assets);
  g_hash_table_unref (library->by_key);
  g_hash_table_unref (library->shadows);
  g_ptr_array_unref (library->folders);
  g_ptr_array_unref (library->warnings);
  g_string_chunk_free (library->strings);
}

void
cs_library_unref (CsLibrary *library)
{
  g_atomic_rc_box_release_full (library, clear_library);
}

static const char *
path_below (const char *path, const char *folder)
{
  const char *rest = path + strlen (folder);

  return *rest == '/' ? rest + 1 : rest;
}

GBytes *
cs_asset_read_raw (const CsAsset *asset, gsize head, GError **error)
{
  const CsFileTree *tree = asset->library != NULL ? asset->library->tree : NULL;

  return tree != NULL
           ? cs_file_tree_read (tree, path_below (asset->path, cs_file_tree_get_path (tree)), head, error)
           : cs_file_read (asset->path, head, error);
}

GBytes *
cs_asset_read (const CsAsset *asset, gsize head, GError **error)
{
  GBytes *raw = cs_asset_read_raw (asset, head, error);

  return raw != NULL ? cs_text_decode (raw) : NULL;
}

const CsAsset *
cs_asset_find_spelling (const CsAsset *asset, const char *name)
{
  gsize folder_len = (gsize) (asset->name - asset->path);

  for (const CsAsset *twin = asset->next; twin != NULL; twin = twin->next) {
    g_autofree char *spelled = cs_text_to_utf8 (cs_text_from_string (twin->name));

    if (twin->name == twin->path + folder_len && strncmp (twin->path, asset->path, folder_len) == 0 &&
        g_str_equal (spelled, name))
      return twin;
  }
  return asset;
}

char *
cs_asset_dup_folder (const CsAsset *asset)
{
  const char *below = path_below (asset->path, asset->library->root);
  const char *slash = strrchr (below, '/');

  return g_utf8_make_valid (below, slash != NULL ? slash - below : 0);
}
