#include "importers/catalog/lookalikes.h"

#include "collision/surface/samples.h"
#include "importers/catalog/catalog.h"
#include "importers/ldraw/mesh.h"
#include "importers/parts/prints.h"

#define MAX_LOOKALIKES 6
#define SIZE_PLAY 0.4f
#define AREA_PLAY 0.05

gboolean
cs_bounds_are_alike (CsAabb a, CsAabb b)
{
  return cs_vec3_largest (cs_vec3_abs (cs_vec3_sub (cs_aabb_half (a), cs_aabb_half (b)))) <= SIZE_PLAY;
}

typedef struct {
  const char *name;
  double difference; /* Of the areas, as a share */
} Lookalike;

static int
compare_lookalikes (gconstpointer a, gconstpointer b)
{
  const Lookalike *first = a, *second = b;

  return (first->difference > second->difference) - (first->difference < second->difference);
}

static CsMesh *
load_mesh (CsLdrawLoader *loader, const CsPart *part)
{
  g_autoptr (CsLdrawNode) node = cs_ldraw_loader_link (loader, part->files[CS_ATTACHMENT_GEOMETRY], NULL);

  return node != NULL ? cs_ldraw_mesh_new (node, cs_ldraw_loader_get_colors (loader),
                                           cs_ldraw_loader_get_detail (loader))
                      : NULL;
}

GStrv
cs_list_lookalikes (CsLibraryIndex *index, const CsActor *part, CsProgress *progress)
{
  g_autoptr (CsCatalog) catalog = cs_catalog_new (index);
  g_autoptr (CsLdrawLoader) measurer = cs_ldraw_loader_new (index, CS_DETAIL_MEASURE, progress);
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, CS_DETAIL_FACES, progress);
  g_auto (CsPlainPart) plain = cs_ldraw_find_plain_part (loader, part->mesh, part->name);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Lookalike));
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  double area = cs_mesh_area (part->mesh);

  if (plain.name != NULL)
    g_strv_builder_add (names, plain.name);
  cs_progress_start (progress, catalog->n_parts);
  for (const CsPart *other = catalog->parts;
       other < catalog->parts + catalog->n_parts && !cs_progress_is_cancelled (progress); other++) {
    gboolean can_lend =
      other->files[CS_ATTACHMENT_GEOMETRY] != NULL &&
      (other->files[CS_ATTACHMENT_COLLIDER] != NULL || other->files[CS_ATTACHMENT_CONNECTORS] != NULL) &&
      g_ascii_strcasecmp (other->name, part->name) != 0 && g_strcmp0 (other->name, plain.name) != 0;
    g_autoptr (CsMesh) measured = can_lend ? load_mesh (measurer, other) : NULL;
    g_autoptr (CsMesh) mesh = measured != NULL && cs_bounds_are_alike (measured->bounds, part->mesh->bounds)
                                ? load_mesh (loader, other)
                                : NULL;
    Lookalike lookalike = { other->name, mesh != NULL ? fabs (cs_mesh_area (mesh) / area - 1) : INFINITY };

    if (lookalike.difference < AREA_PLAY)
      g_array_append_val (found, lookalike);
    cs_progress_advance (progress, 1);
  }
  g_array_sort (found, compare_lookalikes);
  for (guint i = 0; i < MIN (found->len, MAX_LOOKALIKES); i++)
    g_strv_builder_add (names, g_array_index (found, Lookalike, i).name);
  return g_strv_builder_end (names);
}
