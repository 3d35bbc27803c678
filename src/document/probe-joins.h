/* Joins the two parts of a probe by their connectors. @mover is the actor that is placed, 0 or 1. */
#pragma once

#include "collision/joints/join.h"
#include "collision/scene/scene.h"

/* How the parts are joined, if they are. */
typedef struct {
  gboolean is_joined;
  CsConnector connectors[2]; /* The mover's, and the other's */
  guint way;                 /* Its position among all the ways to join them, from 1; 0 after a snap */
  guint n_ways;
} CsProbeJoin;

/* Moves @place to where the nearest pair of connectors is joined, if there is one within a few LDU. */
CsProbeJoin cs_probe_scene_snap (const CsScene *probe, guint mover, CsTransform *place);

/* Sets @place to the way that comes @steps after @way, round and round. From 0, that is the first or the
 * last. */
CsProbeJoin cs_probe_scene_step_join (const CsScene *probe, guint mover, guint way, int steps,
                                      CsTransform *place);
