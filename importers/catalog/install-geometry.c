/* Which of a part's LDraw files have to go into CustomParts, for Studio to find the shape that we do. */
#include "collision/base/hash.h"
#include "importers/catalog/install-private.h"
#include "importers/catalog/users.h"
#include "importers/ldraw/loader.h"
#include "importers/ldraw/mesh.h"
#include "importers/ldraw/part-designer.h"
#include "importers/library/custom-parts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The surfaces of two versions of one file may differ by this share of their diagonal, which is more than
 * circles of 16 and 48 sides do. */
#define SAME_SURFACE 0.01f

typedef struct {
  const CsInstallPlanner *planner;
  const CsLibrary *studio; /* Studio's own library, or the LDraw library that stands in for it; may be NULL */
  gboolean is_stand_in;
  const CsLibrary *home; /* The part's library; may be NULL */
  CsLdrawLoader *target; /* Reads names as Studio will: from CustomParts, and then from its own library */
  GHashTable *by_key;    /* The node that each name has been found to mean */
  GHashTable *seen;      /* The nodes whose subfiles have been added */
} Walk;

static void
find_studio (Walk *walk)
{
  const CsLibraryIndex *index = walk->planner->index;

  for (guint i = index->n_libraries; i-- > 0;) {
    const CsLibrary *library = index->libraries[i];
    gboolean is_studios = cs_library_is_studios (library);

    if (is_studios || (walk->is_stand_in && cs_library_is_whole_ldraw (library) &&
                       !g_str_equal (library->root, walk->planner->install->root))) {
      walk->studio = library;
      walk->is_stand_in = !is_studios;
    }
  }
}

static CsLdrawLoader *
target_new (const Walk *walk)
{
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();

  if (walk->planner->destination != NULL)
    cs_library_index_add (index, walk->planner->destination);
  if (walk->studio != NULL)
    cs_library_index_add (index, (CsLibrary *) walk->studio);
  return cs_ldraw_loader_new (index, CS_DETAIL_FACES, walk->planner->progress);
}

/* Whether Studio's @theirs will do for @ours. LDraw's own files are revised now and then, but stay the same
 * thing. An author's file may have the name by chance, so it has to match more closely. */
static gboolean
will_do (const CsLdrawNode *theirs, const CsLdrawNode *ours, gboolean is_standard)
{
  return theirs != NULL && cs_ldraw_nodes_fill_same_space (ours, theirs) &&
         (is_standard || ours->n_triangles == 0 ||
          cs_ldraw_measure_likeness (
            theirs, ours, SAME_SURFACE * cs_vec3_distance (ours->bounds.min, ours->bounds.max)) == 1);
}

static GBytes *
read_source (const CsAsset *asset, GError **error)
{
  GBytes *contents = cs_asset_read_raw (asset, CS_READ_ALL, error);
  g_autofree char *name = g_filename_display_name (asset->path);

  if (contents == NULL)
    g_prefix_error (error, _ ("Cannot read “%s”: "), name);
  return contents;
}

/* Takes over @contents. @name is the one that Studio will look for. */
static gboolean
add_copy (const Walk *walk, const CsAsset *source, const char *name, GBytes *contents, GError **error)
{
  g_autofree char *key = cs_text_fold_string (name);
  gboolean is_primitive = source->role == CS_ROLE_PRIMITIVE && !g_str_has_prefix (key, "s/");
  g_autofree char *resolved = cs_file_resolve (source->path);

  return cs_install_add_file (walk->planner,
                              (CsLedgerFile){ .path = cs_custom_parts_locate_file (
                                                walk->planner->install->root, walk->planner->destination,
                                                is_primitive ? "p" : "parts", name),
                                              .contents = contents,
                                              .written_as = CS_WRITTEN_COPIED,
                                              .basis = cs_hash_bytes (0, resolved, strlen (resolved)) },
                              error);
}

/* A library has files in its parts folder and two levels below, in folders that have no dot. */
static gboolean
fits_in_library (const char *key)
{
  return g_regex_match_simple ("^([^/.:]+/){0,2}[^/.:][^/:]*\\.dat$", key, 0, 0);
}

static gboolean add_subfiles (const Walk *walk, const CsLdrawNode *node, GError **error);

/* Where a name is met again, it has to mean the same as before, since CustomParts has room for one file of
 * it. */
static gboolean
check_same_meaning (const Walk *walk, const CsLdrawNode *earlier, const CsLdrawNode *child, GError **error)
{
  g_autofree char *first = g_filename_display_name (earlier->file->path);
  g_autofree char *second = g_filename_display_name (child->file->path);

  return earlier->file->content_hash == child->file->content_hash ||
         cs_install_refuse (
           walk->planner, error,
           _ ("It uses both “%s” and “%s”, which are one name to Studio. Rename one of them"), first, second);
}

static gboolean
add_subfile (const Walk *walk, const CsLdrawName *name, const CsLdrawNode *child, GError **error)
{
  const CsInstallPlanner *planner = walk->planner;
  const CsAsset *listed = cs_library_index_find_path (planner->index, child->file->path);
  const CsAsset stray = { .path = child->file->path, .role = CS_ROLE_PART };
  const CsAsset *source = listed != NULL ? listed : &stray;
  const CsAsset *studios =
    walk->studio != NULL ? g_hash_table_lookup (walk->studio->by_key, name->key) : NULL;
  gboolean is_standard = source->library != NULL && cs_library_is_whole_ldraw (source->library);
  const CsLdrawNode *earlier = g_hash_table_lookup (walk->by_key, name->key);
  g_autofree char *spelled = g_strdelimit (g_strdup (name->spelled), "\\", '/');
  g_autoptr (CsLdrawNode) theirs = NULL;
  GBytes *contents;

  /* A part that is itself from the stand-in may well be newer than Studio, and so may its subparts. */
  if (walk->is_stand_in && source->library == walk->home && is_standard &&
      (source->role != CS_ROLE_PRIMITIVE || g_str_has_prefix (name->key, "s/")))
    studios = NULL;
  if (studios != NULL && source->library == walk->studio)
    return TRUE;
  if (earlier != NULL)
    return check_same_meaning (walk, earlier, child, error);
  g_hash_table_insert (walk->by_key, name->key, (gpointer) child);

  /* What the user has put into CustomParts before is in use already, for better or worse. */
  if (studios != NULL && !cs_file_is_within (source->path, planner->install->root)) {
    theirs = cs_ldraw_loader_link (walk->target, studios, NULL);
    if (will_do (theirs, child, is_standard))
      return TRUE;
    if (!walk->is_stand_in || !is_standard)
      return cs_install_refuse (planner, error,
                                _ ("“%s” has another shape in “%s”. Installing it would change either this "
                                   "part or the ones there, so give the file another name"),
                                spelled, walk->studio->title);
  }
  if (!fits_in_library (name->key))
    return cs_install_refuse (
      planner, error,
      _ ("Studio would not find its subfile “%s”. That must be a .dat, at most two folders deep"), spelled);
  contents = read_source (source, error);
  return contents != NULL &&
         add_copy (walk, source,
                   listed != NULL && g_str_equal (listed->key, name->key) ? listed->name : spelled, contents,
                   error) &&
         add_subfiles (walk, child, error);
}

static gboolean
add_subfiles (const Walk *walk, const CsLdrawNode *node, GError **error)
{
  if (!g_hash_table_add (walk->seen, (gpointer) node))
    return TRUE;
  if (!cs_install_check_problems (walk->planner, &node->problems, TRUE, error) ||
      !cs_install_check_problems (walk->planner, &node->block->problems, TRUE, error))
    return FALSE;
  if (node->block->marks & CS_MARK_TEXTURED) {
    g_autofree char *shown = g_filename_display_basename (node->file->path);

    g_ptr_array_add (walk->planner->install->notes,
                     g_strdup_printf (_ ("“%s” has a !TEXMAP texture. Only the shape that is drawn without "
                                         "it is installed, and no picture."),
                                      shown));
  }
  for (guint i = 0; i < node->block->n_names; i++) {
    const CsLdrawNode *child = node->children[i];

    if (child != NULL &&
        !(child->file == node->file ? add_subfiles (walk, child, error)
                                    : add_subfile (walk, &node->block->names[i], child, error)))
      return FALSE;
  }
  return TRUE;
}

/* The name of a part other than that of @planner for which the file at @index has been put there, or NULL. */
static const char *
find_other_owner (const CsInstallPlanner *planner, guint index, const CsLedgerEntry *entry)
{
  const CsInstall *install = planner->install;
  g_autofree char *key = cs_text_fold_string (install->name);
  const char *path = g_array_index (install->files, CsLedgerFile, index).path;
  g_autofree char *folder = g_path_get_dirname (path);

  for (guint i = 0; entry != NULL && i < entry->parts->len; i++) {
    if (!g_str_equal (g_ptr_array_index (entry->parts, i), key))
      return g_ptr_array_index (entry->parts, i);
  }

  /* It was put there by hand, as a part, and not along with an earlier version of this one. */
  return entry == NULL && index > 0 && g_ptr_array_index (install->present, 0) == NULL &&
             g_ascii_strcasecmp (cs_path_get_name (folder), "parts") == 0
           ? cs_path_get_name (path)
           : NULL;
}

/* Whether the file at @index is a new version of what is there, and not another file of the same name. */
static gboolean
is_new_version (const CsInstall *install, guint index, const CsLedgerEntry *entry)
{
  g_autofree char *key = cs_text_fold_string (install->name);

  if (entry != NULL && entry->basis == g_array_index (install->files, CsLedgerFile, index).basis)
    return TRUE;
  return index == 0 &&
         (entry == NULL || g_ptr_array_find_with_equal_func (entry->parts, key, g_str_equal, NULL));
}

/* Replacing a file changes every part that is made of it. That is meant only if it is a new version. */
static gboolean
check_other_users (const CsInstallPlanner *planner, GError **error)
{
  const CsInstall *install = planner->install;
  g_autoptr (GHashTable) replaced = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) own = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) users = NULL;

  g_hash_table_add (own, g_array_index (install->files, CsLedgerFile, 0).path);
  for (guint i = 0; i < install->files->len; i++) {
    if (g_ptr_array_index (install->present, i) != NULL && !cs_install_keeps (install, i))
      g_hash_table_add (replaced, g_array_index (install->files, CsLedgerFile, i).path);
  }
  if (planner->destination == NULL || g_hash_table_size (replaced) == 0)
    return TRUE;
  users = cs_library_find_users (planner->destination, replaced, own, planner->progress);
  for (guint i = 0; i < install->files->len; i++) {
    const char *path = g_array_index (install->files, CsLedgerFile, i).path;
    const CsLedgerEntry *entry = cs_ledger_find (planner->ledger, path);
    const char *user = g_hash_table_lookup (users, path);
    g_autofree char *shown = g_filename_display_name (path);
    g_autofree char *other = NULL;

    if (user == NULL && g_hash_table_contains (replaced, path))
      user = find_other_owner (planner, i, entry);
    if (user == NULL)
      continue;
    other = g_filename_display_name (user);
    if (!is_new_version (install, i, entry))
      return cs_install_refuse (planner, error,
                                _ ("It has another “%s” than “%s”, which is installed, and would change its "
                                   "shape. Give the file another name, or uninstall that part"),
                                shown, other);
    g_ptr_array_add (install->notes,
                     g_strdup_printf (_ ("“%s” is made of “%s” too. Install it again and replace its files, "
                                         "for its collider and connectors to follow."),
                                      other, shown));
  }
  return TRUE;
}

/* CustomParts comes first, so every part that is made of that primitive would be made of this part. */
static gboolean
check_name (const Walk *walk, const char *key, GError **error)
{
  const CsLibrary *libraries[] = { walk->studio, walk->planner->destination };

  for (guint i = 0; i < G_N_ELEMENTS (libraries); i++) {
    const CsAsset *twin = libraries[i] != NULL ? g_hash_table_lookup (libraries[i]->by_key, key) : NULL;

    if (twin != NULL && twin->role == CS_ROLE_PRIMITIVE)
      return cs_install_refuse (
        walk->planner, error,
        _ ("That is the name of a primitive in “%s”, which other parts are made of. Give it another name"),
        libraries[i]->title);
  }
  return TRUE;
}

/* Many small numbers, which a mesh may well have as its name, are those of parts. */
static void
note_namesake (const Walk *walk, const char *key, const CsLdrawNode *node)
{
  const CsAsset *asset = walk->studio != NULL ? g_hash_table_lookup (walk->studio->by_key, key) : NULL;
  g_autoptr (CsLdrawNode) theirs = asset != NULL ? cs_ldraw_loader_link (walk->target, asset, NULL) : NULL;
  g_autofree char *shown = g_filename_display_name (walk->planner->install->name);

  if (theirs != NULL && !cs_ldraw_nodes_fill_same_space (theirs, node))
    g_ptr_array_add (walk->planner->install->notes,
                     g_strdup_printf (_ ("“%s” is also the name of another shape in “%s”, so models may get "
                                         "the one for the other. Uninstall it and give it another name, "
                                         "unless that is meant."),
                                      shown, walk->studio->title));
}

CsLdrawNode *
cs_install_add_geometry (const CsInstallPlanner *planner, const char *path, GBytes **text, GError **error)
{
  CsInstall *install = planner->install;
  g_autofree char *key = cs_text_fold_string (install->name);
  const CsAsset *listed = cs_library_index_find_path (planner->index, path);
  const CsAsset asset = {
    listed != NULL ? listed->library : NULL, path, cs_path_get_name (path), key, CS_ROLE_PART, NULL
  };
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (planner->index, CS_DETAIL_FACES, planner->progress);
  g_autoptr (CsLdrawNode) node = cs_ldraw_loader_link (loader, &asset, error);
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (CsLdrawLoader) target = NULL;
  Walk walk = {
    .planner = planner, .is_stand_in = TRUE, .home = asset.library, .by_key = by_key, .seen = seen
  };

  *text = node != NULL ? read_source (&asset, error) : NULL;
  if (*text == NULL)
    return NULL;
  find_studio (&walk);
  if (!check_name (&walk, key, error))
    return NULL;
  walk.target = target = target_new (&walk);
  install->is_official = !walk.is_stand_in && g_hash_table_contains (walk.studio->by_key, key);
  if (walk.is_stand_in && walk.studio != NULL)
    g_ptr_array_add (
      install->notes,
      g_strdup_printf (_ ("Studio's own library was not found, so it is taken to have the files of “%s”."),
                       walk.studio->title));
  note_namesake (&walk, key, node);
  g_hash_table_insert (by_key, key, node);
  return add_copy (&walk, &asset, install->name,
                   cs_name_has_suffix (path, ".dat") ? g_bytes_ref (*text)
                                                     : cs_part_designer_to_dat (*text, install->name),
                   error) &&
             add_subfiles (&walk, node, error) && check_other_users (planner, error)
           ? g_steal_pointer (&node)
           : NULL;
}
