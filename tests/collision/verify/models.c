#include "tests/collision/verify/models.h"

CsScene *
model_new (void)
{
  return cs_scene_new (&(CsFormatCaps){ .traits = CS_TRAIT_MANY_PARTS }, "model", "model.ldr");
}

CsActor
part_new (const char *name, CsMesh *mesh)
{
  cs_mesh_add_source (mesh, NULL)->whole = TRUE;
  mesh->bounds = cs_faces_bounds (mesh->faces, mesh->n_faces, &CS_TRANSFORM_IDENTITY);
  return (CsActor){ .name = name, .is_part = TRUE, .mesh = mesh, .connectors = cs_connector_set_new (NULL) };
}

CsConnector *
add_connector (CsActor *part, CsConnectorKind kind, CsVec3 position, CsVec3 direction)
{
  cs_connector_set_add (part->connectors, cs_connector_new (kind, CS_SOURCE_GEOMETRY, position, direction));
  return &part->connectors->items[part->connectors->len - 1];
}

CsActor
brick_part_new (int columns, int rows)
{
  CsActor part = part_new ("brick", brick_new (columns, rows));

  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      CsVec3 foot =
        cs_vec3 ((float) (20 * column - 10 * columns + 10), 0, (float) (20 * row - 10 * rows + 10));

      add_connector (&part, CS_CONNECTOR_STUD, foot, cs_vec3 (0, -1, 0));
      add_connector (&part, CS_CONNECTOR_SOCKET, cs_vec3_with (foot, 1, 24), cs_vec3 (0, -1, 0));
    }
  }
  return part;
}

void
place (CsScene *model, const CsActor *part, CsTransform transform)
{
  CsActor actor = *part;

  actor.transform = transform;
  actor.file = model->file;
  actor.line = model->actors.len + 1;
  cs_scene_add_actor (model, &actor);
}

CsVerdict *
verify (CsScene *model)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);

  return cs_verify (model, cache, NULL, (CsWork){ 0 });
}

const char *
summarize_verdict (const CsVerdict *verdict)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < verdict->findings->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            cs_code_name (cs_verdict_get_finding (verdict, i)->code));
  for (guint i = 0; i < verdict->joints->len; i++)
    g_string_append_printf (text, "%s %s", i == 0 ? ";" : "",
                            cs_joint_kind_name (&g_array_index (verdict->joints, CsJoint, i)));
  return g_intern_string (text->str);
}
