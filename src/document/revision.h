/* One state of all that a document can edit. Every edit makes a new one, and undoing goes back to an old one.
 */
#pragma once

#include "collision/scene/scene.h"

/* A part's files are shared by all its placements, and by other scenes, so their edits are kept beside the
 * scene and not in it. That also lets them outlast a new reading of the scene. A revision holds a reference
 * to its scene and to each attachment. */
typedef struct {
  CsScene *scene; /* With the edits that belong in its own file */

  /* What each of the editor's part files holds, by its index. An item may be NULL. A file that was first
   * edited after this revision was made lies beyond the end, and holds what it did at first. */
  CsAttachment **attachments;
  guint n_attachments;
} CsRevision;

CsRevision cs_revision_copy (const CsRevision *revision);
void cs_revision_clear (CsRevision *revision);

/* Adds a reference to @attachment, which may be NULL, and lets go of the one before. @index may be one beyond
 * the end. */
void cs_revision_set_attachment (CsRevision *revision, guint index, CsAttachment *attachment);

/* Whether saving the two scenes would give the same file. */
gboolean cs_scene_has_same_content (const CsScene *a, const CsScene *b);

/* About how many bytes @after takes that it does not share with @before. */
gsize cs_revision_measure (const CsRevision *before, const CsRevision *after);
