/* How two connectors lie to each other in a model: joined, nearly so, or one in another that does not take
 * it. */
#pragma once

#include "collision/joints/connector.h"

/* Two connectors are joined if one need move no more than this to be seated, in LDU. */
#define CS_JOINT_PLAY 1.0f

typedef enum {
  CS_MATCH_NONE,
  CS_MATCH_FITS,  /* They fit and point the same way, so a straight move would seat them */
  CS_MATCH_WRONG, /* One is in the other, which does not take it */
} CsMatch;

/* Compares two connectors that are in one space. If they fit, sets @move to the least that seats @moving. A
 * rod is seated at any depth in its hole. */
CsMatch cs_match_connectors (const CsConnector *fixed, const CsConnector *moving, CsVec3 *move);

/* The kind that a joint of the two is known by: that of the one that enters the other. */
CsConnectorKind cs_joint_kind (const CsConnector *a, const CsConnector *b);

/* The distance from @point to the piece of the axis that @connector takes up. */
float cs_connector_distance (const CsConnector *connector, CsVec3 point);
