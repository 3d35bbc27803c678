#include "src/cli/connector-list.h"

#include "collision/math/decimal.h"
#include "src/cli/output.h"

#include <glib/gi18n-lib.h>

void
cs_json_connectors (CsJson *json, const CsActor *actor)
{
  CsConnectors all = cs_connector_set_get_all (actor->connectors);

  cs_json_begin_array (json, "connectors");
  for (guint i = 0; i < all.len; i++) {
    CsConnector placed = cs_connector_placed (all.items[i], &actor->transform);

    cs_json_begin_object (json, NULL);
    cs_json_string (json, "kind", cs_connector_kind_name (placed.kind));
    cs_json_vector (json, "position", placed.frame.origin);
    cs_json_vector (json, "direction", cs_vec3_add (cs_connector_direction (&placed), cs_vec3_splat (0)));
    cs_json_number (json, "length", placed.length);
    cs_json_string (json, "origin", cs_connector_source_name (placed.source));
    cs_json_end_object (json);
  }
  cs_json_end_array (json);
}

static void
print_table (CsConnectors all)
{
  if (all.len == 0)
    return;
  cs_print_line (stdout, "  %-16s%-24s%-20s%8s  %s", _ ("Kind"), _ ("Position"), _ ("Direction"),
                 _ ("Length"), _ ("Source"));
  for (const CsConnector *connector = all.items; connector < all.items + all.len; connector++)
    cs_print_line (stdout, "  %-15s %-23s %-20s%8s  %s", cs_connector_label (connector),
                   cs_decimal_triple (connector->frame.origin, 2, " ").text,
                   cs_decimal_triple (cs_connector_direction (connector), 3, " ").text,
                   cs_decimal (connector->length, 2).text, cs_connector_source_label (connector->source));
}

void
cs_print_connectors (const CsScene *scene)
{
  putchar ('\n');
  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    g_autofree char *summary = cs_connector_set_summarize (actor->connectors);

    if (!cs_scene_has (scene, CS_TRAIT_SINGLE_PART)) {
      cs_print_line (stdout, "%7u  %-23s %s", i, actor->name, summary);
      continue;
    }
    cs_print_line (stdout, "%-11s %s", _ ("Connectors"), summary);
    print_table (cs_connector_set_get_all (actor->connectors));
  }
}
