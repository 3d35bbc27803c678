#include "importers/parts/relatives.h"

#include "collision/scene/parts.h"
#include "importers/ldraw/markup.h"
#include "importers/ldraw/names.h"
#include "importers/parts/materials.h"

#include <string.h>

/* A shortcut with more parts is a chain or a hose, and says nothing about any two of them. */
#define MAX_COMPONENTS 24

/* How many levels of shortcuts within a shortcut are opened. */
#define MAX_NESTING 3

/* A description is within this many bytes of the start of its file. */
#define HEAD_SIZE 512

guint
cs_ldraw_get_mould (const char *key)
{
  guint hash = 0;

  for (gsize i = 0, length = cs_ldraw_measure_number (key); i < length; i++)
    hash = hash * 43 + (guint) (key[i] - '0' + 1);
  return hash;
}

/* LDraw names an assembly "c" and two digits after a part's number, and each pose of one "-f" and a digit. */
static gboolean
is_named_as_shortcut (const char *key)
{
  for (const char *at = key + cs_ldraw_measure_number (key); *at != '\0'; at++) {
    if ((at[0] == 'c' && g_ascii_isdigit (at[1]) && g_ascii_isdigit (at[2]) && at[-1] != 'p') ||
        (at[0] == '-' && at[1] == 'f'))
      return TRUE;
  }
  return FALSE;
}

typedef struct {
  guint mould;
  CsTransform transform;
} Component;

typedef struct {
  const CsLibraryIndex *index;
  GHashTable *partners;
  GArray *components; /* Of the shortcut that is being read */
  guint n_lines;      /* That have placed parts in it */
} Reader;

static void
read_components (Reader *reader, const CsAsset *asset, const CsTransform *placement, int depth)
{
  g_autoptr (CsLdrawFile) file = cs_ldraw_file_load (asset, (CsLdrawReading){ .detail = CS_DETAIL_MEASURE });
  const CsLdrawBlock *block = file->blocks;

  for (guint i = 0; i < block->n_refs && reader->n_lines <= MAX_COMPONENTS; i++) {
    const CsAsset *part = cs_library_index_find (reader->index, block->names[block->refs[i].name].key);
    Component component = { .transform = cs_transform_compose (placement, &block->refs[i].transform) };

    if (part == NULL || part->role != CS_ROLE_PART)
      continue;
    reader->n_lines++;
    component.mould = cs_ldraw_get_mould (part->key);
    if (is_named_as_shortcut (part->key) && depth < MAX_NESTING)
      read_components (reader, part, &component.transform, depth + 1);
    else if (reader->partners == NULL ||
             g_hash_table_contains (reader->partners, GUINT_TO_POINTER (component.mould)))
      g_array_append_val (reader->components, component);
  }
}

static void
add_fit (GArray *fits, const Component *first, const Component *second)
{
  CsDesignedFit fit = { { first->mould, second->mould }, CS_TRANSFORM_IDENTITY };
  CsTransform inverse;

  if (first == second || first->mould > second->mould || !cs_transform_invert (&first->transform, &inverse))
    return;
  fit.pose = cs_transform_compose (&inverse, &second->transform);
  for (guint i = 0; i < fits->len; i++) {
    const CsDesignedFit *known = &g_array_index (fits, CsDesignedFit, i);

    if (cs_compare_designed_fits (known, &fit) == 0 && cs_transform_is_near (&known->pose, &fit.pose))
      return;
  }
  if (cs_transform_is_finite (&fit.pose))
    g_array_append_val (fits, fit);
}

static void
add_fits_of (Reader *reader, const CsAsset *shortcut, GArray *fits)
{
  const GArray *found = g_array_set_size (reader->components, 0);

  reader->n_lines = 0;
  read_components (reader, shortcut, &CS_TRANSFORM_IDENTITY, 0);
  for (guint i = 0; i < found->len * found->len && reader->n_lines <= MAX_COMPONENTS; i++)
    add_fit (fits, &g_array_index (found, Component, i / found->len),
             &g_array_index (found, Component, i % found->len));
}

GArray *
cs_ldraw_list_designed_fits (const CsLibraryIndex *index, GHashTable *moulds, GHashTable *partners)
{
  g_autoptr (GArray) components = g_array_new (FALSE, FALSE, sizeof (Component));
  GArray *fits = g_array_new (FALSE, FALSE, sizeof (CsDesignedFit));
  Reader reader = { index, partners, components, 0 };

  for (guint i = 0; i < index->n_libraries; i++) {
    const CsLibrary *library = index->libraries[i];

    for (const CsAsset *asset = library->assets; asset < library->assets + library->n_assets; asset++) {
      if (asset->role == CS_ROLE_PART && cs_ldraw_get_mould (asset->key) != 0 &&
          is_named_as_shortcut (asset->key) &&
          g_hash_table_contains (moulds, GUINT_TO_POINTER (cs_ldraw_get_mould (asset->key))))
        add_fits_of (&reader, asset, fits);
    }
  }
  g_array_sort (fits, cs_compare_designed_fits);
  return fits;
}

gboolean
cs_ldraw_has_hand (const char *description)
{
  return strstr (description, " Left") != NULL || strstr (description, " Right") != NULL;
}

static char *
describe_opposite (const char *description)
{
  g_autofree char *tidy = cs_tidy_description (description);
  GString *text = g_string_new (tidy);

  g_string_replace (text, " Left", "\n", 0);
  g_string_replace (text, " Right", " Left", 0);
  g_string_replace (text, "\n", " Right", 0);
  return g_string_free (text, FALSE);
}

static void
offer_opposite (const CsAsset *asset, GHashTable *descriptions)
{
  g_autoptr (GBytes) head = cs_asset_read (asset, HEAD_SIZE, NULL);
  g_autofree char *description = head != NULL ? cs_ldraw_read_description (cs_text_from_bytes (head)) : NULL;
  g_autofree char *opposite = NULL;
  gpointer known;

  if (description == NULL || !cs_ldraw_has_hand (description))
    return;
  opposite = describe_opposite (description);

  /* An alias, whose description starts with a sign, gives way to the part itself. */
  if (g_hash_table_lookup_extended (descriptions, opposite, NULL, &known) &&
      (known == NULL || g_ascii_isalnum (description[0])))
    g_hash_table_insert (descriptions, g_steal_pointer (&opposite), (gpointer) asset->name);
}

void
cs_ldraw_find_opposites (const CsLibraryIndex *index, GHashTable *descriptions)
{
  for (guint i = index->n_libraries; i-- > 0 && g_hash_table_size (descriptions) > 0;) {
    for (guint k = 0; k < index->libraries[i]->n_assets; k++) {
      if (index->libraries[i]->assets[k].role == CS_ROLE_PART)
        offer_opposite (&index->libraries[i]->assets[k], descriptions);
    }
  }
}
