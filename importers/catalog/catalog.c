#include "importers/catalog/catalog.h"

#include "collision/base/grow.h"
#include "importers/formats.h"
#include "importers/ldraw/markup.h"

#include <glib/gi18n-lib.h>

#include <stdlib.h>
#include <string.h>

/* A description follows at most a "0 FILE" line. */
#define HEAD_BYTES 512

/* A part's number ends at its extension, so the dot sorts before anything that could continue it. */
static int
rank (char c)
{
  return c == '.' ? 1 : c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : (guchar) c;
}

static gboolean
is_digit (char c)
{
  return c >= '0' && c <= '9';
}

int
cs_compare_naturally (const char *a, const char *b)
{
  while (*a != '\0' && *b != '\0') {
    if (is_digit (*a) && is_digit (*b)) {
      int order = 0;

      while (*a == '0')
        a++;
      while (*b == '0')
        b++;
      for (; is_digit (*a) && is_digit (*b); a++, b++)
        order = order != 0 ? order : *a - *b;
      if (is_digit (*a) != is_digit (*b))
        return is_digit (*a) ? 1 : -1;
      if (order != 0)
        return order;
    } else if (*a == ' ' && *b == ' ') {
      a += strspn (a, " ");
      b += strspn (b, " ");
    } else if (rank (*a) == rank (*b)) {
      a++;
      b++;
    } else {
      break;
    }
  }
  return rank (*a) - rank (*b);
}

static int
compare_parts (const void *a, const void *b)
{
  const char *name_a = ((const CsPart *) a)->name, *name_b = ((const CsPart *) b)->name;
  int order = cs_compare_naturally (name_a, name_b);

  return order != 0 ? order : g_ascii_strcasecmp (name_a, name_b);
}

static CsCatalog *
catalog_new_empty (CsLibraryIndex *index)
{
  CsCatalog *catalog = g_atomic_rc_box_new0 (CsCatalog);

  catalog->index = cs_library_index_ref (index);
  catalog->strings = g_string_chunk_new (4096);
  return catalog;
}

static void
add_part (CsCatalog *catalog, CsPart part)
{
  const CsAsset *geometry = part.files[CS_ATTACHMENT_GEOMETRY];
  const char *name = geometry != NULL ? geometry->name : NULL;

  if (name == NULL || !g_utf8_validate (name, -1, NULL)) {
    g_autofree char *spelled =
      geometry != NULL ? g_strdup (name) : cs_name_with_suffix (cs_part_get_main_file (&part)->name, ".dat");
    g_autofree char *valid = cs_text_to_utf8 (cs_text_from_string (spelled));

    name = g_string_chunk_insert (catalog->strings, valid);
  }
  part.name = name;
  part.description = NULL;
  catalog->parts = CS_GROW (catalog->parts, catalog->n_parts);
  catalog->parts[catalog->n_parts++] = part;
}

static CsCatalog *
sorted (CsCatalog *catalog)
{
  if (catalog->n_parts > 0)
    qsort (catalog->parts, catalog->n_parts, sizeof (CsPart), compare_parts);
  return catalog;
}

static gboolean
is_listed (const CsAsset *asset)
{
  return asset->role == CS_ROLE_PART || asset->role == CS_ROLE_GAME ||
         (cs_role_get_kind (asset->role) != CS_ATTACHMENT_GEOMETRY && strchr (asset->key, '/') == NULL);
}

/* A part is listed once: for its geometry, or for its first other file if that is missing or is no part by
 * itself. */
static gboolean
is_listed_for (const CsPart *part, CsAttachmentKind kind)
{
  for (CsAttachmentKind earlier = 0; earlier < kind; earlier++) {
    if (part->files[earlier] != NULL && is_listed (part->files[earlier]))
      return FALSE;
  }
  return TRUE;
}

CsCatalog *
cs_catalog_new (CsLibraryIndex *index)
{
  CsCatalog *catalog = catalog_new_empty (index);

  for (guint i = 0; i < index->n_libraries; i++) {
    for (guint k = 0; k < index->libraries[i]->n_assets; k++) {
      const CsAsset *asset = &index->libraries[i]->assets[k];
      CsAttachmentKind kind = cs_role_get_kind (asset->role);
      CsPart part = { 0 };

      if (!is_listed (asset) || cs_library_index_find (index, asset->key) != asset)
        continue;
      part.files[kind] = asset;
      cs_part_find_files (&part, index, asset->key);

      if (is_listed_for (&part, kind))
        add_part (catalog, part);
    }
  }
  return sorted (catalog);
}

CsCatalog *
cs_catalog_new_for_folder (CsLibraryIndex *index, const CsLibrary *library, const char *folder)
{
  CsCatalog *catalog = catalog_new_empty (index);
  const CsLibraryIndex own = { (CsLibrary *[]){ (CsLibrary *) library }, 1 };

  for (guint i = 0; i < library->n_assets; i++) {
    const CsAsset *asset = &library->assets[i];
    CsPart part = { 0 };

    if (!is_listed (asset) || !cs_file_is_within (asset->path, folder))
      continue;
    if (asset->role == CS_ROLE_GAME) {
      add_part (catalog, (CsPart){ .files[CS_ATTACHMENT_GEOMETRY] = asset });
      continue;
    }
    cs_part_find_files (&part, &own, asset->key);
    for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
      if (part.files[kind] != NULL && !cs_file_is_within (part.files[kind]->path, folder))
        part.files[kind] = NULL;
    }
    if (!is_listed_for (&part, cs_role_get_kind (asset->role)))
      continue;
    part.files[cs_role_get_kind (asset->role)] = asset;
    cs_part_find_files (&part, index, asset->key);
    add_part (catalog, part);
  }
  return sorted (catalog);
}

/* A .dat outside the library's own folders may be a model, so it does not count. */
static const CsAsset *
find_part_file (const CsLibrary *library, const char *file)
{
  g_autofree char *path = cs_file_resolve_folder_of (file);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *key = cs_text_fold_string (name);
  const CsAsset *asset = g_hash_table_lookup (library->by_key, key);
  g_autofree char *folder = asset != NULL ? cs_asset_dup_folder (asset) : NULL;

  if (asset == NULL || !g_str_equal (asset->path, path) || !cs_target_is_file (file))
    return NULL;
  return cs_role_get_kind (asset->role) != CS_ATTACHMENT_GEOMETRY ||
             (asset->role == CS_ROLE_PART && *folder != '\0')
           ? asset
           : NULL;
}

CsCatalog *
cs_catalog_new_for_files (CsLibraryIndex *index, const char *const *paths)
{
  CsCatalog *catalog = catalog_new_empty (index);

  for (; *paths != NULL; paths++) {
    const CsAsset *asset = find_part_file (index->libraries[0], *paths);
    CsPart part = { 0 };

    if (asset == NULL)
      break;
    part.files[cs_role_get_kind (asset->role)] = asset;
    cs_part_find_files (&part, index, asset->key);
    add_part (catalog, part);
  }
  return catalog;
}

CsCatalog *
cs_catalog_copy (const CsCatalog *catalog)
{
  CsCatalog *copy = catalog_new_empty (catalog->index);

  copy->options = catalog->options;

  for (guint i = 0; i < catalog->n_parts; i++)
    add_part (copy, catalog->parts[i]);
  return copy;
}

CsCatalog *
cs_catalog_ref (CsCatalog *catalog)
{
  return g_atomic_rc_box_acquire (catalog);
}

static void
clear_catalog (gpointer data)
{
  CsCatalog *catalog = data;

  for (guint i = 0; i < catalog->n_parts; i++)
    g_free (catalog->parts[i].description);
  g_free (catalog->parts);
  g_string_chunk_free (catalog->strings);
  cs_library_index_unref (catalog->index);
}

void
cs_catalog_unref (CsCatalog *catalog)
{
  g_atomic_rc_box_release_full (catalog, clear_catalog);
}

static char *
describe_game_file (const CsPart *part)
{
  g_autofree char *folder = g_path_get_dirname (part->name);
  g_autofree char *name = g_path_get_basename (part->name);

  return g_strdup_printf ("%s · %s", name, folder);
}

/* That of its !CATEGORY line, or else the first word of its description. */
static const char *
find_category (CsText head, const char *description)
{
  static const char mark[] = "0 !CATEGORY ";
  g_autofree char *copy = g_strndup (head.len > 0 ? head.data : "", head.len);
  const char *line = strstr (copy, mark);
  const char *word = description + strspn (description, "~=_| ");
  CsText name = { word, strcspn (word, " \t,") };
  g_autofree char *text = NULL;

  if (line != NULL) {
    CsText named = { line + strlen (mark), 0 };

    while (named.data[named.len] >= ' ')
      named.len++;
    name = named.data[named.len] != '\0' ? cs_text_trim (named) : name;
  }
  text = cs_text_to_utf8 (name);
  return g_unichar_isalpha (g_utf8_get_char (text)) ? g_intern_string (text) : NULL;
}

/* A file that cannot be read is listed without a description; checking it says why. */
static void
describe_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const CsCatalog *catalog = user_data;

  for (guint i = begin; i < end; i++) {
    CsPart *part = &catalog->parts[i];
    g_autoptr (GBytes) head = part->files[CS_ATTACHMENT_GEOMETRY] != NULL && !cs_part_is_game_file (part)
                                ? cs_asset_read (part->files[CS_ATTACHMENT_GEOMETRY], HEAD_BYTES, NULL)
                                : NULL;

    if (cs_part_is_game_file (part))
      part->description = describe_game_file (part);
    else
      part->description =
        head != NULL ? cs_ldraw_read_description (cs_text_from_bytes (head)) : g_strdup ("");
    if (head != NULL)
      part->category = find_category (cs_text_from_bytes (head), part->description);
  }
}

gboolean
cs_catalog_describe (CsCatalog *catalog, guint n_parts, CsWork work)
{
  return cs_parallel_for (work, MIN (n_parts, catalog->n_parts), 64, describe_range, catalog);
}

char *
cs_part_dup_description (const CsPart *part)
{
  if (part->files[CS_ATTACHMENT_GEOMETRY] == NULL)
    return g_strdup (part->files[CS_ATTACHMENT_COLLIDER] != NULL ? _ ("(collider with no part)")
                                                                 : _ ("(connectors with no part)"));
  return cs_description_tidy (part->description);
}

char *
cs_description_tidy (const char *text)
{
  GString *result = g_string_new (NULL);

  for (const char *p = text; p != NULL && *p != '\0'; p++) {
    if (!g_ascii_isspace (*p))
      g_string_append_c (result, *p);
    else if (!g_ascii_isspace (p[1]))
      g_string_append_c (result, ' ');
  }
  return g_string_free (result, FALSE);
}

guint
cs_catalog_find (const CsCatalog *catalog, const char *name)
{
  g_autofree char *full = cs_path_is_game_file (name) ? g_strdup (name) : cs_name_with_suffix (name, ".dat");
  const CsPart wanted = { .name = full };
  const CsPart *found =
    catalog->n_parts > 0 ? bsearch (&wanted, catalog->parts, catalog->n_parts, sizeof (CsPart), compare_parts)
                         : NULL;

  return found != NULL ? (guint) (found - catalog->parts) : G_MAXUINT;
}

const char *
cs_catalog_find_game_file (const CsCatalog *catalog, const char *path)
{
  for (const CsPart *part = catalog->parts; path != NULL && part < catalog->parts + catalog->n_parts;
       part++) {
    if (cs_part_is_game_file (part) && g_str_equal (part->files[CS_ATTACHMENT_GEOMETRY]->path, path))
      return part->name;
  }
  return NULL;
}
