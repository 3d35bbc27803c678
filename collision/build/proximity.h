/* Whether two parts are apart, touch or intersect, for one who moves them against each other. They intersect
 * just when cs_contact_intersects() says so of their contact in a build. Lengths are in LDU. */
#pragma once

#include "collision/build/build.h"
#include "collision/query/pair.h"

typedef enum {
  CS_PARTS_APART,
  CS_PARTS_TOUCH,
  CS_PARTS_INTERSECT,
} CsProximityKind;

typedef struct {
  CsProximityKind kind;
  float gap; /* 0 unless they are apart */
} CsProximity;

/* A part, or a ball around the origin. */
typedef struct {
  const CsPartType *type; /* NULL for a ball */
  float radius;           /* Of a ball. With 0 it is a point */
  CsCollider *skin;       /* Its surface, to measure gaps to. NULL for a part that has no triangles */
} CsProbeBody;

/* Its type belongs to @cache. */
CsProbeBody cs_probe_body_new_part (CsBuildCache *cache, const CsMesh *mesh, CsConnectors connectors);
CsProbeBody cs_probe_body_new_ball (float radius);
CsProbeBody cs_probe_body_copy (const CsProbeBody *body);
void cs_probe_body_clear (CsProbeBody *body);

/* Both must have a skin, and the first must be a part. */
CsProximity cs_measure_proximity (CsBuildCache *cache, const CsProbeBody bodies[2],
                                  const CsTransform places[2]);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsProbeBody, cs_probe_body_clear)
