/* A contact is what lies between two placed parts: joints, an overlap, both or neither. It depends on nothing
 * but their types, their placement to each other and the rules. Lengths are in LDU. */
#pragma once

#include "collision/build/part-type.h"
#include "collision/build/reach.h"
#include "collision/build/rules.h"

/* Why an overlap does not stop a build. */
typedef enum {
  CS_EXCUSE_NONE,
  CS_EXCUSE_SNAP,      /* It is where one part snaps into the other, or clamps it */
  CS_EXCUSE_HINGE,     /* A hinge or a ball joins the two */
  CS_EXCUSE_INTERLOCK, /* One grasps the other by its shape */
  CS_EXCUSE_AXLE,      /* An axle is turned a little in its hole, and would turn what is on it */
  CS_EXCUSE_POSE,      /* The two were posed by eye, and a real joint would turn aside */
  CS_EXCUSE_THIN,      /* Real parts have that much play */

  /* These depend on the materials and the library, which a contact does not know. */
  CS_EXCUSE_DESIGN,
  CS_EXCUSE_TEETH,
  CS_EXCUSE_SOFT,
} CsExcuse;

typedef struct {
  float thickness; /* Where it is thickest; 0 if there is no overlap */
  CsExcuse excuse;
} CsPartOverlap;

/* A part that stands on its edge between two rows of another's studs. */
typedef enum {
  CS_WEDGED_NOTHING,
  CS_WEDGED_TILE,
  CS_WEDGED_PLATE, /* A real plate is a little thicker than the gap, and a tile is not */
} CsWedged;

/* Two connectors that are joined, as indices in those of the fixed part and of the moving one. */
typedef struct {
  guint connectors[2];
} CsConnectorPair;

/* It is one block of memory with no pointers, so that it can be stored as it is. */
typedef struct {
  CsPartOverlap overlap; /* Of plastic that does not give way */
  CsPartOverlap flex;    /* Of plastic that does, at a snap, a hinge or an interlock */
  gboolean is_duplicate;
  gboolean is_at_angle;  /* They do not stand square to each other */
  gboolean nearly_joins; /* Two connectors that are not joined nearly meet */
  float offset;          /* How far the worst of its studs, pins and axles is from its seat */
  gboolean has_pin_out;  /* That is a pin which is not pushed home */
  gboolean has_stud_in_pin_hole;
  CsWedged wedged;

  gboolean has_wrong_connector;
  CsConnectorKind rod; /* If it has: the connector, and the one that it is in */
  CsConnectorKind hole;

  CsConnectorKind joint; /* If it has joints: the kind that says most about them */
  guint n_joints;
  CsConnectorPair joints[];
} CsPartContact;

/* The bytes of a new CsPartContact. */
GByteArray *cs_find_contact (const CsPlacedPart *fixed, const CsPlacedPart *moving, const CsRules *rules);

/* Whether the plastic of the two overlaps so that a verdict tells of it, if only in a note. A joint is meant
 * to be tight, so there it has to be more than is forgiven anywhere. */
static inline gboolean
cs_contact_intersects (const CsPartContact *contact, const CsRules *rules)
{
  return contact->is_duplicate || contact->flex.thickness > rules->forgiven ||
         contact->overlap.thickness > (contact->n_joints > 0 ? rules->forgiven : 0);
}

/* Whether two rigid parts can lie so. */
static inline gboolean
cs_contact_is_forgiven (const CsPartContact *contact)
{
  return !contact->is_duplicate &&
         (contact->overlap.thickness == 0 || contact->overlap.excuse != CS_EXCUSE_NONE);
}

typedef enum {
  CS_TOUCH_NONE,
  CS_TOUCH_LOOSE,
  CS_TOUCH_INTERLOCK, /* One grasps the other by its shape, as the halves of a hinge do */
} CsTouch;

/* How two parts hold each other, apart from their joints. @contact is theirs. */
CsTouch cs_find_touch (const CsPlacedPart *fixed, const CsPlacedPart *moving, const CsPartContact *contact,
                       const CsRules *rules);

/* Appends to @moves, an array of CsVec3, each move within @reach that would seat a connector of @moving in
 * one of @fixed. All are in the world. */
void cs_list_seating_moves (const CsPlacedPart *fixed, const CsPlacedPart *moving, CsReach reach,
                            const CsRules *rules, GArray *moves);
