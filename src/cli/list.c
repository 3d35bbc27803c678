#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

static void
print_json (const CsCatalog *catalog, const GArray *parts)
{
  CsJson json = cs_json_begin (cs_print_json);

  cs_json_begin_array (&json, "parts");
  for (guint i = 0; i < parts->len; i++) {
    const CsPart *part = &catalog->parts[g_array_index (parts, guint, i)];

    cs_json_begin_object (&json, NULL);
    cs_json_string (&json, "name", part->name);
    cs_json_string (&json, "description", part->description);
    cs_json_bool (&json, "collider", part->files[CS_ATTACHMENT_COLLIDER] != NULL);
    cs_json_bool (&json, "connectors", part->files[CS_ATTACHMENT_CONNECTORS] != NULL);
    cs_json_end_object (&json);
  }
  cs_json_end_array (&json);
  cs_json_finish (&json);
}

static void
print_text (const CsCatalog *catalog, const GArray *parts)
{
  const char *with = _ ("collider"), *no_part = _ ("(no part of this name)");

  for (guint i = 0; i < parts->len; i++) {
    const CsPart *part = &catalog->parts[g_array_index (parts, guint, i)];

    cs_print_line (stdout, "%-20s %-9s %s", part->name,
                   part->files[CS_ATTACHMENT_COLLIDER] != NULL ? with : "-",
                   part->files[CS_ATTACHMENT_GEOMETRY] != NULL ? part->description : no_part);
  }
  if (parts->len == 0)
    cs_print_line (stderr, "%s", _ ("No part matches"));
}

CsExit
cs_command_list (const CsRequest *request, GError **error)
{
  g_autoptr (CsCatalog) catalog = cs_request_open_catalog (request, error);
  g_autoptr (GArray) matches = NULL;

  if (catalog == NULL)
    return CS_EXIT_FAILURE;
  matches = cs_request_find_parts (request, catalog);
  if (request->json)
    print_json (catalog, matches);
  else
    print_text (catalog, matches);
  return CS_EXIT_CLEAN;
}
