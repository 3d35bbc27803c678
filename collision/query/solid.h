/* A part's mesh, treated as a solid. It answers what colliders are too coarse for: whether two parts
 * themselves are apart, touch, or pass through each other. Lengths are in LDU. */
#pragma once

#include "collision/query/pair.h"

/* Counted by reference, and never changed. */
typedef struct {
  CsCollider *skin; /* The triangles, all facing outwards */
  CsCollider *core; /* The triangles, moved inwards too far for mere touching to reach. May be NULL */
} CsSolid;

/* Turns round each two-sided one of @faces whose front is not the outside. */
void cs_faces_orient (CsFace *faces, guint n_faces);

/* Returns NULL for a mesh with no triangles. */
CsSolid *cs_solid_new (const CsMesh *mesh);

/* A radius of 0 is a point. */
CsSolid *cs_solid_new_sphere (float radius);
CsSolid *cs_solid_ref (CsSolid *solid);
void cs_solid_unref (CsSolid *solid);

typedef enum {
  CS_SOLIDS_APART,
  CS_SOLIDS_TOUCH,
  CS_SOLIDS_INTERSECT,
} CsSolidRelation;

/* Whether two placed solids are apart, touch or intersect. Sets @gap to their distance, which is 0 unless
 * they are apart. */
CsSolidRelation cs_solids_relate (const CsSolid *a, const CsTransform *place_a, const CsSolid *b,
                                  const CsTransform *place_b, float *gap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSolid, cs_solid_unref)
