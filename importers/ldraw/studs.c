#include "importers/ldraw/studs.h"

#include "collision/joints/connector.h"
#include "importers/io/limits.h"

#include <string.h>

gboolean
cs_ldraw_is_stud (const char *key)
{
  static const char *const endings[] = { ".dat",   "a.dat",  "2.dat",   "2a.dat", "6.dat",  "6a.dat",
                                         "9.dat",  "10.dat", "13.dat",  "15.dat", "17.dat", "17a.dat",
                                         "26.dat", "el.dat", "p01.dat", NULL };

  return strncmp (key, "stud", 4) == 0 && g_strv_contains (endings, key + 4);
}

static void
add_studs (GArray *studs, const CsLdrawNode *node, const CsTransform *placement)
{
  const CsLdrawBlock *block = node->block;

  for (guint i = 0; i < block->n_refs && studs->len < CS_MAX_CONNECTORS; i++) {
    const CsLdrawRef *ref = &block->refs[i];
    const CsLdrawNode *child = node->children[ref->name];
    gboolean is_stud = cs_ldraw_is_stud (block->names[ref->name].key);
    CsTransform frame;

    if (child == NULL || !(is_stud || child->has_studs))
      continue;
    frame = cs_transform_compose (placement, &ref->transform);
    if (!is_stud) {
      add_studs (studs, child, &frame);
    } else if (cs_vec3_distance (cs_transform_lengths (&frame), cs_vec3_splat (1)) < 0.05f) {
      CsConnector stud = cs_connector_new (CS_CONNECTOR_STUD, CS_SOURCE_GEOMETRY, frame.origin,
                                           cs_vec3_normalize (cs_vec3_neg (frame.axes[1])));

      g_array_append_val (studs, stud);
    }
  }
}

GArray *
cs_ldraw_list_studs (const CsLdrawNode *node)
{
  GArray *studs = node->has_studs ? g_array_new (FALSE, FALSE, sizeof (CsConnector)) : NULL;

  if (studs != NULL) {
    add_studs (studs, node, &CS_TRANSFORM_IDENTITY);
    cs_connectors_remove_repeats (studs);
  }
  return studs;
}
