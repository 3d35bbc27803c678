#include "src/document/revision.h"

#include "collision/scene/level.h"

/* A box takes about twice as many bytes in memory as its line does in a file, and both are kept. */
#define BYTES_PER_FILE_BYTE 3

CsRevision
cs_revision_copy (const CsRevision *revision)
{
  CsRevision copy = { .scene = cs_scene_ref (revision->scene) };

  for (guint i = 0; i < revision->n_attachments; i++)
    cs_revision_set_attachment (&copy, i, revision->attachments[i]);
  return copy;
}

void
cs_revision_clear (CsRevision *revision)
{
  for (guint i = 0; i < revision->n_attachments; i++)
    g_clear_pointer (&revision->attachments[i], cs_attachment_unref);
  g_free (revision->attachments);
  g_clear_pointer (&revision->scene, cs_scene_unref);
  *revision = (CsRevision){ 0 };
}

void
cs_revision_set_attachment (CsRevision *revision, guint index, CsAttachment *attachment)
{
  if (index == revision->n_attachments) {
    revision->attachments = g_renew (CsAttachment *, revision->attachments, ++revision->n_attachments);
    revision->attachments[index] = NULL;
  }
  cs_attachment_set (&revision->attachments[index], attachment);
}

static gboolean
is_same_actor (const CsActor *a, const CsActor *b)
{
  return a->id == b->id && a->name == b->name && a->mesh == b->mesh &&
         cs_collider_desc_equal (a->collider, b->collider) && a->body.type == b->body.type &&
         a->body.disabled == b->body.disabled && cs_pose_equal (&a->pose, &b->pose);
}

gboolean
cs_scene_has_same_content (const CsScene *a, const CsScene *b)
{
  g_auto (CsSceneDiff) diff = cs_scene_diff (a, b);

  if (a->edits != b->edits)
    return FALSE;
  for (guint i = 0; diff.actors != NULL && i < diff.actors->len; i++) {
    guint actor = g_array_index (diff.actors, guint, i);

    if (!is_same_actor (cs_scene_get_actor (a, actor), cs_scene_get_actor (b, actor)))
      return FALSE;
  }
  return diff.actors != NULL;
}

gsize
cs_revision_measure (const CsRevision *before, const CsRevision *after)
{
  g_auto (CsSceneDiff) diff = cs_scene_diff (before->scene, after->scene);
  gsize n_actors = after->scene->actors.len;
  gsize size =
    sizeof (CsActor) * (diff.actors != NULL ? MIN (diff.actors->len * CS_PAGE_ITEMS, n_actors) : n_actors);

  for (guint i = 0; i < after->n_attachments; i++) {
    GBytes *bytes = cs_attachment_get_own_bytes (after->attachments[i]);

    if (bytes != NULL && (i >= before->n_attachments || before->attachments[i] != after->attachments[i]))
      size += BYTES_PER_FILE_BYTE * g_bytes_get_size (bytes);
  }
  return size;
}
