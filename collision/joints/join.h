/* Which connectors fit each other, and where a part must be for two of them to join. */
#pragma once

#include "collision/joints/connector.h"

/* A place for a moving part, in the space of a fixed one, at which a connector of each is in the other. */
typedef struct {
  CsTransform placement;
  guint fixed; /* The indices of the two connectors */
  guint moving;
} CsJoin;

/* cs_list_joins() stops at this many. */
#define CS_MAX_JOINS 5000u

/* Whether one can take the other, wherever they are. */
gboolean cs_connectors_fit (const CsConnector *a, const CsConnector *b);

/* How deep a rod is put into its hole. */
typedef enum {
  CS_JOIN_AT_HOME,  /* Up to a closed end, or else with their middles together */
  CS_JOIN_IN_STEPS, /* Also at every half stud at which all of the shorter is within the longer */
} CsJoinDepths;

/* Returns whether to go on. */
typedef gboolean (*CsJoinFunc) (const CsTransform *placement, gpointer user_data);

/* Visits the placements of the moving connector's part that put it into the fixed one, at each quarter turn
 * about their axis. Some may come twice. Returns FALSE if @func stopped it. */
gboolean cs_foreach_join (const CsConnector *fixed, const CsConnector *moving, CsJoinDepths depths,
                          CsJoinFunc func, gpointer user_data);

/* An array of CsJoin with each way to join the two parts, once. Quarter turns about the connectors' axis
 * count as different ways, unless they leave the moving part's connectors where they were. */
GArray *cs_list_joins (CsConnectors fixed, CsConnectors moving);

/* The join that takes the least move from @placement, if a connector moves by no more than @reach for it and
 * turns by no more than 20 degrees. A rod keeps its depth in its hole, and the part its turn about their
 * axis. */
gboolean cs_find_near_join (CsConnectors fixed, CsConnectors moving, const CsTransform *placement,
                            float reach, CsJoin *join);
