/* The parts' colliders that have been edited. They are known by the part's name, so that they outlast a new
 * reading of the scene. */
#pragma once

#include "collision/scene/scene.h"

typedef struct {
  CsColliderDesc *saved; /* As it was read or last saved. Like the next, it may be NULL or filled in */
  CsColliderDesc *current;
  char *path; /* NULL while it has no file */
} CsDraft;

/* From interned names to CsDraft. */
GHashTable *cs_drafts_new (void);

/* The draft of @part, which starts out as @collider if there is none yet. */
CsDraft *cs_drafts_ensure (GHashTable *drafts, const char *part, CsColliderDesc *collider);

gboolean cs_draft_is_modified (const CsDraft *draft);

/* The bytes of a part's own collider, or NULL. */
GBytes *cs_draft_get_bytes (const CsColliderDesc *desc);

/* @desc as it will be once it has been written and read again, with its lines numbered. */
CsColliderDesc *cs_draft_settle (const CsDraft *draft, CsColliderDesc *desc);

/* Gives every placement of @part in @scene the collider @desc. */
void cs_scene_set_part_collider (CsScene *scene, const char *part, CsColliderDesc *desc);

/* For a scene that has just been read: puts the modified drafts into it, and drops any other whose file has
 * changed. Then it returns FALSE, since that makes the history void. */
gboolean cs_drafts_carry_over (GHashTable *drafts, CsScene *scene);
