/* A walk through the pairs of connectors of two parts that fit, or that are wrongly in each other. */
#pragma once

#include "collision/build/contact.h"

/* It is in the space of the fixed part. */
typedef struct {
  CsConnectorPair indices;
  const CsConnector *fixed;
  const CsConnector *moving;
  CsMatch match;
  CsVec3 move; /* That would seat the moving one */
} CsConnectorMatch;

typedef void (*CsMatchFunc) (const CsConnectorMatch *match, gpointer user_data);

/* Visits those whose move is within @reach. @pair is that of the two types. */
void cs_foreach_match (const CsPartType *fixed, const CsPartType *moving, const CsPlasticPair *pair,
                       CsReach reach, const CsSeatRules *rules, CsMatchFunc func, gpointer user_data);
