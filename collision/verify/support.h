/* What keeps the pieces of a model from falling. Down is along Y. */
#pragma once

#include "collision/verify/model-build.h"

typedef enum {
  CS_SUPPORT_AIR,
  CS_SUPPORT_RESTS, /* On something that is supported. A wall or a ceiling that it touches is no support */
  CS_SUPPORT_FLOOR,
} CsSupport;

/* The name of @support as in JSON. */
const char *cs_support_name (CsSupport support);

/* An island is all that would fall together: an assembly, with any that it is stuck in. */
typedef struct {
  GArray *actors;        /* Ascending */
  GArray *touches;       /* The indices of the pairs in which it touches another island; may be NULL */
  float bottom;          /* The Y of its lowest point; minus infinity if it has no shape */
  float size;            /* The area of its parts' bounds */
  gboolean is_uncertain; /* A part whose true shape is not known may hold it */
  CsSupport support;
} CsIsland;

typedef struct {
  CsIsland *islands;
  guint n_islands;
  guint *island_indices; /* For each actor */
  float floor;           /* Its Y */
} CsGround;

/* The islands are the sets of @held, to which it adds what parts with no true shape may hold. Those are the
 * unknown ones, and those for which @is_distorted is set. The build must have its touches. */
CsGround cs_ground_new (const CsModelBuild *build, CsPartition *held, const gboolean *is_distorted);
void cs_ground_clear (CsGround *ground);

static inline CsIsland *
cs_ground_get_island (const CsGround *ground, guint actor)
{
  return &ground->islands[ground->island_indices[actor]];
}

/* The support of the assembly of @actors. */
CsSupport cs_ground_get_support (const CsGround *ground, const CsModelBuild *build, const GArray *actors);

/* The Y of the lowest point of @actors, which is the greatest; minus infinity if none has a shape. */
float cs_measure_bottom (const CsModelBuild *build, const GArray *actors);

/* Sets @found, an array of guint, to the actors whose own boxes are straight above, in or under that of
 * @actor.
 */
void cs_list_column (const CsModelBuild *build, guint actor, GArray *found);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsGround, cs_ground_clear)
