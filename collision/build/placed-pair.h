/* The questions about two placed parts. Each is answered for their placement to each other once that is
 * rounded, so all pairs that are alike and lie alike share one answer, in this build and in later ones.
 * Points and directions are in the world. */
#pragma once

#include "collision/build/build-cache.h"
#include "collision/build/contact.h"
#include "collision/plastic/bearing.h"

typedef struct {
  CsBuildCache *cache; /* That their types are from */
  CsPlacedPart a;
  CsPlacedPart b;
} CsPlacedPair;

/* It belongs to the cache. */
const CsPartContact *cs_placed_pair_get_contact (const CsPlacedPair *pair);

/* @contact is that of the pair, here and below. */
CsTouch cs_placed_pair_get_touch (const CsPlacedPair *pair, const CsPartContact *contact);

/* One connector in another. */
typedef struct {
  CsConnectorKind kind;
  CsConnectorKind hole; /* The kind of the one that takes the other */
  gboolean is_hole_in_first;
  CsVec3 position; /* Where the one that takes the other starts: the mouth of a socket, or a hinge's centre */
  CsVec3 axis;     /* The unit vector along which it runs */
  float depth;     /* The length of the axis that the two share */
} CsJointSite;

CsJointSite cs_placed_pair_get_joint (const CsPlacedPair *pair, const CsPartContact *contact, guint index);

/* A new array of CsBearing, whose normals point from the first part to the second. */
GArray *cs_placed_pair_list_bearings (const CsPlacedPair *pair);

/* The shortest move that parts the second from the first, whose length is the clearance of their overlap.
 * @hint wins a tie, and may be zero. */
CsVec3 cs_placed_pair_get_parting (const CsPlacedPair *pair, CsVec3 hint);

/* Whether the first part stops the second from making @move, which is about as long as a wall is thick. One
 * that it only slides along does not. */
gboolean cs_placed_pair_stops (const CsPlacedPair *pair, const CsPartContact *contact, CsVec3 move);
