/* A box's twins are its mirror images and repeats in the same collider, which an edit to it can be made to as
 * well. */
#pragma once

#include "collision/scene/collider-desc.h"

typedef struct {
  guint shape;
  CsTransform map; /* Takes the box to this twin */
} CsTwin;

/* A new array of CsTwin for the shape at @index. It is empty unless that is a usable box. */
GArray *cs_twins_find (const CsColliderDesc *desc, guint index);

/* @after is a copy of @before in which the box at @index has been edited. Edits its twins to match. */
void cs_twins_follow (const CsColliderDesc *before, CsColliderDesc *after, guint index);
