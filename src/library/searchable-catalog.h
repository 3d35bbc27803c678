/* A catalog with its search text and sort order worked out beforehand, so that typing stays quick. */
#pragma once

#include "importers/catalog/catalog.h"

#define CS_NO_FOLDER G_MAXUINT

typedef struct {
  char *search_text;
  gboolean is_print; /* Or a part with a sticker on it */
  guint description_rank;
  guint folders[2]; /* Of its part and its collider, in the catalog's folders; or CS_NO_FOLDER */
} CsSearchEntry;

/* Counted by reference, and never changed. */
typedef struct {
  CsCatalog *catalog;
  CsSearchEntry *items;  /* Parallel to the catalog's parts */
  GPtrArray *folders;    /* Their titles: "CustomParts/collider" */
  GPtrArray *categories; /* Those that several parts have, interned and sorted */
  gboolean is_partial;   /* Some parts have no description yet, so neither search nor rank goes by it */
} CsSearchableCatalog;

/* Describes the first @n_described parts of @catalog, which must not be shared yet. Returns NULL if
 * cancelled. */
CsSearchableCatalog *cs_searchable_catalog_new (CsCatalog *catalog, guint n_described, CsWork work);
CsSearchableCatalog *cs_searchable_catalog_ref (CsSearchableCatalog *searchable);
void cs_searchable_catalog_unref (CsSearchableCatalog *searchable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSearchableCatalog, cs_searchable_catalog_unref)
