#include "collision/build/part-type.h"

#include "collision/base/hash.h"

CsAabb
cs_connector_bounds (const CsConnector *connector)
{
  CsVec3 start = connector->frame.origin;

  return cs_aabb_add_point ((CsAabb){ start, start }, cs_connector_point (connector, connector->length));
}

guint64
cs_part_type_hash (const CsMesh *mesh, CsConnectors connectors)
{
  guint64 hash = cs_hash_bytes (0, (const char *) connectors.items, connectors.len * sizeof (CsConnector));

  for (guint i = 0; i < mesh->n_faces; i++)
    hash = cs_hash_bytes (hash + (mesh->faces[i].two_sided != FALSE), (const char *) mesh->faces[i].points,
                          sizeof mesh->faces[i].points);
  return hash;
}

CsPartType *
cs_part_type_new (const CsMesh *mesh, const guint8 *inward, CsConnectors connectors, guint64 hash)
{
  g_autofree CsAabb *bounds = g_new (CsAabb, connectors.len);
  CsPartType *type = g_new (CsPartType, 1);

  for (guint i = 0; i < connectors.len; i++)
    bounds[i] = cs_connector_bounds (&connectors.items[i]);
  *type = (CsPartType){
    .plastic = cs_plastic_new (mesh, inward),
    .connectors = { g_memdup2 (connectors.items, connectors.len * sizeof (CsConnector)), connectors.len },
    .connector_tree = cs_tree_build (bounds, connectors.len),
    .bounds = mesh->bounds,
    .hash = hash,
  };
  type->connector_bounds = cs_tree_bounds (&type->connector_tree);
  return type;
}

void
cs_part_type_free (CsPartType *type)
{
  cs_plastic_clear (&type->plastic);
  cs_tree_clear (&type->connector_tree);
  g_free ((gpointer) type->connectors.items);
  g_free (type);
}
