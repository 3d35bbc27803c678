#include "src/document/part-files.h"

#include "collision/base/grow.h"

void
cs_part_files_clear (CsPartFiles *files)
{
  for (guint i = 0; i < files->len; i++) {
    cs_part_files_set_saved (files, i, NULL, NULL);
    g_clear_pointer (&files->items[i].initial, cs_attachment_unref);
  }
  g_free (files->items);
  g_clear_pointer (&files->placements, g_hash_table_unref);
  g_clear_pointer (&files->indexed, cs_scene_unref);
  *files = (CsPartFiles){ 0 };
}

guint
cs_part_files_find (const CsPartFiles *files, const char *part, CsAttachmentKind kind)
{
  for (guint i = 0; i < files->len; i++) {
    if (files->items[i].kind == kind && g_str_equal (files->items[i].part, part))
      return i;
  }
  return CS_NO_INDEX;
}

static void
start_from (CsPartFiles *files, guint index, CsAttachment *initial)
{
  cs_attachment_set (&files->items[index].initial, initial);
  cs_part_files_set_saved (files, index,
                           initial != NULL && initial->origin == CS_ORIGIN_AUTHORED ? initial->file : NULL,
                           cs_attachment_get_own_bytes (initial));
}

guint
cs_part_files_add (CsPartFiles *files, const char *part, CsAttachmentKind kind, CsAttachment *initial)
{
  files->items = CS_GROW (files->items, files->len);
  files->items[files->len] = (CsPartFile){ .part = g_intern_string (part), .kind = kind };
  start_from (files, files->len, initial);
  return files->len++;
}

CsAttachment *
cs_part_files_get (const CsPartFiles *files, const CsRevision *revision, guint index)
{
  return index < revision->n_attachments ? revision->attachments[index] : files->items[index].initial;
}

void
cs_part_files_set (const CsPartFiles *files, CsRevision *revision, guint index, CsAttachment *attachment)
{
  for (guint i = revision->n_attachments; i < index; i++)
    cs_revision_set_attachment (revision, i, files->items[i].initial);
  cs_revision_set_attachment (revision, index, attachment);
}

/* Having no attachment of its own is saved as an empty file, where the part has had a file. */
static gboolean
is_saved (const CsPartFile *file, const CsAttachment *attachment)
{
  GBytes *bytes = cs_attachment_get_own_bytes (attachment);

  return bytes != NULL ? cs_bytes_equal0 (bytes, file->saved)
                       : file->saved == NULL || g_bytes_get_size (file->saved) == 0;
}

gboolean
cs_part_files_is_modified (const CsPartFiles *files, const CsRevision *revision, guint index)
{
  return !is_saved (&files->items[index], cs_part_files_get (files, revision, index));
}

void
cs_part_files_set_saved (CsPartFiles *files, guint index, const char *path, GBytes *contents)
{
  CsPartFile *file = &files->items[index];

  g_free (file->path);
  g_clear_pointer (&file->saved, g_bytes_unref);
  file->path = g_strdup (path);
  file->saved = contents != NULL ? g_bytes_ref (contents) : NULL;
}

/* The indices of the actors that are @part, or NULL. One search serves all copies of a reading, until a
 * model's lines are edited. */
static const GArray *
find_placements (CsPartFiles *files, CsScene *scene, const char *part)
{
  if (files->indexed != NULL && cs_scene_get_original (files->indexed) == cs_scene_get_original (scene) &&
      files->indexed->edits == scene->edits)
    return g_hash_table_lookup (files->placements, part);

  g_clear_pointer (&files->placements, g_hash_table_unref);
  cs_scene_set (&files->indexed, scene);
  files->placements = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);

    if (!actor->is_part)
      continue;
    if (!g_hash_table_contains (files->placements, actor->name))
      g_hash_table_insert (files->placements, (gpointer) actor->name,
                           g_array_new (FALSE, FALSE, sizeof (guint)));
    g_array_append_val (g_hash_table_lookup (files->placements, actor->name), i);
  }
  return g_hash_table_lookup (files->placements, part);
}

CsScene *
cs_part_files_apply (CsPartFiles *files, const CsRevision *revision, CsScene *scene)
{
  CsScene *copy = NULL;

  for (guint i = 0; i < files->len; i++) {
    const GArray *actors = find_placements (files, scene, files->items[i].part);
    CsAttachment *attachment = cs_part_files_get (files, revision, i);

    for (guint k = 0; actors != NULL && k < actors->len; k++) {
      guint actor = g_array_index (actors, guint, k);

      if (cs_actor_get_attachment (cs_scene_get_actor (scene, actor), files->items[i].kind) == attachment)
        continue;
      if (copy == NULL)
        copy = cs_scene_copy (scene);
      cs_actor_set_attachment (cs_scene_edit_actor (copy, actor), files->items[i].kind, attachment);
    }
  }
  return copy != NULL ? copy : cs_scene_ref (scene);
}

/* Puts @again wherever the file at @index holds what it does in @current. */
static void
replace_everywhere (CsPartFiles *files, guint index, CsAttachment *again, CsRevision *current,
                    const GPtrArray *others)
{
  const CsAttachment *old = cs_part_files_get (files, current, index);

  for (guint i = 0; i < others->len; i++) {
    CsRevision *other = g_ptr_array_index (others, i);

    if (index < other->n_attachments && other->attachments[index] == old)
      cs_revision_set_attachment (other, index, again);
  }
  if (files->items[index].initial == old)
    cs_attachment_set (&files->items[index].initial, again);
  cs_part_files_set (files, current, index, again);
}

gboolean
cs_part_files_follow_reading (CsPartFiles *files, CsScene *scene, CsRevision *current,
                              const GPtrArray *others)
{
  gboolean keeps_history = TRUE;

  for (guint i = 0; i < files->len; i++) {
    const GArray *actors = find_placements (files, scene, files->items[i].part);
    CsAttachment *again;

    if (actors == NULL || cs_part_files_is_modified (files, current, i))
      continue;
    again = cs_actor_get_attachment (cs_scene_get_actor (scene, g_array_index (actors, guint, 0)),
                                     files->items[i].kind);
    replace_everywhere (files, i, again, current, others);
    if (!is_saved (&files->items[i], again)) {
      start_from (files, i, again);
      keeps_history = FALSE;
    }
  }
  return keeps_history;
}
