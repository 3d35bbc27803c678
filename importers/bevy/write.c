#include "collision/base/hash.h"
#include "importers/bevy/options.h"
#include "importers/bevy/shape.h"
#include "importers/bevy/writer.h"
#include "importers/format/convert.h"
#include "importers/format/level-file.h"

#include <string.h>

#define SKELETON "(\n  resources: {},\n  entities: {},\n)\n"

/* The first number that every version of Bevy from 0.11 on takes for an entity. */
#define FIRST_NUMBER ((G_GUINT64_CONSTANT (1) << 32) + 1)

gboolean
cs_bevy_set (CsBevyWriter *writer, const CsBevyEntity *entity, CsBevyComponent component, char *text)
{
  g_autofree char *owned = text;
  g_autofree char *path = NULL;

  if (text == NULL) {
    cs_patch_remove (writer->patch, cs_bevy_get (entity, component));
    return TRUE;
  }
  writer->has_added_own |= component >= CS_BEVY_OWN_FORMAT;
  if (cs_bevy_get (entity, component) != NULL) {
    cs_patch_replace (writer->patch, cs_bevy_get (entity, component), g_steal_pointer (&owned));
  } else {
    path = cs_bevy_game_dup_path (&writer->game, component);
    if (path == NULL)
      return FALSE;
    writer->output->losses[CS_LOSS_NEEDS_AVIAN] += writer->game.physics == CS_PHYSICS_NONE &&
                                                   !writer->game.has_own_types &&
                                                   g_str_has_prefix (path, "avian3d");
    cs_patch_set (writer->patch, entity->map, path, g_steal_pointer (&owned));
  }
  return TRUE;
}

void
cs_bevy_set_marker (CsBevyWriter *writer, const CsBevyEntity *entity, CsBevyComponent component,
                    gboolean present)
{
  if (!present != (cs_bevy_get (entity, component) == NULL))
    cs_bevy_set (writer, entity, component, present ? g_strdup ("()") : NULL);
}

/* Older versions of Bevy take a vector only as a struct, so a new one follows the file's first Transform. */
static void
append_like_others (const CsBevyWriter *writer, GString *out, const char *name, const float *values,
                    int count)
{
  static const char *const keys[] = { "x", "y", "z", "w" };
  const CsRon *example = cs_ron_get (writer->game.examples[CS_BEVY_TRANSFORM].value, name, -1);

  if (example == NULL || example->kind != CS_RON_STRUCT) {
    cs_bevy_append_floats (out, name, values, count);
    return;
  }
  g_string_append_printf (out, "%s%s: (", out->len > 1 ? ", " : "", name);
  for (int i = 0; i < count; i++)
    cs_bevy_append_floats (out, keys[i], &values[i], 1);
  g_string_append_c (out, ')');
}

static void
patch_pose (CsBevyWriter *writer, const CsBevyEntity *entity, const CsPose *before, const CsPose *pose)
{
  const CsRon *node = cs_bevy_get (entity, CS_BEVY_TRANSFORM);
  GString *out;
  float q[4];

  cs_transform_to_quaternion (&pose->motion, q);
  if (before != NULL && node != NULL && node->kind == CS_RON_STRUCT) {
    cs_patch_set_vector (writer->patch, node, "translation", 0, pose->motion.origin);
    if (!cs_vec3_equal (before->motion.axes[0], pose->motion.axes[0]) ||
        !cs_vec3_equal (before->motion.axes[1], pose->motion.axes[1]))
      cs_patch_set_floats (writer->patch, node, "rotation", 1, q, 4);
    cs_patch_set_vector (writer->patch, node, "scale", 2, pose->scale);
    return;
  }
  out = g_string_new ("(");
  append_like_others (writer, out, "translation",
                      (float[]){ pose->motion.origin.x, pose->motion.origin.y, pose->motion.origin.z }, 3);
  append_like_others (writer, out, "rotation", q, 4);
  append_like_others (writer, out, "scale", (float[]){ pose->scale.x, pose->scale.y, pose->scale.z }, 3);
  cs_bevy_set (writer, entity, CS_BEVY_TRANSFORM, g_string_free (g_string_append_c (out, ')'), FALSE));
}

static void
patch_name (CsBevyWriter *writer, const CsBevyEntity *entity, const char *name)
{
  const CsRon *node = cs_bevy_get (entity, CS_BEVY_NAME),
              *example = writer->game.examples[CS_BEVY_NAME].value;
  g_autofree char *quoted = cs_format_quoted (name);

  if (node != NULL && node->kind == CS_RON_STRUCT)
    cs_patch_set (writer->patch, node, "name", g_steal_pointer (&quoted));
  else if (node == NULL && example != NULL && example->kind == CS_RON_STRUCT)
    cs_bevy_set (writer, entity, CS_BEVY_NAME, g_strdup_printf ("(hash: 0, name: %s)", quoted));
  else if (!cs_bevy_set (writer, entity, CS_BEVY_NAME, g_steal_pointer (&quoted)))
    writer->output->losses[CS_LOSS_NAME_OMITTED]++;
}

static void
patch_body (CsBevyWriter *writer, const CsBevyEntity *entity, CsBodyDesc body)
{
  const char *kind = cs_bevy_body_name (body.type, CS_PHYSICS_AVIAN);
  gboolean is_own = writer->writes_own && (cs_bevy_get (entity, CS_BEVY_OWN_BODY) != NULL ||
                                           writer->game.physics == CS_PHYSICS_NONE);

  if (!is_own || cs_bevy_get (entity, CS_BEVY_BODY) != NULL)
    cs_bevy_set (writer, entity, CS_BEVY_BODY,
                 g_strdup (cs_bevy_body_name (body.type, writer->game.physics)));
  cs_bevy_set (writer, entity, CS_BEVY_OWN_BODY,
               is_own && kind != NULL
                 ? g_strdup_printf ("(kind: %s, enabled: %s)", kind, body.disabled ? "false" : "true")
                 : NULL);
  if (!is_own || !body.disabled)
    cs_bevy_set_marker (writer, entity, CS_BEVY_BODY_DISABLED, body.disabled);
}

static void
patch_meshes (CsBevyWriter *writer, const CsBevyEntity *entity, CsMesh *mesh)
{
  CsShape pieces = cs_shape_rendered (mesh);
  GString *out = g_string_new ("(");

  cs_bevy_append_meshes (out, pieces.mesh.sources, pieces.mesh.n_sources, writer->folder);
  cs_bevy_set (writer, entity, CS_BEVY_OWN_MESHES, g_string_free (g_string_append_c (out, ')'), FALSE));
  cs_shape_clear (&pieces);
}

static char *
format_number (const CsBevyWriter *writer, guint id)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT, writer->numbers[id]);
}

/* A reference to the actor @id, in the notation that the file has for parents. */
static char *
format_reference (const CsBevyWriter *writer, guint id)
{
  const CsRon *example = cs_ron_unwrap (writer->game.examples[CS_BEVY_PARENT].value);
  g_autofree char *number = format_number (writer, id);

  return cs_ron_get (example, "index", -1) != NULL ? g_strdup_printf ("(generation: 0, index: %s)", number)
                                                   : g_steal_pointer (&number);
}

static void
patch_family (CsBevyWriter *writer, const CsBevyEntity *entity, const CsActor *before, const CsActor *actor)
{
  const CsRon *parent = cs_bevy_get (entity, CS_BEVY_PARENT),
              *children = cs_ron_unwrap (cs_bevy_get (entity, CS_BEVY_CHILDREN));

  if (before != NULL && before->parent != actor->parent)
    cs_patch_replace (writer->patch, cs_bevy_find_entity_number (parent),
                      format_number (writer, actor->parent));
  if (children == NULL || children->kind != CS_RON_LIST)
    return;
  for (CsRonItem item = { 0 }; cs_ron_next (children, &item);) {
    guint64 number;
    guint id = cs_ron_to_id (cs_bevy_find_entity_number (item.value), &number)
                 ? GPOINTER_TO_UINT (g_hash_table_lookup (writer->ids, &number))
                 : 0;

    if (actor->duplicate_of > 0 || (id > 0 && writer->indices[id] == CS_NO_INDEX))
      cs_patch_remove (writer->patch, item.value);
  }
  for (const GSList *child = g_hash_table_lookup (writer->newborn, GUINT_TO_POINTER (actor->id));
       child != NULL; child = child->next)
    cs_patch_append (writer->patch, children, format_reference (writer, GPOINTER_TO_UINT (child->data)));
}

static void
patch_entity (CsBevyWriter *writer, const CsRon *node, const CsActor *actor)
{
  const CsActor *before = cs_level_get_original (writer->level, actor);
  CsBevyEntity entity = { cs_ron_get (node, "components", 0),
                          cs_bevy_classify_components (cs_ron_get (node, "components", 0)) };
  gboolean must_strip_body = writer->strips_own && cs_bevy_get (&entity, CS_BEVY_OWN_BODY) != NULL;

  if (before == NULL || actor->name != before->name)
    patch_name (writer, &entity, actor->name);
  if (before == NULL || !cs_pose_equal (&actor->pose, &before->pose))
    patch_pose (writer, &entity, before != NULL ? &before->pose : NULL, &actor->pose);
  if (before == NULL || must_strip_body || actor->body.type != before->body.type ||
      actor->body.disabled != before->body.disabled)
    patch_body (writer, &entity, actor->body);
  if (actor->collider != (before != NULL ? before->collider : NULL) ||
      (cs_bevy_get (&entity, CS_BEVY_OWN_COLLIDER) != NULL &&
       (writer->strips_own || (writer->has_moved && actor->collider != NULL))))
    cs_bevy_patch_collider (writer, &entity, before != NULL ? before->collider : NULL, actor->collider);
  if (!writer->writes_own) {
    writer->output->losses[CS_LOSS_MESH] += cs_bevy_get (&entity, CS_BEVY_OWN_MESHES) != NULL;
    cs_bevy_set (writer, &entity, CS_BEVY_OWN_MESHES, NULL);
  } else if (actor->mesh != NULL &&
             (before == NULL || (writer->has_moved && cs_bevy_get (&entity, CS_BEVY_OWN_MESHES) != NULL))) {
    patch_meshes (writer, &entity, actor->mesh);
  }
  patch_family (writer, &entity, before, actor);
}

/* The text of a new entity: an empty one, patched; or for a duplicate, the text of its @original, patched. */
static char *
format_entity (CsBevyWriter *writer, const CsRon *original, const CsActor *actor)
{
  const CsText blank = cs_text_from_string ("    (\n      components: {},\n    )");
  g_autofree CsRon *node = original == NULL ? cs_ron_parse (blank, &(guint){ 0 }, NULL) : NULL;
  g_autoptr (CsPatch) patch = original == NULL ? cs_patch_new (blank, "  ") : NULL;
  CsPatch *outer = writer->patch;
  g_autofree char *text = NULL;

  writer->patch = original != NULL ? outer : patch;
  patch_entity (writer, original != NULL ? original : node, actor);
  text = cs_patch_render (writer->patch, original != NULL ? original : node);
  writer->patch = outer;
  return g_strdup_printf ("%" G_GUINT64_FORMAT ": %s", writer->numbers[actor->id], text);
}

/* 0 if it has none. */
static guint64
find_parent_number (const CsRon *entity)
{
  CsBevyComponents components = cs_bevy_classify_components (cs_ron_get (entity, "components", -1));
  const CsRon *reference = components.items[CS_BEVY_PARENT].value;
  guint64 number = 0;

  return reference != NULL && cs_ron_to_id (cs_bevy_find_entity_number (reference), &number) ? number : 0;
}

/* Gives every actor a number, and returns the entities that the file has. */
static GPtrArray *
take_stock (CsBevyWriter *writer, const CsRon *map)
{
  const CsScene *level = writer->level;
  GPtrArray *entities = g_ptr_array_new ();
  guint64 next = 0;

  for (CsRonItem item = { 0 }; cs_ron_next (map, &item);) {
    guint64 parent = find_parent_number (item.value);

    /* A parent may be missing from the file, and a new entity must not take its place. */
    if (parent < G_MAXINT64)
      next = MAX (next, parent + 1);
    g_ptr_array_add (entities, (gpointer) item.value);
    cs_ron_to_id (item.key, &writer->numbers[entities->len]);
    g_hash_table_insert (writer->ids, &writer->numbers[entities->len], GUINT_TO_POINTER (entities->len));
    if (writer->numbers[entities->len] < G_MAXINT64)
      next = MAX (next, writer->numbers[entities->len] + 1);
  }

  /* Up to Bevy 0.10 the numbers are small, and only have 32 bits. */
  if (entities->len == 0 || next > G_MAXINT32)
    next = MAX (next, FIRST_NUMBER);
  for (guint n = 0; n < level->actors.len; n++) {
    const CsActor *actor = cs_scene_get_actor (level, n);
    gpointer parent = GUINT_TO_POINTER (actor->parent);
    GSList *siblings = NULL;

    if (actor->id <= entities->len)
      continue;
    writer->numbers[actor->id] = next++;
    g_hash_table_steal_extended (writer->newborn, parent, NULL, (gpointer *) &siblings);
    g_hash_table_insert (writer->newborn, parent, g_slist_prepend (siblings, GUINT_TO_POINTER (actor->id)));
  }
  return entities;
}

/* Duplicates come first, since each is rendered from its entity's text before that is patched for itself. */
static void
patch_scene (CsBevyWriter *writer, const CsRon *root)
{
  const CsScene *level = writer->level;
  const CsRon *map = cs_ron_get (root, "entities", -1), *resources = cs_ron_get (root, "resources", -1);
  g_autoptr (GPtrArray) entities = take_stock (writer, map);
  g_autofree char *format = cs_bevy_game_dup_path (&writer->game, CS_BEVY_OWN_FORMAT);
  const CsRon *version = cs_bevy_classify_components (resources).items[CS_BEVY_OWN_FORMAT].value;

  for (guint n = 0; n < level->actors.len; n++) {
    const CsActor *actor = cs_scene_get_actor (level, n);

    if (actor->id > entities->len)
      cs_patch_append (
        writer->patch, map,
        format_entity (writer,
                       actor->duplicate_of > 0 ? g_ptr_array_index (entities, actor->duplicate_of - 1) : NULL,
                       actor));
  }
  for (guint id = 1; id <= entities->len; id++) {
    if (writer->indices[id] == CS_NO_INDEX)
      cs_patch_remove (writer->patch, g_ptr_array_index (entities, id - 1));
    else
      patch_entity (writer, g_ptr_array_index (entities, id - 1),
                    cs_scene_get_actor (level, writer->indices[id]));
  }

  if (writer->strips_own)
    cs_patch_remove (writer->patch, version);
  if (!writer->writes_own || version != NULL || !writer->has_added_own)
    return;
  if (resources != NULL && resources->kind == CS_RON_MAP)
    cs_patch_set (writer->patch, resources, format,
                  g_strdup_printf ("(version: %d)", CS_BEVY_FORMAT_VERSION));
  else
    cs_patch_set (writer->patch, root, "resources",
                  g_strdup_printf ("{\"%s\": (version: %d)}", format, CS_BEVY_FORMAT_VERSION));
}

static GBytes *
write_level (const CsScene *level, GBytes *source, CsOutput *output, GError **error)
{
  g_autofree CsRon *root = cs_ron_parse (cs_text_from_bytes (source), &(guint){ 0 }, error);
  g_autoptr (CsPatch) patch = cs_patch_new (cs_text_from_bytes (source), "  ");
  g_autofree char *path = cs_file_resolve_folder_of (output->path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *home = g_path_get_dirname (level->file);
  g_autofree guint *indices = cs_level_index_ids (level);
  g_autofree guint64 *numbers = g_new0 (guint64, level->last_id + 1);
  g_autoptr (GHashTable) ids = g_hash_table_new (cs_hash_uint64, g_int64_equal);
  g_autoptr (GHashTable) newborn = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_slist_free);
  CsBevyWriter writer = { .level = level,
                          .patch = patch,
                          .output = output,
                          .game = cs_bevy_survey_game (root),
                          .folder = folder,
                          .has_moved = !g_str_equal (folder, home),
                          .indices = indices,
                          .numbers = numbers,
                          .ids = ids,
                          .newborn = newborn };

  if (root == NULL)
    return NULL;

  /* A new file is for the latest Bevy. */
  writer.game.has_own_types |= level->source == NULL;
  writer.strips_own = cs_format_options_has (output->options, CS_BEVY_AVIAN);
  writer.writes_own = output->has_own_types = writer.game.has_own_types && !writer.strips_own;
  patch_scene (&writer, root);
  return cs_patch_finish (patch, root, level->source);
}

/* Whether Avian would leave every collider of @level where it is, with its own way of scaling. */
static gboolean
suits_avian (const CsScene *level)
{
  for (guint i = 0; i < level->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (level, i);
    CsVec3 scale = actor->world_pose.scale;
    CsTransform scaled = cs_pose_transform (&actor->world_pose);

    if (actor->collider != NULL && actor->scaling == CS_SCALING_AFFINE &&
        (cs_vec3_smallest (scale) < MAX (cs_vec3_largest (scale), 0) ||
         !cs_transform_is_near (&scaled, &actor->transform)))
      return FALSE;
  }
  return (level->caps.stores & CS_STORES_BOX) != 0;
}

/* In Avian a collider without a body stops nothing, whereas a part or a wall is meant to. */
static void
give_bodies (CsScene *level)
{
  for (guint i = 0; i < level->actors.len; i++) {
    CsActor *actor = cs_scene_edit_actor (level, i);

    if (actor->collider != NULL && !actor->collider->trigger && actor->body.type == CS_BODY_NONE)
      actor->body.type = CS_BODY_STATIC;
  }
}

GBytes *
cs_bevy_write (const CsScene *scene, CsOutput *output, GError **error)
{
  gboolean is_for_avian = cs_format_options_has (output->options, CS_BEVY_AVIAN);
  CsFormatCaps caps = cs_bevy_caps_for (&(CsBevyGame){ .has_own_types = !is_for_avian });
  g_autoptr (GBytes) source = NULL;
  g_autoptr (CsScene) converted = cs_level_prepare_write (scene, &caps, SKELETON, output, &source);

  if (converted == NULL && is_for_avian && !suits_avian (scene)) {
    converted = cs_scene_convert (scene, &caps, output);
    g_bytes_unref (source);
    source = g_bytes_new_static (SKELETON, strlen (SKELETON));
  }
  if (converted != NULL && is_for_avian)
    give_bodies (converted);
  return write_level (converted != NULL ? converted : scene, source, output, error);
}
