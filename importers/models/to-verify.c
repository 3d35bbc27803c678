#include "importers/models/to-verify.h"

#include "collision/scene/parts.h"
#include "importers/parts/relatives.h"

static void
add_fits (CsScene *model, const CsLibraryIndex *index)
{
  g_autoptr (GHashTable) moulds = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < model->actors.len; i++) {
    if (cs_scene_get_actor (model, i)->mould != 0)
      g_hash_table_add (moulds, GUINT_TO_POINTER (cs_scene_get_actor (model, i)->mould));
  }
  model->fits = cs_ldraw_list_designed_fits (index, moulds, moulds);
}

/* The tidy description of @actor if it is mirrored and that names a hand; else NULL. */
static char *
describe_mirrored (const CsActor *actor)
{
  const char *title = cs_mesh_source_get_title (actor->mesh->source);

  return cs_transform_determinant (&actor->transform) < 0 && title != NULL && cs_ldraw_has_hand (title)
           ? cs_tidy_description (title)
           : NULL;
}

static void
add_opposites (CsScene *model, const CsLibraryIndex *index)
{
  g_autoptr (GHashTable) opposites = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < model->actors.len; i++) {
    char *description = describe_mirrored (cs_scene_get_actor (model, i));

    if (description != NULL)
      g_hash_table_insert (opposites, description, NULL);
  }
  cs_ldraw_find_opposites (index, opposites);
  for (guint i = 0; i < model->actors.len && g_hash_table_size (opposites) > 0; i++) {
    g_autofree char *description = describe_mirrored (cs_scene_get_actor (model, i));

    if (description != NULL)
      cs_scene_edit_actor (model, i)->opposite =
        cs_scene_intern (model, g_hash_table_lookup (opposites, description));
  }
}

static CsRounding
find_rounding (const CsLdrawNode *root)
{
  g_autoptr (GPtrArray) nodes = cs_ldraw_node_list (root);
  CsRounding rounding = CS_ROUNDING_COARSEST;

  for (guint i = 0; i < nodes->len; i++) {
    const CsLdrawNode *node = g_ptr_array_index (nodes, i);

    for (guint k = 0; node->type == CS_LDRAW_MODEL && k < node->block->n_refs; k++)
      rounding = cs_rounding_refine (rounding, &node->block->refs[k].transform);
  }
  return rounding;
}

/* Studio keeps its colliders beside its parts, which LDraw's own library does not. */
static gboolean
is_from_studio (const CsActor *actor, const CsLibraryIndex *index)
{
  const CsMeshSource *source = actor->mesh->source;
  const CsAsset *part =
    source->base.file != NULL ? cs_library_index_find_path (index, source->base.file) : NULL;
  const CsAsset *collider = part != NULL ? cs_library_index_find_partner (index, part->key, ".col") : NULL;

  return source->embedded || (collider != NULL && collider->library == part->library);
}

static gboolean
lacks_studio_parts (const CsScene *model, const CsLdrawNode *root, const CsLibraryIndex *index)
{
  guint n_others = 0;

  for (guint i = 0; i < model->actors.len && root->block->marks & CS_MARK_STUDIO; i++)
    n_others += !is_from_studio (cs_scene_get_actor (model, i), index);
  return 2 * n_others > model->actors.len;
}

void
cs_ldraw_prepare_to_verify (CsScene *model, const CsLdrawNode *root, const CsLibraryIndex *index)
{
  add_fits (model, index);
  add_opposites (model, index);
  model->rounding = find_rounding (root);
  model->lacks_studio_parts = lacks_studio_parts (model, root, index);
}
