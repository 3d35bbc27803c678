/* Rigid bodies and the seams between them, as the solver sees a model. Lengths are in LDU, and forces in
 * grams. */
#pragma once

#include "collision/base/index.h"
#include "collision/base/progress.h"
#include "collision/math/aabb.h"

typedef struct {
  float grams;
  CsVec3 centre;
} CsMass;

static inline CsMass
cs_mass_add (CsMass a, CsMass b)
{
  float grams = a.grams + b.grams;

  return (CsMass){ grams, a.grams > 0
                            ? cs_vec3_mul_add (a.centre, cs_vec3_sub (b.centre, a.centre), b.grams / grams)
                            : b.centre };
}

typedef enum {
  CS_SEAM_STUDS,
  CS_SEAM_FLOOR,
  CS_SEAM_BEARING, /* Smooth faces, which only push */
} CsSeamKind;

/* A flat place where two bodies meet. It pushes without limit anywhere between its corners, and but for a
 * bearing it takes any shear. Grips within it hold just what their shares at the corners would. */
typedef struct {
  CsSeamKind kind;
  guint bodies[2]; /* The second is pushed along @normal. CS_NO_INDEX is the ground */
  guint actors[2]; /* The parts that it is between; the first is CS_NO_INDEX on the floor */
  CsVec3 normal;
  CsVec3 corners[4]; /* In their order round it */
  float holds[4];    /* The pull at each that makes a utilisation of 1 */
  guint n_studs;

  /* Set by cs_structure_solve(). */
  float utilisation; /* With the forces that were found. Where there is a choice, they are spread evenly */
  float share;       /* Of the strength of the weakest place. These add up to 1 */
} CsSeam;

typedef struct {
  GArray *bodies; /* CsMass */
  GArray *seams;  /* CsSeam */
  CsVec3 down;
} CsStructure;

void cs_structure_clear (CsStructure *structure);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsStructure, cs_structure_clear)

typedef struct CsCholesky CsCholesky;

/* equilibrium.c: the least utilisation for which every body is in equilibrium; NaN if that was not found, or
 * if cancelled. @system is from cs_structure_plan(). @moves has a flag for each body, which is set if it
 * would come away. */
float cs_structure_solve (CsStructure *structure, CsCholesky *system, gboolean *moves,
                          const CsProgress *progress);

/* coarsen.c: plans the solving of @structure. If that would take too long, bodies that hold each other most
 * firmly are first made one, which can only lower the utilisation. @merged has a place for each body, and is
 * set to its new index. */
CsCholesky *cs_structure_plan (CsStructure *structure, guint *merged);
