#include "importers/parts/connectors.h"

#include "collision/detect/detect.h"
#include "importers/io/cache.h"
#include "importers/io/limits.h"
#include "importers/ldraw/mesh.h"
#include "importers/parts/shadow.h"

static GArray *
detect_cached (const CsMesh *mesh)
{
  guint64 key = cs_mesh_hash_shape (mesh);
  g_autoptr (GBytes) entry = cs_cache_look_up (CS_CACHE_CONNECTORS, key);
  GArray *found;

  if (entry != NULL)
    return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsConnector)),
                                g_bytes_get_data (entry, NULL),
                                (guint) (g_bytes_get_size (entry) / sizeof (CsConnector)));
  found = cs_detect_connectors (mesh);
  g_array_set_size (found, MIN (found->len, CS_MAX_CONNECTORS));
  entry = g_bytes_new (found->data, found->len * sizeof (CsConnector));
  cs_cache_store (CS_CACHE_CONNECTORS, key, entry);
  return found;
}

CsConnectorSet *
cs_connectors_from_geometry (const CsMesh *mesh)
{
  g_autoptr (GArray) found = detect_cached (mesh);

  return cs_connector_set_new_filled (found);
}

/* The two sources may call one thing by different names, such as a bar hole and a clip, so these count as
 * one. */
static guint
family_of (CsConnectorKind kind)
{
  switch (kind) {
  case CS_CONNECTOR_CLIP:
    return 1u << CS_CONNECTOR_BAR_HOLE;
  case CS_CONNECTOR_ROD:
    return 1u << CS_CONNECTOR_PIN;
  case CS_CONNECTOR_ROD_HOLE:
    return 1u << CS_CONNECTOR_PIN_HOLE;
  default:
    return 1u << kind;
  }
}

void
cs_connectors_complete (GArray *connectors, const CsMesh *mesh)
{
  g_autoptr (GArray) found = detect_cached (mesh);
  guint known = 0;

  for (guint i = 0; i < connectors->len; i++)
    known |= family_of (g_array_index (connectors, CsConnector, i).kind);
  for (guint i = 0; i < found->len; i++) {
    if ((known & family_of (g_array_index (found, CsConnector, i).kind)) == 0)
      g_array_append_val (connectors, g_array_index (found, CsConnector, i));
  }
}

void
cs_ldraw_fill_connectors (const CsLdrawLoader *loader, const CsLdrawNode *node, CsActor *part)
{
  g_auto (CsDiagnostics) problems = { 0 };
  g_autoptr (GArray) connectors = NULL;

  if (part->connectors != NULL || part->mesh->n_faces == 0)
    return;
  connectors = cs_shadow_list_connectors (cs_ldraw_loader_get_index (loader), node, part->name, &problems);
  cs_connectors_complete (connectors, part->mesh);
  cs_connectors_sort (connectors);
  part->connectors = cs_connector_set_new_filled (connectors);
  cs_diagnostics_extend (&part->connectors->base.problems, &problems);
}

CsMesh *
cs_ldraw_part_mesh_new (const CsLdrawNode *node, const CsPaletteChain *colors, CsDetail detail,
                        const CsConnectorSet *connectors)
{
  g_autoptr (CsMesh) mesh = cs_ldraw_mesh_new (node, colors, detail);
  g_autoptr (GArray) unmatched = NULL;

  if (detail == CS_DETAIL_MEASURE && connectors != NULL)
    unmatched = cs_list_unmatched_studs (cs_connector_set_get_all (connectors), cs_mesh_get_studs (mesh));
  return unmatched != NULL && unmatched->len > 0 ? cs_ldraw_mesh_new (node, colors, CS_DETAIL_FACES)
                                                 : g_steal_pointer (&mesh);
}
