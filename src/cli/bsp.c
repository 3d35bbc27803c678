#include "importers/gpl/object-file.h"
#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

static void
print_bsp (const CsRequest *request, const CsBsp *bsp)
{
  CsJson json;

  if (!request->json) {
    cs_print_line (stdout, "%-12s%u", _ ("Polygons"), bsp->n_polygons);
    cs_print_line (stdout, "%-12s%u", _ ("Depth"), bsp->depth);
    cs_print_line (stdout, "%-12s%u (%.0f%%)", _ ("Splits"), bsp->n_splits, 100 * cs_bsp_split_share (bsp));
    return;
  }
  json = cs_json_begin (cs_print_json);
  cs_json_count (&json, "polygons", bsp->n_polygons);
  cs_json_count (&json, "depth", bsp->depth);
  cs_json_count (&json, "splits", bsp->n_splits);
  cs_json_finish (&json);
}

CsExit
cs_command_bsp (const CsRequest *request, GError **error)
{
  g_autoptr (CsScene) scene = cs_request_load (request, CS_DETAIL_FULL, error);
  const CsBsp *bsp = scene != NULL && scene->bsp_model != NULL ? scene->bsp_model->bsp : NULL;
  g_autoptr (CsBsp) built = NULL;
  g_auto (CsDiagnostics) found = { 0 };

  if (scene == NULL)
    return CS_EXIT_FAILURE;
  if (scene->unreadable) {
    cs_print_diagnostic (stderr, scene->problems.items[0]);
    cs_refuse (error, _ ("The file cannot be read, so it has no tree"));
    return CS_EXIT_FAILURE;
  }
  if (bsp == NULL)
    bsp = built = cs_scene_build_bsp (scene, cs_object_get_planes (cs_request_get_format_options (request)),
                                      cs_request_work (request, NULL), error);
  if (bsp == NULL)
    return CS_EXIT_FAILURE;
  print_bsp (request, bsp);
  cs_bsp_check (bsp, scene->file, &found);
  for (guint i = 0; i < found.len; i++)
    cs_print_diagnostic (stderr, found.items[i]);
  return cs_diagnostics_count (&found, CS_SEVERITY_ERROR) > 0 ? CS_EXIT_FINDINGS : CS_EXIT_CLEAN;
}
