/* What the files of the .scn.ron writer share. */
#pragma once

#include "importers/bevy/bevy.h"
#include "importers/syntax/patch.h"

typedef struct {
  const CsScene *level;
  CsPatch *patch;
  CsOutput *output;
  CsBevyGame game;
  const char *folder;
  gboolean has_moved;  /* It is written to another folder, so mesh paths change */
  gboolean writes_own; /* What has no component of the game's yet gets Colliderscope's own */
  gboolean strips_own; /* Colliderscope's own components are replaced by Avian's */
  gboolean has_added_own;
  guint *indices;      /* By actor id: the actor's index, or CS_NO_INDEX */
  guint64 *numbers;    /* By actor id: the number of its entity in the file */
  GHashTable *ids;     /* From the file's entity numbers to actor ids */
  GHashTable *newborn; /* From a parent's id to a GSList of the ids of its new children */
} CsBevyWriter;

/* The components of an entity that is being patched. */
typedef struct {
  const CsRon *map;
  CsBevyComponents known;
} CsBevyEntity;

static inline const CsRon *
cs_bevy_get (const CsBevyEntity *entity, CsBevyComponent component)
{
  return entity->known.items[component].value;
}

/* Sets the text of a component, and takes over @text. NULL removes the component. Returns FALSE, and adds
 * nothing, if the game has no such type. */
gboolean cs_bevy_set (CsBevyWriter *writer, const CsBevyEntity *entity, CsBevyComponent component,
                      char *text);

/* Adds or removes a component that has no fields. */
void cs_bevy_set_marker (CsBevyWriter *writer, const CsBevyEntity *entity, CsBevyComponent component,
                         gboolean present);

/* Gives @entity, which was read as @before, the collider @after. Each may be NULL. */
void cs_bevy_patch_collider (CsBevyWriter *writer, const CsBevyEntity *entity, const CsColliderDesc *before,
                             const CsColliderDesc *after);
