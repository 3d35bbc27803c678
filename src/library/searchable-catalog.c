#include "src/library/searchable-catalog.h"

#include "importers/catalog/search.h"

#include <string.h>

/* In a large library, a first word that fewer parts have is no category. */
#define LEAST_IN_CATEGORY 5u

static guint
find_folder (CsSearchableCatalog *searchable, const CsAsset *asset)
{
  g_autofree char *folder = asset != NULL ? cs_asset_dup_folder (asset) : NULL;
  g_autofree char *title = asset != NULL ? cs_file_tree_join (asset->library->title, folder) : NULL;
  guint position;

  if (title == NULL)
    return CS_NO_FOLDER;
  if (g_ptr_array_find_with_equal_func (searchable->folders, title, g_str_equal, &position))
    return position;
  g_ptr_array_add (searchable->folders, g_steal_pointer (&title));
  return searchable->folders->len - 1;
}

/* LDraw marks aliases and pieces of other parts with a leading ~, = or _. */
static int
compare_descriptions (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const CsPart *parts = user_data;
  const char *text_a = parts[*(const guint *) a].description, *text_b = parts[*(const guint *) b].description;

  return cs_compare_naturally (text_a + strspn (text_a, "~=_|"), text_b + strspn (text_b, "~=_|"));
}

static gboolean
is_print (const char *search_text)
{
  return strstr (search_text, " pattern") != NULL || strstr (search_text, " print") != NULL ||
         (strstr (search_text, " with ") != NULL && g_str_has_suffix (search_text, " sticker"));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return cs_compare_naturally (*(const char *const *) a, *(const char *const *) b);
}

static GPtrArray *
list_categories (const CsCatalog *catalog)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  GPtrArray *categories = g_ptr_array_new ();

  for (guint i = 0; i < catalog->n_parts; i++) {
    gpointer category = (gpointer) catalog->parts[i].category;
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, category)) + 1;

    g_hash_table_insert (counts, category, GUINT_TO_POINTER (count));
    if (category != NULL && count == MIN (LEAST_IN_CATEGORY, 1 + catalog->n_parts / 1000))
      g_ptr_array_add (categories, category);
  }
  g_ptr_array_sort (categories, compare_names);
  return categories;
}

CsSearchableCatalog *
cs_searchable_catalog_new (CsCatalog *catalog, guint n_described, CsWork work)
{
  g_autofree guint *order = g_new (guint, catalog->n_parts);
  CsSearchableCatalog *searchable;

  if (!cs_catalog_describe (catalog, n_described, work))
    return NULL;

  searchable = g_atomic_rc_box_new (CsSearchableCatalog);
  *searchable = (CsSearchableCatalog){ cs_catalog_ref (catalog), g_new (CsSearchEntry, catalog->n_parts),
                                       g_ptr_array_new_with_free_func (g_free), list_categories (catalog),
                                       n_described < catalog->n_parts };
  for (guint i = 0; i < catalog->n_parts; i++) {
    const CsPart *part = &catalog->parts[i];

    searchable->items[i].search_text = cs_search_text (part);
    searchable->items[i].is_print = is_print (searchable->items[i].search_text);
    searchable->items[i].folders[0] = find_folder (searchable, part->files[CS_ATTACHMENT_GEOMETRY]);
    searchable->items[i].folders[1] = find_folder (searchable, part->files[CS_ATTACHMENT_COLLIDER]);
    order[i] = i;
  }
  if (!searchable->is_partial)
    g_qsort_with_data (order, (int) catalog->n_parts, sizeof *order, compare_descriptions, catalog->parts);
  for (guint i = 0; i < catalog->n_parts; i++)
    searchable->items[order[i]].description_rank = i;
  return searchable;
}

CsSearchableCatalog *
cs_searchable_catalog_ref (CsSearchableCatalog *searchable)
{
  return g_atomic_rc_box_acquire (searchable);
}

static void
clear_searchable (gpointer data)
{
  CsSearchableCatalog *searchable = data;

  for (guint i = 0; i < searchable->catalog->n_parts; i++)
    g_free (searchable->items[i].search_text);
  g_free (searchable->items);
  g_ptr_array_unref (searchable->folders);
  g_ptr_array_unref (searchable->categories);
  cs_catalog_unref (searchable->catalog);
}

void
cs_searchable_catalog_unref (CsSearchableCatalog *searchable)
{
  g_atomic_rc_box_release_full (searchable, clear_searchable);
}
