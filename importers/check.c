#include "importers/check.h"

#include "importers/ldraw-part.h"

typedef struct {
  const CsCatalog *catalog;
  const GArray *parts;
  CsLdrawLoader *loader;
  CsPartReportFunc func;
  gpointer user_data;
} Check;

CsHealthReport *
cs_check_scene (const CsScene *scene)
{
  g_autoptr (CsWorld) world = cs_world_new (scene);

  cs_world_hydrate (world, (CsWork){ .n_threads = 1 });
  return cs_health_check (scene, world);
}

static void
check_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Check *check = user_data;

  for (guint i = begin; i < end; i++) {
    guint part = check->parts != NULL ? g_array_index (check->parts, guint, i) : i;
    g_autoptr (CsScene) scene = cs_ldraw_part_load (check->loader, &check->catalog->parts[part], NULL);
    g_autoptr (CsHealthReport) health = scene != NULL ? cs_check_scene (scene) : NULL;
    CsPartReport report = { 0 };

    if (health == NULL)
      return;
    report.health = health->actors[0].health;
    report.n_boxes = scene->actors[0].collider != NULL ? scene->actors[0].collider->n_shapes : 0;
    cs_diagnostics_extend (&report.diagnostics, &health->diagnostics);
    check->func (part, report, check->user_data);
  }
}

gboolean
cs_check_parts (const CsCatalog *catalog, const GArray *parts, CsWork work, CsPartReportFunc func,
                gpointer user_data)
{
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (catalog->index, CS_DETAIL_MEASURE, work.progress);
  Check check = { catalog, parts, loader, func, user_data };

  return cs_parallel_for (work, parts != NULL ? parts->len : catalog->n_parts, 8, check_range, &check);
}
