#include "importers/parts/prints.h"

#include "collision/surface/samples.h"
#include "collision/surface/shell.h"
#include "importers/ldraw/mesh.h"
#include "importers/ldraw/names.h"

#include <string.h>

/* How far a printed part's shape may differ from the plain one's, in LDU. A print is often drawn just above
 * its surface. */
#define PRINT_TOLERANCE 0.3f

/* Names are only a hint: a print may have been drawn on another mould, or turned round. */
static gboolean
has_same_shape (const CsMesh *a, const CsMesh *b)
{
  double area_a = cs_mesh_area (a), area_b = cs_mesh_area (b);

  return area_a > 0 && fabs (area_a - area_b) < 0.03 * area_a &&
         cs_aabb_protrusion (a->bounds, b->bounds) < PRINT_TOLERANCE &&
         cs_aabb_protrusion (b->bounds, a->bounds) < PRINT_TOLERANCE &&
         cs_vec3_distance (cs_mesh_surface_centre (a, area_a), cs_mesh_surface_centre (b, area_b)) <
           PRINT_TOLERANCE;
}

/* The number of a print is that of its part, then "p" and a code: 3005p06, 3626bpb12, 973pr0001. */
CsPlainPart
cs_ldraw_find_plain_part (CsLdrawLoader *loader, const CsMesh *printed, const char *name)
{
  g_autofree char *stem = cs_name_with_suffix (name, "");

  for (gsize end = strlen (stem); end-- > 1;) {
    g_autofree char *shorter = g_strdup_printf ("%.*s.dat", (int) end, stem);
    const CsAsset *asset =
      g_ascii_tolower (stem[end]) == 'p'
        ? cs_library_index_find_partner (cs_ldraw_loader_get_index (loader), shorter, ".dat")
        : NULL;
    g_autoptr (CsLdrawNode) node = asset != NULL ? cs_ldraw_loader_link (loader, asset, NULL) : NULL;
    g_autoptr (CsMesh) mesh =
      node != NULL ? cs_ldraw_mesh_new (node, cs_ldraw_loader_get_colors (loader), CS_DETAIL_FULL) : NULL;

    if (mesh != NULL && has_same_shape (printed, mesh))
      return (CsPlainPart){ asset->name, g_steal_pointer (&node), g_steal_pointer (&mesh) };
  }
  return (CsPlainPart){ 0 };
}

void
cs_plain_part_clear (CsPlainPart *plain)
{
  g_clear_pointer (&plain->node, cs_ldraw_node_unref);
  g_clear_pointer (&plain->mesh, cs_mesh_unref);
}
