/* What the steps of the statics share. */
#pragma once

#include "collision/statics/statics.h"

/* A centre of mass that is less far beyond its support than this is within the error of the masses. */
#define CS_LEAST_MISS 1.0f

/* How many ways a part's outline on the floor is felt in. */
#define CS_FOOT_CORNERS 16

typedef struct {
  CsVerdict *verdict;
  const CsModelBuild *build;
  CsStatics *statics;
  CsVec3 down;
  CsMass *masses; /* For each actor, in the world and with its load */
  CsWork work;
} CsStudy;

typedef struct {
  guint actor;
  CsVec3
    corners[CS_FOOT_CORNERS]; /* In their order round it, from one of its own axes. Some may be the same */
} CsFoot;

/* footing.c: a new array of CsFoot, for those of @actors that reach as low as any. */
GArray *cs_list_feet (const CsStudy *study, const GArray *actors);

/* seams.c: append to an array of CsSeam, whose bodies are still to be set. */
void cs_add_stud_seams (const CsStudy *study, const CsActorPair *pair, GArray *seams);
void cs_add_bearing_seam (const CsStudy *study, const CsActorPair *pair, GArray *seams);
void cs_add_floor_seam (const CsStudy *study, const CsFoot *foot, GArray *seams);

/* tipping.c and clutch.c: each adds its findings to the verdict. */
void cs_find_toppling (const CsStudy *study);
void cs_find_weak_joints (const CsStudy *study);

/* tipping.c: whether most of the mass of @actors is posed by eye. */
gboolean cs_is_figure (const CsStudy *study, const GArray *actors);
