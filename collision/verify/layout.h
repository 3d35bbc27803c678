/* A model's parts with their shapes, and the meeting of every two that are next to each other. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/scene/scene.h"
#include "collision/verify/partition.h"
#include "collision/verify/relation.h"

typedef struct {
  guint actors[2]; /* The lower first */
  CsMeeting meeting;
  CsHold hold; /* Only worked out for two that no joints hold together */
} CsNeighbours;

typedef struct {
  CsScene *scene;
  GArray *shapes;       /* CsPartShape, one for each distinct part */
  guint *shape_indices; /* For each actor; CS_NO_INDEX for one that has no triangles, or is a sticker */
  CsAabb *bounds;       /* For each actor, in the world; empty for those too */
  CsTree tree;          /* Over @bounds */
  GArray *neighbours;   /* CsNeighbours, ordered by their actors */
  CsMemo *memo;
  gboolean is_crowded; /* There are too many neighbours, so none is listed */
} CsLayout;

/* It adds a reference to @scene, whose meshes must have their faces. @memo is as for cs_memo_new(). Returns
 * NULL if cancelled. */
CsLayout *cs_layout_new (CsScene *scene, GBytes *memo, CsWork work);
void cs_layout_free (CsLayout *layout);

/* Sets the hold of the neighbours that are in different sets of @joined. Returns FALSE if cancelled. */
gboolean cs_layout_find_holds (CsLayout *layout, CsPartition *joined, CsWork work);

static inline gboolean
cs_layout_has_shape (const CsLayout *layout, guint actor)
{
  return layout->shape_indices[actor] != CS_NO_INDEX;
}

/* @actor must have a shape. */
CsPlacedPart cs_layout_get_part (const CsLayout *layout, guint actor);

/* Sets @pair for two actors that have shapes. Returns FALSE if either is flattened. */
gboolean cs_layout_get_pair (const CsLayout *layout, guint fixed, guint moving, CsPlasticPair *pair);

static inline const CsNeighbours *
cs_layout_get_neighbours (const CsLayout *layout, guint index)
{
  return &g_array_index (layout->neighbours, CsNeighbours, index);
}

/* Whether @actor lacks its shape or some of it, because a file was not found or could not be used. */
static inline gboolean
cs_actor_is_unknown (const CsActor *actor)
{
  return actor->mesh == NULL || !actor->mesh->source->whole || (actor->is_part && actor->mesh->n_faces == 0);
}

/* Whether @actor gives way to what it overlaps. A primitive that a model places by itself stands for a string
 * or the like. */
gboolean cs_layout_is_soft (const CsLayout *layout, guint actor);

/* Whether the two actors of @meeting cannot both be where they are. */
gboolean cs_layout_is_conflict (const CsLayout *layout, guint a, guint b, const CsMeeting *meeting);

/* Appends to @found, an array of guint, the actors whose bounds overlap @bounds. */
void cs_layout_query (const CsLayout *layout, CsAabb bounds, GArray *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLayout, cs_layout_free)
