/* What is between two placed parts: a joint, an overlap, both or neither. Lengths are in LDU. */
#pragma once

#include "collision/joints/seat.h"
#include "collision/plastic/clearance.h"
#include "collision/scene/actor.h"

/* An overlap that is no thicker than this is the rounding of matrices and of circles to polygons. */
#define CS_ROUNDING 0.3f

/* One that is no thicker than this is forgiven by a real build, whose parts are smaller than LDraw's and have
 * play. It is 0.5 mm. */
#define CS_FORGIVEN 1.25f

/* LDraw draws some shapes only this truly, and few hinges with their play. */
#define CS_SHALLOW 2.6f

/* Connectors nearly meet if a move of no more than this would seat them: the height of a stud. */
#define CS_NEARLY 4.25f

/* Parts that are no farther apart than this touch. */
#define CS_CONTACT_GAP 1.0f

/* A part's plastic and its connectors, as all its placements share them. */
typedef struct {
  CsPlastic plastic;
  CsConnectors connectors; /* Borrowed from the actor */
  CsTree connector_tree;
  guint64 hash; /* Of its triangles and its connectors */
} CsPartType;

CsPartType cs_part_type_new (const CsActor *actor);
void cs_part_type_clear (CsPartType *shape);

typedef struct {
  const CsPartType *shape;
  CsTransform transform;
} CsPlacedPart;

typedef struct {
  gboolean is_joined;
  CsConnectorKind joint; /* If it is joined: by what */
  gboolean nearly_joins; /* Two connectors that are not joined nearly meet */
  gboolean is_duplicate;

  gboolean has_wrong_connector;
  CsConnectorKind rod; /* If it has: the connector, and the one that it is in */
  CsConnectorKind hole;

  gboolean
    has_play;      /* The two are posed by eye, and overlap by so little that a real joint would turn aside */
  float thickness; /* Of the thickest overlap that no joint explains; 0 if there is none */
  float snap_thickness; /* Of the thickest where one snaps into the other or clamps it */
} CsPartContact;

CsPartContact cs_find_contact (const CsPlacedPart *fixed, const CsPlacedPart *moving);

typedef enum {
  CS_TOUCH_NONE,
  CS_TOUCH_LOOSE,
  CS_TOUCH_INTERLOCK, /* One grasps the other by its shape, as the halves of a hinge do */
} CsTouch;

/* How two parts that are not joined hold each other. @contact is theirs. */
CsTouch cs_find_touch (const CsPlacedPart *fixed, const CsPlacedPart *moving, const CsPartContact *contact);

/* Appends to @moves, an array of CsVec3, each move in the world of up to @reach that would seat a connector
 * of @moving in one of @fixed. */
void cs_list_seating_moves (const CsPlacedPart *fixed, const CsPlacedPart *moving, float reach,
                            GArray *moves);

static inline gboolean
cs_pair_plastics (CsPlasticPair *pair, const CsPlacedPart *fixed, const CsPlacedPart *moving)
{
  return cs_plastic_pair_init (pair, &fixed->shape->plastic, &fixed->transform, &moving->shape->plastic,
                               &moving->transform);
}
