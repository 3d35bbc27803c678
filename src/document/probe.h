/* Moves the two actors of a probe in steps, and measures them against each other in the background. Whether
 * their colliders meet is known at once, from the analysis.
 *
 * Properties: mover and step, which are writable, and reading.
 *
 * Signals: changed (), once after any of them has changed. */
#pragma once

#include "collision/build/proximity.h"
#include "src/document/document.h"
#include "src/document/probe-joins.h"

typedef enum {
  CS_STEP_FINE, /* 0.1 LDU and 1 degree */
  CS_STEP_UNIT, /* 1 LDU and 15 degrees */
  CS_STEP_STUD, /* A stud across or a plate up, and 90 degrees */
} CsProbeStep;

/* A distance is NAN if either actor lacks what it is measured between. */
typedef struct {
  gboolean current; /* FALSE if the actors have moved since */
  float collider_gap;
  float part_gap;
  CsProximityKind parts;

  /* The last move was a slide. How far from its start each pair meets; infinite if it never does. */
  gboolean slid;
  CsVec3 slide_direction;
  float slide_to_parts;
  float slide_to_colliders;

  CsProbeJoin join;     /* What the last move has joined */
  gboolean cannot_join; /* The last move was to join them, and none of their connectors fit */
} CsProbeReading;

#define CS_TYPE_PROBE (cs_probe_get_type ())
G_DECLARE_FINAL_TYPE (CsProbe, cs_probe, CS, PROBE, GObject)

CsProbe *cs_probe_new (GListStore *jobs, CsDocument *document);

/* The document's analysis if that is a probe's, else NULL. The moves below need one. */
const CsAnalysis *cs_probe_get_analysis (CsProbe *self);
const CsProbeReading *cs_probe_get_reading (CsProbe *self);

/* The actor that moves: 0 or 1. */
guint cs_probe_get_mover (CsProbe *self);
void cs_probe_set_mover (CsProbe *self, guint mover);
CsProbeStep cs_probe_get_step (CsProbe *self);
void cs_probe_set_step (CsProbe *self, CsProbeStep step);

/* The length of one step along X, Y and Z, and its angle in degrees. */
CsVec3 cs_probe_get_stride (CsProbe *self);
float cs_probe_get_angle (CsProbe *self);

CsTransform cs_probe_get_place (CsProbe *self);
void cs_probe_set_position (CsProbe *self, CsVec3 position);

/* Puts the moving actor at @place; or, while snapping is on, where its connectors join the other's near
 * there. */
void cs_probe_drag_to (CsProbe *self, CsTransform place);
void cs_probe_set_snaps (CsProbe *self, gboolean snaps);

/* Goes on to the next way in which the two parts can join, or with -1 to the previous one. */
void cs_probe_step_join (CsProbe *self, int steps);

/* In degrees, as for cs_transform_from_angles(). */
void cs_probe_set_angles (CsProbe *self, CsVec3 angles);

/* Turns the moving actor from @start about @axis, through its own origin. */
void cs_probe_turn (CsProbe *self, const CsTransform *start, CsVec3 axis, float degrees);

/* Slides the moving actor towards the other, along the axis on which they are furthest apart, until their
 * colliders touch; or their parts, if the colliders never do. */
void cs_probe_slide (CsProbe *self);
