#include "src/library/searchable-catalog.h"

#include "importers/catalog/search.h"

#include <string.h>

static guint
find_folder (CsListing *listing, const CsAsset *asset)
{
  g_autofree char *folder = asset != NULL ? cs_asset_dup_folder (asset) : NULL;
  g_autofree char *title = asset != NULL ? cs_store_join (asset->library->title, folder) : NULL;
  guint position;

  if (title == NULL)
    return CS_NO_FOLDER;
  if (g_ptr_array_find_with_equal_func (listing->folders, title, g_str_equal, &position))
    return position;
  g_ptr_array_add (listing->folders, g_steal_pointer (&title));
  return listing->folders->len - 1;
}

/* LDraw marks aliases and pieces of other parts with a leading ~, = or _. */
static int
compare_descriptions (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const CsPart *parts = user_data;
  const char *text_a = parts[*(const guint *) a].description, *text_b = parts[*(const guint *) b].description;

  return cs_compare_naturally (text_a + strspn (text_a, "~=_|"), text_b + strspn (text_b, "~=_|"));
}

CsListing *
cs_listing_new (CsCatalog *catalog, guint n_described, CsWork work)
{
  g_autofree guint *order = g_new (guint, catalog->n_parts);
  CsListing *listing;

  if (!cs_catalog_describe (catalog, n_described, work))
    return NULL;

  listing = g_atomic_rc_box_new (CsListing);
  *listing = (CsListing){ cs_catalog_ref (catalog), g_new (CsListed, catalog->n_parts),
                          g_ptr_array_new_with_free_func (g_free), n_described < catalog->n_parts };
  for (guint i = 0; i < catalog->n_parts; i++) {
    const CsPart *part = &catalog->parts[i];

    listing->items[i].search_text = cs_search_text (part);
    listing->items[i].folders[0] = find_folder (listing, part->geometry);
    listing->items[i].folders[1] = find_folder (listing, part->collider);
    order[i] = i;
  }
  if (!listing->is_partial)
    g_qsort_with_data (order, (int) catalog->n_parts, sizeof *order, compare_descriptions, catalog->parts);
  for (guint i = 0; i < catalog->n_parts; i++)
    listing->items[order[i]].description_rank = i;
  return listing;
}

CsListing *
cs_listing_ref (CsListing *listing)
{
  return g_atomic_rc_box_acquire (listing);
}

static void
clear_listing (gpointer data)
{
  CsListing *listing = data;

  for (guint i = 0; i < listing->catalog->n_parts; i++)
    g_free (listing->items[i].search_text);
  g_free (listing->items);
  g_ptr_array_unref (listing->folders);
  cs_catalog_unref (listing->catalog);
}

void
cs_listing_unref (CsListing *listing)
{
  g_atomic_rc_box_release_full (listing, clear_listing);
}
