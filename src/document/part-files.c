#include "src/document/part-files.h"

#include "importers/ldraw/col.h"

static void
free_draft (gpointer data)
{
  CsDraft *draft = data;

  cs_collider_desc_set (&draft->saved, NULL);
  cs_collider_desc_set (&draft->current, NULL);
  g_free (draft->path);
  g_free (draft);
}

GHashTable *
cs_drafts_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_draft);
}

CsDraft *
cs_drafts_ensure (GHashTable *drafts, const char *part, CsColliderDesc *collider)
{
  CsDraft *draft = g_hash_table_lookup (drafts, part);

  if (draft != NULL)
    return draft;
  draft = g_new0 (CsDraft, 1);
  cs_collider_desc_set (&draft->saved, collider);
  cs_collider_desc_set (&draft->current, collider);
  draft->path =
    collider != NULL && collider->base.origin == CS_ORIGIN_AUTHORED ? g_strdup (collider->base.file) : NULL;
  g_hash_table_insert (drafts, (gpointer) g_intern_string (part), draft);
  return draft;
}

GBytes *
cs_draft_get_bytes (const CsColliderDesc *desc)
{
  return desc != NULL && desc->base.origin == CS_ORIGIN_AUTHORED ? desc->base.bytes : NULL;
}

static gboolean
has_same_bytes (const CsColliderDesc *a, const CsColliderDesc *b)
{
  GBytes *first = cs_draft_get_bytes (a), *second = cs_draft_get_bytes (b);

  return first == second || (first != NULL && second != NULL && g_bytes_equal (first, second));
}

gboolean
cs_draft_is_modified (const CsDraft *draft)
{
  return !has_same_bytes (draft->saved, draft->current);
}

CsColliderDesc *
cs_draft_settle (const CsDraft *draft, CsColliderDesc *desc)
{
  g_autoptr (GBytes) bytes = cs_col_write (desc);

  return cs_col_parse (bytes, draft->path);
}

void
cs_scene_set_part_collider (CsScene *scene, const char *part, CsColliderDesc *desc)
{
  for (guint i = 0; i < scene->actors.len; i++) {
    if (cs_scene_get_actor (scene, i)->is_part && g_str_equal (cs_scene_get_actor (scene, i)->name, part))
      cs_collider_desc_set (&cs_scene_edit_actor (scene, i)->collider, desc);
  }
}

static const CsActor *
find_part (const CsScene *scene, const char *part)
{
  for (guint i = 0; i < scene->actors.len; i++) {
    if (cs_scene_get_actor (scene, i)->is_part && g_str_equal (cs_scene_get_actor (scene, i)->name, part))
      return cs_scene_get_actor (scene, i);
  }
  return NULL;
}

gboolean
cs_drafts_carry_over (GHashTable *drafts, CsScene *scene)
{
  gboolean holds = TRUE;
  GHashTableIter iter;
  gpointer part, value;

  for (g_hash_table_iter_init (&iter, drafts); g_hash_table_iter_next (&iter, &part, &value);) {
    const CsDraft *draft = value;
    const CsActor *actor = find_part (scene, part);

    if (cs_draft_is_modified (draft)) {
      cs_scene_set_part_collider (scene, part, draft->current);
    } else if (actor != NULL && !has_same_bytes (actor->collider, draft->saved)) {
      holds = FALSE;
      g_hash_table_iter_remove (&iter);
    }
  }
  return holds;
}
