/* An array that is cheap to copy. Copies share their pages, and a change copies only the page that it is on,
 * so a thousand versions of a large array cost little more than one. Any thread may read an array that
 * nobody changes, also while another thread changes a copy of it. */
#pragma once

#include <glib.h>

#define CS_PAGE_ITEMS 32u
#define CS_DIRECTORY_PAGES 64u
#define CS_DIRECTORY_ITEMS (CS_PAGE_ITEMS * CS_DIRECTORY_PAGES)

/* Describes the items of an array. @retain and @release are for items that hold references, and may be
 * NULL. */
typedef struct {
  gsize size;
  void (*retain) (gpointer item);  /* After the item's bytes have been copied */
  void (*release) (gpointer item); /* Before the item's bytes are freed */
} CsItemType;

typedef struct {
  const CsItemType *type;
  gpointer block; /* The counted memory that it shares with other pages; NULL if it has its own */
  gatomicrefcount n_owners;
  guint len;
  guint64 items[];
} CsPage;

typedef struct {
  gatomicrefcount n_owners;
  guint n_pages;
  CsPage *pages[CS_DIRECTORY_PAGES];
} CsPageDirectory;

/* Starts out as all zeros but for its type, which must be static. */
typedef struct {
  const CsItemType *type;
  CsPageDirectory **directories;
  guint len;
} CsPagedArray;

/* An array of @len items that are yet to be written, through cs_paged_array_fill(). */
CsPagedArray cs_paged_array_sized (const CsItemType *type, guint len);

CsPagedArray cs_paged_array_copy (const CsPagedArray *array);

/* Releases the pages, and leaves @array empty and still usable. */
void cs_paged_array_clear (CsPagedArray *array);

/* Copies @item to the end, and retains it. */
void cs_paged_array_append (CsPagedArray *array, gconstpointer item);

/* The item at @index, which stays where it is until @array is changed. */
static inline gconstpointer
cs_paged_array_get (const CsPagedArray *array, guint index)
{
  const CsPage *page =
    array->directories[index / CS_DIRECTORY_ITEMS]->pages[index / CS_PAGE_ITEMS % CS_DIRECTORY_PAGES];

  return (const char *) page->items + index % CS_PAGE_ITEMS * array->type->size;
}

/* The same for writing to an array that has never been copied. Several threads may write different items. */
static inline gpointer
cs_paged_array_fill (CsPagedArray *array, guint index)
{
  return (gpointer) cs_paged_array_get (array, index);
}

/* The item at @index, for the caller to change. Copies of @array do not see the change. */
gpointer cs_paged_array_edit (CsPagedArray *array, guint index);

/* Puts a copy of @item in place of the one at @index, and retains it. */
void cs_paged_array_set (CsPagedArray *array, guint index, gconstpointer item);

/* The indices, as guint and ascending, at which two arrays of one length have different bytes. Pages that
 * they share are not looked at. */
GArray *cs_paged_array_diff (const CsPagedArray *a, const CsPagedArray *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPagedArray, cs_paged_array_clear)
