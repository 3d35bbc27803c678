/* import: makes an LDraw part of a mesh. */
#include "importers/conversion/mesh-part.h"
#include "importers/io/file.h"
#include "importers/syntax/json-writer.h"
#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

/* Leaves @index as it is if @text is NULL. */
static gboolean
find_name (const char *const *names, const char *text, guint *index)
{
  for (guint i = 0; text != NULL && names[i] != NULL; i++) {
    if (g_ascii_strcasecmp (names[i], text) == 0) {
      *index = i;
      return TRUE;
    }
  }
  return text == NULL;
}

static gboolean
get_reading (const CsRequest *request, CsMeshReading *reading, GError **error)
{
  guint unit = reading->unit, up = reading->up;

  if (!find_name (cs_mesh_unit_names, request->unit, &unit))
    return cs_refuse (error, _ ("--unit must be mm, cm, m, in or ldu"));
  if (!find_name (cs_mesh_up_names, request->up, &up))
    return cs_refuse (error, _ ("--up must be x, y or z, or one of those after a minus sign"));
  *reading = (CsMeshReading){ unit, up };
  return TRUE;
}

static void
print_part (const CsRequest *request, const CsMeshPart *part)
{
  g_autofree char *facts = cs_mesh_part_describe (part);
  g_autofree char *connectors = cs_connector_set_summarize (part->connectors);
  CsJson json;

  if (!request->json) {
    cs_print_line (stdout, "%s", facts);
    cs_print_line (stdout, "%s", connectors);
    return;
  }
  json = cs_json_begin (cs_print_json);
  cs_json_count (&json, "read", part->n_read);
  cs_json_count (&json, "triangles", part->mesh->n_faces);
  cs_json_count (&json, "connectors", part->connectors->len);
  cs_json_finish (&json);
}

CsExit
cs_command_import (const CsRequest *request, GError **error)
{
  const char *path = request->operands[0];
  g_autoptr (CsMeshPart) part = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *absolute = NULL;
  CsMeshReading reading;

  if (path == NULL || request->operands[1] != NULL || !cs_name_has_suffix (request->output, ".dat")) {
    cs_refuse (error, _ ("Give exactly one MESH, and a name that ends in .dat after -o"));
    return CS_EXIT_FAILURE;
  }
  reading = cs_mesh_reading_default (path);
  absolute = g_canonicalize_filename (path, NULL);
  if (get_reading (request, &reading, error))
    part = cs_mesh_part_new (absolute, reading, NULL, error);
  if (part == NULL)
    return CS_EXIT_FAILURE;
  contents = cs_mesh_part_write (part, request->output);
  if (!cs_file_write (request->output, contents, error))
    return CS_EXIT_FAILURE;
  print_part (request, part);
  return CS_EXIT_CLEAN;
}
