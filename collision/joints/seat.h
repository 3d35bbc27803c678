/* How two connectors lie to each other in a model: joined, nearly so, or one in another that does not take
 * it. */
#pragma once

#include "collision/joints/connector.h"

typedef struct {
  float play;          /* Two connectors are joined if one need move no more than this to be seated, in LDU */
  float min_alignment; /* The cosine of the greatest angle between the axes of a joint */
  float min_grip;      /* A rod holds once it is this far into its hole */
  float same_radius;   /* Radii that differ by no more than this grip each other */
} CsSeatRules;

typedef enum {
  CS_MATCH_NONE,
  CS_MATCH_FITS,  /* They fit and point the same way, so a straight move would seat them */
  CS_MATCH_WRONG, /* One is in the other, which does not take it */
} CsMatch;

/* Whether one holds in the other: they are made for each other, or have one radius, as a rod and a socket
 * may. */
gboolean cs_connectors_hold (const CsConnector *a, const CsConnector *b, const CsSeatRules *rules);

/* Compares two connectors that are in one space. If they fit, sets @move to the least that seats @moving. A
 * rod is seated at any depth in its hole. */
CsMatch cs_match_connectors (const CsConnector *fixed, const CsConnector *moving, const CsSeatRules *rules,
                             CsVec3 *move);

/* The kind that a joint of the two is known by: that of the one that enters the other. */
CsConnectorKind cs_joint_kind (const CsConnector *a, const CsConnector *b);

/* How long a stretch of the axis of @a the two share. */
float cs_connectors_measure_grip (const CsConnector *a, const CsConnector *b);

/* If they are a pin and a pin hole, the move of @moving along their axis after which all of the shorter is
 * within the longer; else zero. */
CsVec3 cs_connectors_find_way_home (const CsConnector *fixed, const CsConnector *moving);

/* The distance from @point to the piece of the axis that @connector takes up. */
float cs_connector_distance (const CsConnector *connector, CsVec3 point);
