/* Writes an entity's collider, with the kind of component that the entity or its file has already. */
#include "importers/bevy/shape.h"
#include "importers/bevy/writer.h"

#define INDENT "\n        "

static char *
format_shape (const CsBevyWriter *writer, const CsShape *shape)
{
  GString *out = g_string_new (NULL);

  cs_bevy_append_shape (out, shape, writer->folder);
  return g_string_free (out, FALSE);
}

static char *
format_collider (const CsBevyWriter *writer, const CsColliderDesc *desc)
{
  GString *out = g_string_new ("(" INDENT "  shapes: [");

  for (guint i = 0; desc != NULL && i < desc->n_shapes; i++) {
    cs_bevy_append_shape (g_string_append (out, INDENT "    "), &desc->shapes[i], writer->folder);
    g_string_append_c (out, ',');
  }
  g_string_append_printf (out, INDENT "  ]," INDENT "  enabled: %s," INDENT "  trigger: %s," INDENT ")",
                          desc == NULL || desc->enabled ? "true" : "false",
                          desc != NULL && desc->trigger ? "true" : "false");
  return g_string_free (out, FALSE);
}

/* Shapes keep their order, and new ones follow them. */
static void
patch_own_collider (CsBevyWriter *writer, const CsRon *node, const CsColliderDesc *before,
                    const CsColliderDesc *after)
{
  const CsRon *list = cs_ron_get (node, "shapes", 0);
  guint next = 0, old = 0, record = 0;

  for (CsRonItem item = { 0 }; cs_ron_next (list, &item) && old < before->n_shapes;) {
    if (before->shapes[old].record != ++record)
      continue;
    if (next == after->n_shapes || after->shapes[next].record != record)
      cs_patch_remove (writer->patch, item.value);
    else if (!cs_shape_equal (&before->shapes[old], &after->shapes[next++]) ||
             (writer->has_moved && before->shapes[old].type == CS_SHAPE_MESH))
      cs_patch_replace (writer->patch, item.value, format_shape (writer, &after->shapes[next - 1]));
    old++;
  }
  for (; next < after->n_shapes; next++)
    cs_patch_append (writer->patch, list, format_shape (writer, &after->shapes[next]));
  if (before->enabled != after->enabled)
    cs_patch_set (writer->patch, node, "enabled", g_strdup (after->enabled ? "true" : "false"));
  if (before->trigger != after->trigger)
    cs_patch_set (writer->patch, node, "trigger", g_strdup (after->trigger ? "true" : "false"));
}

static gboolean
has_same_shapes (const CsColliderDesc *before, const CsColliderDesc *after)
{
  CsColliderDesc switched = before != NULL ? *before : (CsColliderDesc){ 0 };

  switched.enabled = after->enabled;
  switched.trigger = after->trigger;
  return before != NULL && cs_collider_desc_equal (&switched, after);
}

/* An editor's primitive, or a shape that cannot be shown, stays, and the game goes on making a collider of
 * it. */
static gboolean
is_built_in (const CsBevyEntity *entity)
{
  return cs_bevy_get (entity, CS_BEVY_PRIMITIVE) != NULL ||
         cs_bevy_get (entity, CS_BEVY_UNKNOWN_SHAPE) != NULL;
}

static void
patch_avians (CsBevyWriter *writer, const CsBevyEntity *entity, const CsColliderDesc *before,
              const CsColliderDesc *after)
{
  gboolean was_own = cs_bevy_get (entity, CS_BEVY_OWN_COLLIDER) != NULL;
  gboolean has_changed = was_own || after == NULL || !has_same_shapes (before, after);
  char *text = has_changed && after != NULL
                 ? cs_bevy_format_constructor (was_own ? NULL : cs_bevy_get (entity, CS_BEVY_CONSTRUCTOR),
                                               before, after, writer->output)
                 : NULL;
  gboolean is_gone = has_changed && text == NULL;

  if (has_changed && !cs_bevy_set (writer, entity, CS_BEVY_CONSTRUCTOR, text)) {
    writer->output->losses[CS_LOSS_SHAPE] += after != NULL ? after->n_shapes : 0;
    return;
  }
  writer->output->losses[CS_LOSS_UNSEEN] += has_changed && is_built_in (entity);
  cs_bevy_set (writer, entity, CS_BEVY_OWN_COLLIDER, NULL);
  cs_bevy_set_marker (writer, entity, CS_BEVY_SENSOR, after != NULL && after->trigger);
  cs_bevy_set_marker (writer, entity, CS_BEVY_COLLIDER_DISABLED,
                      is_gone ? is_built_in (entity) : !after->enabled);
}

void
cs_bevy_patch_collider (CsBevyWriter *writer, const CsBevyEntity *entity, const CsColliderDesc *before,
                        const CsColliderDesc *after)
{
  const CsRon *own = cs_bevy_get (entity, CS_BEVY_OWN_COLLIDER);
  const CsRon *shapes = own != NULL && own->kind == CS_RON_STRUCT ? cs_ron_get (own, "shapes", 0) : NULL;
  gboolean is_the_games = is_built_in (entity) || cs_bevy_get (entity, CS_BEVY_CONSTRUCTOR) != NULL;

  if (!writer->writes_own || (own == NULL && is_the_games)) {
    patch_avians (writer, entity, before, after);
  } else if (after == NULL) {
    cs_bevy_set (writer, entity, CS_BEVY_CONSTRUCTOR, NULL);
    cs_bevy_set (writer, entity, CS_BEVY_OWN_COLLIDER,
                 is_built_in (entity) ? format_collider (writer, NULL) : NULL);
  } else if (shapes != NULL && shapes->kind == CS_RON_LIST && before != NULL) {
    patch_own_collider (writer, own, before, after);
  } else {
    cs_bevy_set (writer, entity, CS_BEVY_OWN_COLLIDER, format_collider (writer, after));
  }
}
