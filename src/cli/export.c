#include "importers/catalog/check.h"
#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

CsExit
cs_command_export (const CsRequest *request, GError **error)
{
  gboolean suits_options = !request->avian || cs_name_has_suffix (request->output, ".scn.ron") ||
                           cs_refuse (error, _ ("--avian is for a file whose name ends in .scn.ron"));
  CsDetail detail = request->overlay || cs_path_has_format (request->output, CS_FORMAT_LEVEL)
                      ? CS_DETAIL_FULL
                      : CS_DETAIL_MEASURE;
  g_autoptr (CsScene) scene = suits_options ? cs_request_load (request, detail, error) : NULL;
  g_autoptr (CsHealthReport) health = NULL;
  CsOutput output = { .path = request->output,
                      .flags = request->overlay ? CS_EXPORT_OVERLAY : CS_EXPORT_PLAIN,
                      .handle = request->handle,
                      .options = cs_request_get_format_options (request) };
  g_auto (GStrv) losses = NULL;
  CsExit status;
  guint n_bare;

  if (scene == NULL || !cs_export_file (scene, &output, error))
    return CS_EXIT_FAILURE;
  losses = cs_output_describe_losses (&output);
  for (char *const *loss = losses; *loss != NULL; loss++)
    cs_print_failure (*loss);
  n_bare = cs_scene_has (scene, CS_TRAIT_MANY_PARTS) ? cs_scene_count_bare_parts (scene) : 0;
  if (n_bare > 0)
    cs_print_line (
      stderr, _ ("colliderscope-cli: parts that have no collider, and so no boxes in the file: %u"), n_bare);
  if (scene->source != NULL && !request->avian && cs_name_has_suffix (request->output, scene->caps.suffix) &&
      scene->caps.stores != 0 && !cs_scene_has (scene, CS_TRAIT_BUILDING_PARTS))
    return CS_EXIT_CLEAN;
  health = cs_check_scene (scene);
  status = cs_print_read_problems (health->diagnostics, cs_name_has_suffix (request->output, ".conn"));
  return output.bsp_depth > CS_BSP_SAFE_DEPTH ? CS_EXIT_FINDINGS : status;
}
