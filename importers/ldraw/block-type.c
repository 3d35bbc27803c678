#include "importers/ldraw/block-type.h"

#include "importers/ldraw/names.h"

CsLdrawType
cs_ldraw_type_of_name (const char *name)
{
  g_autofree char *key = cs_text_fold_string (name);
  const char *inner = cs_ldraw_strip_folder (key);

  if (!g_str_has_suffix (key, ".dat"))
    return CS_LDRAW_MODEL;
  if (inner > key && g_str_has_prefix (inner - 2, "p/"))
    return CS_LDRAW_PRIMITIVE;
  return g_str_has_prefix (inner, "s/") || g_str_has_prefix (inner, "48/") || g_str_has_prefix (inner, "8/")
           ? CS_LDRAW_PRIMITIVE
           : CS_LDRAW_PART;
}

/* Whether @key is known as a part from elsewhere: by a collider, or by a file in a library's parts/. */
static gboolean
is_known_part (const CsLdrawFile *file, const char *key, const CsLibraryIndex *index)
{
  g_autofree char *collider = cs_name_with_suffix (key, ".col");
  const CsAsset *asset = cs_library_index_find (index, key);
  g_autofree char *folder = asset != NULL && asset->role == CS_ROLE_PART ? cs_asset_dup_folder (asset) : NULL;

  return (folder != NULL && *folder != '\0') || g_hash_table_contains (file->by_key, collider) ||
         cs_library_index_find (index, collider) != NULL;
}

gboolean
cs_ldraw_looks_like_submodel (const CsLdrawNode *node, const char *name, const CsLibraryIndex *index)
{
  const CsLdrawBlock *block = node->block;
  g_autofree char *key = NULL;
  guint64 n_parts = 0, n_primitives = 0;

  if (block->type != CS_LDRAW_UNTYPED || block->marks & CS_MARK_PART || block->n_faces > 0)
    return FALSE;
  key = cs_text_fold_string (name);
  if (cs_ldraw_strip_folder (key) != key || is_known_part (node->file, key, index))
    return FALSE;

  /* Without a library, what is missing may as well be a primitive, so it counts for neither. */
  for (guint i = 0; i < block->n_names; i++) {
    const CsLdrawNode *child = node->children[i];

    if (child != NULL ? child->type != CS_LDRAW_PRIMITIVE
                      : is_known_part (node->file, block->names[i].key, index))
      n_parts += block->names[i].n_refs;
    else if (child != NULL)
      n_primitives += block->names[i].n_refs;
  }
  return n_parts > n_primitives;
}
