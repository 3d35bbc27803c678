/* A part type is all that the placements of one part share. Lengths are in LDU. */
#pragma once

#include "collision/joints/connector.h"
#include "collision/plastic/plastic.h"

/* It does not change, so any thread may read it. */
typedef struct {
  CsPlastic plastic;
  CsConnectors connectors;
  CsTree connector_tree;
  CsAabb connector_bounds;
  CsAabb bounds; /* Those of its mesh */
  guint64 hash;  /* Of its triangles and its connectors */
} CsPartType;

guint64 cs_part_type_hash (const CsMesh *mesh, CsConnectors connectors);

/* It copies what it needs. @inward is as for cs_plastic_new(), and @hash is from cs_part_type_hash(). */
CsPartType *cs_part_type_new (const CsMesh *mesh, const guint8 *inward, CsConnectors connectors,
                              guint64 hash);
void cs_part_type_free (CsPartType *type);

/* The bounds of the piece of the axis that @connector takes up. */
CsAabb cs_connector_bounds (const CsConnector *connector);

typedef struct {
  const CsPartType *type;
  CsTransform transform; /* From its own space to the world */
} CsPlacedPart;

/* As cs_plastic_pair_init(). */
static inline gboolean
cs_pair_plastics (CsPlasticPair *pair, const CsPlacedPart *fixed, const CsPlacedPart *moving)
{
  return cs_plastic_pair_init (pair, &fixed->type->plastic, &fixed->transform, &moving->type->plastic,
                               &moving->transform);
}
