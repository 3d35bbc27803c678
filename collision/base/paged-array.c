#include "collision/base/paged-array.h"

#include <string.h>

static guint
count_directories (const CsPagedArray *array)
{
  return (array->len + CS_DIRECTORY_ITEMS - 1) / CS_DIRECTORY_ITEMS;
}

static gpointer
item_of (CsPage *page, guint position)
{
  return (char *) page->items + position * page->type->size;
}

static gsize
page_size (const CsItemType *type)
{
  return sizeof (CsPage) + CS_PAGE_ITEMS * type->size;
}

static CsPage *
page_init (CsPage *page, const CsItemType *type, gpointer block, guint len)
{
  page->type = type;
  page->block = block != NULL ? g_atomic_rc_box_acquire (block) : NULL;
  page->len = len;
  g_atomic_ref_count_init (&page->n_owners);
  return page;
}

static CsPage *
page_new (const CsItemType *type)
{
  return page_init (g_malloc (page_size (type)), type, NULL, 0);
}

static void
page_unref (CsPage *page)
{
  if (!g_atomic_ref_count_dec (&page->n_owners))
    return;
  for (guint i = 0; page->type->release != NULL && i < page->len; i++)
    page->type->release (item_of (page, i));
  if (page->block != NULL)
    g_atomic_rc_box_release_full (page->block, NULL);
  else
    g_free (page);
}

static CsPageDirectory *
directory_new (void)
{
  CsPageDirectory *directory = g_new (CsPageDirectory, 1);

  directory->n_pages = 0;
  g_atomic_ref_count_init (&directory->n_owners);
  return directory;
}

static void
directory_unref (CsPageDirectory *directory)
{
  if (!g_atomic_ref_count_dec (&directory->n_owners))
    return;
  for (guint i = 0; i < directory->n_pages; i++)
    page_unref (directory->pages[i]);
  g_free (directory);
}

/* Makes the directory at @slot one that nobody else has, and returns it. */
static CsPageDirectory *
unshare_directory (CsPageDirectory **slot)
{
  CsPageDirectory *shared = *slot, *own;

  if (g_atomic_int_get (&shared->n_owners) == 1)
    return shared;
  own = directory_new ();
  for (; own->n_pages < shared->n_pages; own->n_pages++) {
    own->pages[own->n_pages] = shared->pages[own->n_pages];
    g_atomic_ref_count_inc (&own->pages[own->n_pages]->n_owners);
  }
  directory_unref (shared);
  return *slot = own;
}

/* Makes the page at @slot one that nobody else has, and returns it. */
static CsPage *
unshare_page (CsPage **slot)
{
  CsPage *shared = *slot, *own;

  if (g_atomic_int_get (&shared->n_owners) == 1)
    return shared;
  own = page_new (shared->type);
  own->len = shared->len;
  memcpy (own->items, shared->items, own->len * own->type->size);
  for (guint i = 0; own->type->retain != NULL && i < own->len; i++)
    own->type->retain (item_of (own, i));
  page_unref (shared);
  return *slot = own;
}

/* One allocation for all the pages is much quicker than thousands. */
CsPagedArray
cs_paged_array_sized (const CsItemType *type, guint len)
{
  CsPagedArray array = { type, NULL, len };
  guint n_pages = (len + CS_PAGE_ITEMS - 1) / CS_PAGE_ITEMS;
  char *block = g_atomic_rc_box_alloc (MAX (n_pages, 1) * page_size (type));

  array.directories = g_new (CsPageDirectory *, count_directories (&array));
  for (guint i = 0; i < count_directories (&array); i++) {
    CsPageDirectory *directory = array.directories[i] = directory_new ();

    for (guint k = i * CS_DIRECTORY_PAGES; k < n_pages && directory->n_pages < CS_DIRECTORY_PAGES; k++)
      directory->pages[directory->n_pages++] = page_init (
        (CsPage *) (block + k * page_size (type)), type, block, MIN (len - k * CS_PAGE_ITEMS, CS_PAGE_ITEMS));
  }
  g_atomic_rc_box_release_full (block, NULL);
  return array;
}

CsPagedArray
cs_paged_array_copy (const CsPagedArray *array)
{
  CsPagedArray copy = { array->type, g_new (CsPageDirectory *, count_directories (array)), array->len };

  for (guint i = 0; i < count_directories (array); i++) {
    copy.directories[i] = array->directories[i];
    g_atomic_ref_count_inc (&copy.directories[i]->n_owners);
  }
  return copy;
}

void
cs_paged_array_clear (CsPagedArray *array)
{
  for (guint i = 0; i < count_directories (array); i++)
    directory_unref (array->directories[i]);
  g_clear_pointer (&array->directories, g_free);
  array->len = 0;
}

void
cs_paged_array_append (CsPagedArray *array, gconstpointer item)
{
  guint last = array->len / CS_DIRECTORY_ITEMS;
  CsPageDirectory *directory;
  CsPage *page;
  gpointer copy;

  if (array->len % CS_DIRECTORY_ITEMS == 0) {
    array->directories = g_renew (CsPageDirectory *, array->directories, last + 1);
    array->directories[last] = directory_new ();
  }
  directory = unshare_directory (&array->directories[last]);
  if (array->len % CS_PAGE_ITEMS == 0)
    directory->pages[directory->n_pages++] = page_new (array->type);
  page = unshare_page (&directory->pages[directory->n_pages - 1]);
  copy = memcpy (item_of (page, page->len++), item, array->type->size);
  if (array->type->retain != NULL)
    array->type->retain (copy);
  array->len++;
}

gpointer
cs_paged_array_edit (CsPagedArray *array, guint index)
{
  CsPageDirectory *directory = unshare_directory (&array->directories[index / CS_DIRECTORY_ITEMS]);

  return item_of (unshare_page (&directory->pages[index / CS_PAGE_ITEMS % CS_DIRECTORY_PAGES]),
                  index % CS_PAGE_ITEMS);
}

/* The new item is retained first, since the old one may hold the last reference to what both point at. */
void
cs_paged_array_set (CsPagedArray *array, guint index, gconstpointer item)
{
  g_autofree gpointer copy = g_memdup2 (item, array->type->size);
  gpointer slot;

  if (array->type->retain != NULL)
    array->type->retain (copy);
  slot = cs_paged_array_edit (array, index);
  if (array->type->release != NULL)
    array->type->release (slot);
  memcpy (slot, copy, array->type->size);
}

static void
diff_pages (CsPage *a, CsPage *b, guint first, GArray *indices)
{
  for (guint i = 0; a != b && i < a->len; i++) {
    if (memcmp (item_of (a, i), item_of (b, i), a->type->size) != 0)
      g_array_append_vals (indices, &(guint){ first + i }, 1);
  }
}

GArray *
cs_paged_array_diff (const CsPagedArray *a, const CsPagedArray *b)
{
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (guint));

  g_assert (a->len == b->len && a->type == b->type);
  for (guint i = 0; i < count_directories (a); i++) {
    const CsPageDirectory *first = a->directories[i], *second = b->directories[i];

    for (guint k = 0; first != second && k < first->n_pages; k++)
      diff_pages (first->pages[k], second->pages[k], i * CS_DIRECTORY_ITEMS + k * CS_PAGE_ITEMS, indices);
  }
  return indices;
}
