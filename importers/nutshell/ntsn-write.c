#include "importers/format/level-file.h"
#include "importers/format/mesh-loader.h"
#include "importers/nutshell/json.h"
#include "importers/nutshell/ntsn.h"
#include "importers/syntax/json-outline.h"
#include "importers/syntax/patch.h"

#include <string.h>

#define SKELETON "{\n\t\"entities\": []\n}\n"
#define INDENT "\n\t\t\t"

typedef struct {
  const CsScene *level;
  CsPatch *patch;
  const char *project;
  CsOutput *output;
  const CsRon *entities; /* The list that new entities are added to */
  GHashTable *names;     /* From each name that is taken to the last number that was added to it */
  guint *n_entities;
} Writer;

static CsVec3
angles_of (const Writer *writer, const CsTransform *motion)
{
  return cs_vec3_scale (cs_transform_to_angles (motion),
                        cs_ntsn_is_older (writer->level) ? (float) (G_PI / 180) : 1);
}

static gboolean
has_same_axes (const CsVec3 a[3], const CsVec3 b[3])
{
  return cs_vec3_equal (a[0], b[0]) && cs_vec3_equal (a[1], b[1]) && cs_vec3_equal (a[2], b[2]);
}

static void
append_floats (GString *out, const char *key, const float *values, int count)
{
  g_autofree char *text = cs_json_format_floats (values, count);

  g_string_append_printf (out, "%s\"%s\": %s", out->len > 1 ? ", " : "", key, text);
}

static void
append_vector (GString *out, const char *key, CsVec3 v)
{
  append_floats (out, key, (float[]){ v.x, v.y, v.z }, 3);
}

static char *
close_object (GString *out)
{
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

static char *
format_transform (const Writer *writer, const CsPose *pose)
{
  GString *out = g_string_new ("{");

  append_vector (out, "position", pose->motion.origin);
  append_vector (out, "rotation", angles_of (writer, &pose->motion));
  append_vector (out, "scale", pose->scale);
  return close_object (out);
}

/* Before February 2024 the engine called a box "OBB". */
static const char *
type_name (const Writer *writer, const CsShape *shape)
{
  return shape->type == CS_SHAPE_SPHERE     ? "Sphere"
         : shape->type == CS_SHAPE_CAPSULE  ? "Capsule"
         : cs_ntsn_is_older (writer->level) ? "OBB"
                                            : "Box";
}

static char *
format_shape (const Writer *writer, const CsShape *shape)
{
  GString *out = g_string_new (NULL);

  g_string_printf (out, "{\"type\": \"%s\"", type_name (writer, shape));
  if (shape->type == CS_SHAPE_BOX) {
    append_vector (out, "center", shape->box.center);
    append_vector (out, "halfExtent", shape->box.half_extents);
    append_vector (out, "rotation", angles_of (writer, (CsTransform[]){ cs_box_motion (&shape->box) }));
  } else if (shape->type == CS_SHAPE_SPHERE) {
    append_vector (out, "center", shape->sphere.center);
    append_floats (out, "radius", &shape->sphere.radius, 1);
  } else {
    append_vector (out, "base", shape->capsule.base);
    append_vector (out, "tip", shape->capsule.tip);
    append_floats (out, "radius", &shape->capsule.radius, 1);
  }
  return close_object (out);
}

/* The engine's reader knows no escapes, and ends a string at the first quote. */
static GString *
make_plain (const Writer *writer, const char *text)
{
  GString *plain = g_string_new (text);

  writer->output->losses[CS_LOSS_NAME_CHANGED] +=
    g_string_replace (plain, "\"", "''", 0) + g_string_replace (plain, "\\", "/", 0) > 0;
  return plain;
}

/* The engine aborts if two entities have one name, so one that is taken gets a number. */
static char *
format_name (const Writer *writer, const char *name)
{
  g_autoptr (GString) plain = make_plain (writer, name);
  g_autofree char *wanted = g_strdup (plain->str);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (writer->names, wanted));

  while (g_hash_table_contains (writer->names, plain->str))
    g_string_printf (plain, "%s (%u)", wanted, ++number);
  g_hash_table_insert (writer->names, g_strdup (plain->str), GUINT_TO_POINTER (1));
  g_hash_table_insert (writer->names, g_steal_pointer (&wanted), GUINT_TO_POINTER (MAX (number, 1)));
  return cs_format_quoted (plain->str);
}

static char *
format_body (CsBodyDesc body)
{
  return g_strdup (body.type == CS_BODY_DYNAMIC ? "{\"isStatic\": false}" : "{\"isStatic\": true}");
}

/* Takes over @text. */
static void
append_member (GString *out, const char *key, char *text)
{
  g_string_append_printf (out, "%s" INDENT "\"%s\": %s", out->len > 1 ? "," : "", key, text);
  g_free (text);
}

static char *
format_entity (const Writer *writer, const CsActor *actor)
{
  GString *out = g_string_new ("{");

  append_member (out, "name", format_name (writer, actor->name));
  append_member (out, "transform", format_transform (writer, &actor->pose));
  if (actor->mesh != NULL) {
    g_autofree char *way = cs_path_relative (actor->mesh->source->link.path, writer->project);
    g_autoptr (GString) plain = make_plain (writer, way);
    g_autofree char *quoted = cs_format_quoted (plain->str);

    append_member (out, "renderable",
                   actor->mesh->source->link.primitive < 0
                     ? g_strdup_printf ("{\"modelPath\": %s}", quoted)
                     : g_strdup_printf ("{\"modelPath\": %s, \"primitiveIndex\": %d}", quoted,
                                        actor->mesh->source->link.primitive));
  }
  if (actor->body.type != CS_BODY_NONE)
    append_member (out, "rigidbody", format_body (actor->body));
  if (actor->collider != NULL && actor->collider->n_shapes > 0)
    append_member (out, "collidable", format_shape (writer, &actor->collider->shapes[0]));
  return close_object (g_string_append (out, "\n\t\t"));
}

static void
patch_box (const Writer *writer, const CsRon *node, const CsBox *before, const CsBox *box, gboolean is_aabb)
{
  CsPatch *patch = writer->patch;

  if (is_aabb) {
    cs_patch_set_vector (patch, node, "min", -1, cs_vec3_sub (box->center, box->half_extents));
    cs_patch_set_vector (patch, node, "max", -1, cs_vec3_add (box->center, box->half_extents));
    return;
  }
  cs_patch_set_vector (patch, node, "center", -1, box->center);
  cs_patch_set_vector (patch, node, "halfExtent", -1, box->half_extents);
  if (before == NULL || !has_same_axes (before->axes, box->axes))
    cs_patch_set_vector (patch, node, "rotation", -1,
                         angles_of (writer, (CsTransform[]){ cs_box_motion (box) }));
}

static void
patch_shape (const Writer *writer, const CsRon *node, const CsShape *before, const CsShape *shape)
{
  static const struct {
    const char *key;
    guint types;
  } keys[] = { { "min", 0 },
               { "max", 0 },
               { "halfExtent", 1 << CS_SHAPE_BOX },
               { "rotation", 1 << CS_SHAPE_BOX },
               { "center", 1 << CS_SHAPE_BOX | 1 << CS_SHAPE_SPHERE },
               { "base", 1 << CS_SHAPE_CAPSULE },
               { "tip", 1 << CS_SHAPE_CAPSULE },
               { "radius", 1 << CS_SHAPE_SPHERE | 1 << CS_SHAPE_CAPSULE } };
  gboolean was_aabb = cs_ron_is (cs_ron_get (node, "type", -1), "AABB");
  gboolean is_aabb =
    was_aabb && shape->type == CS_SHAPE_BOX && has_same_axes (shape->box.axes, CS_TRANSFORM_IDENTITY.axes);
  gboolean is_other = shape->type != before->type || was_aabb != is_aabb;

  if (is_other)
    cs_patch_set (writer->patch, node, "type", cs_format_quoted (type_name (writer, shape)));
  for (guint i = 0; is_other && i < G_N_ELEMENTS (keys); i++) {
    if (!(keys[i].types >> shape->type & 1))
      cs_patch_remove (writer->patch, cs_ron_get (node, keys[i].key, -1));
  }
  if (shape->type == CS_SHAPE_BOX) {
    patch_box (writer, node, is_other ? NULL : &before->box, &shape->box, is_aabb);
  } else if (shape->type == CS_SHAPE_SPHERE) {
    cs_patch_set_vector (writer->patch, node, "center", -1, shape->sphere.center);
    cs_patch_set_floats (writer->patch, node, "radius", -1, &shape->sphere.radius, 1);
  } else {
    cs_patch_set_vector (writer->patch, node, "base", -1, shape->capsule.base);
    cs_patch_set_vector (writer->patch, node, "tip", -1, shape->capsule.tip);
    cs_patch_set_floats (writer->patch, node, "radius", -1, &shape->capsule.radius, 1);
  }
}

/* Shapes keep their order, so the two lists are walked together. Returns how many were removed. */
static guint
patch_old_shapes (const Writer *writer, const CsRon *collidable, const CsColliderDesc *before,
                  const CsColliderDesc *after)
{
  guint next = 0, n_gone = 0;

  for (guint i = 0; before != NULL && i < before->n_shapes; i++) {
    const CsShape *old = &before->shapes[i];
    const CsRon *node =
      collidable->kind == CS_RON_LIST ? cs_ron_get (collidable, NULL, (int) old->record - 1) : collidable;

    if (after == NULL || next == after->n_shapes || after->shapes[next].record != old->record) {
      cs_patch_remove (writer->patch, node != collidable ? node : NULL);
      n_gone++;
    } else if (!cs_shape_equal (old, &after->shapes[next++])) {
      patch_shape (writer, node, old, &after->shapes[next - 1]);
    }
  }
  return n_gone;
}

/* Returns the first shape of @after that the entity has no room for. */
static guint
patch_collider (const Writer *writer, const CsRon *entity, const CsColliderDesc *before,
                const CsColliderDesc *after)
{
  const CsRon *collidable = cs_ron_get (entity, "collidable", -1);
  gboolean keeps_object = patch_old_shapes (writer, collidable, before, after) == 0 && collidable != NULL &&
                          collidable->kind == CS_RON_MAP;
  guint n_shapes = after != NULL ? after->n_shapes : 0, next = 0;

  while (next < n_shapes && after->shapes[next].record > 0)
    next++;
  if (after != NULL && collidable != NULL && collidable->kind == CS_RON_LIST) {
    for (; next < n_shapes; next++)
      cs_patch_append (writer->patch, collidable, format_shape (writer, &after->shapes[next]));
  } else if (!keeps_object && next < n_shapes) {
    cs_patch_set (writer->patch, entity, "collidable", format_shape (writer, &after->shapes[next++]));
  } else if (!keeps_object || after == NULL) {
    cs_patch_remove (writer->patch, collidable);
  }
  return next;
}

/* The engine takes one shape an entity, so each of those from @first on gets an entity in the same place. */
static void
append_further_shapes (const Writer *writer, const CsActor *actor, guint first)
{
  guint n_shapes = actor->collider != NULL ? actor->collider->n_shapes : 0;

  writer->output->losses[CS_LOSS_SPLIT_DYNAMIC] += first < n_shapes && actor->body.type == CS_BODY_DYNAMIC;
  for (guint i = first; i < n_shapes; i++) {
    g_autofree char *name = g_strdup_printf ("%s (shape %u)", actor->name, i + 1);
    CsColliderDesc one = { .shapes = &actor->collider->shapes[i], .n_shapes = 1 };

    writer->output->losses[CS_LOSS_SPLIT]++;
    ++*writer->n_entities;
    cs_patch_append (
      writer->patch, writer->entities,
      format_entity (writer,
                     &(CsActor){ .name = name, .pose = actor->pose, .body = actor->body, .collider = &one }));
  }
}

static void
patch_pose (const Writer *writer, const CsRon *entity, const CsPose *before, const CsPose *pose)
{
  const CsRon *node = cs_ron_get (entity, "transform", -1);

  if (node == NULL || node->kind != CS_RON_MAP) {
    cs_patch_set (writer->patch, entity, "transform", format_transform (writer, pose));
    return;
  }
  if (!cs_vec3_equal (before->motion.origin, pose->motion.origin))
    cs_patch_set_vector (writer->patch, node, "position", -1, pose->motion.origin);
  if (!has_same_axes (before->motion.axes, pose->motion.axes))
    cs_patch_set_vector (writer->patch, node, "rotation", -1, angles_of (writer, &pose->motion));
  if (!cs_vec3_equal (before->scale, pose->scale))
    cs_patch_set_vector (writer->patch, node, "scale", -1, pose->scale);
}

static void
patch_all_but_collider (const Writer *writer, const CsRon *entity, const CsActor *actor)
{
  const CsActor *before = cs_level_get_original (writer->level, actor);
  const CsRon *body = cs_ron_get (entity, "rigidbody", -1);

  if (actor->name != before->name || (actor->duplicate_of > 0 && cs_ron_get (entity, "name", -1) != NULL))
    cs_patch_set (writer->patch, entity, "name", format_name (writer, actor->name));
  if (!cs_pose_equal (&actor->pose, &before->pose))
    patch_pose (writer, entity, &before->pose, &actor->pose);
  if (actor->body.type == before->body.type)
    return;
  if (actor->body.type == CS_BODY_NONE)
    cs_patch_remove (writer->patch, body);
  else if (before->body.type == CS_BODY_NONE)
    cs_patch_set (writer->patch, entity, "rigidbody", format_body (actor->body));
  else
    cs_patch_set (writer->patch, body, "isStatic",
                  g_strdup (actor->body.type == CS_BODY_STATIC ? "true" : "false"));
}

/* Returns the first shape of @actor that the entity has no room for. */
static guint
patch_entity (const Writer *writer, const CsRon *entity, const CsActor *actor)
{
  const CsColliderDesc *before = cs_level_get_original (writer->level, actor)->collider;

  patch_all_but_collider (writer, entity, actor);
  return actor->collider != before ? patch_collider (writer, entity, before, actor->collider) : G_MAXUINT;
}

/* Duplicates come first, since each is rendered from its entity's text before that is patched for itself. */
static void
patch_entities (const Writer *writer)
{
  const CsScene *level = writer->level;
  g_autoptr (GPtrArray) entities = g_ptr_array_new ();
  g_autofree guint *indices = cs_level_index_ids (level);

  for (CsRonItem item = { 0 }; cs_ron_next (writer->entities, &item);)
    g_ptr_array_add (entities, (gpointer) item.value);

  /* The entities of the file that have not been renamed keep their names, and so their bytes. */
  for (guint id = 1; id <= entities->len; id++) {
    const CsActor *actor = indices[id] != CS_NO_INDEX ? cs_scene_get_actor (level, indices[id]) : NULL;

    if (actor != NULL && actor->name == cs_level_get_original (level, actor)->name)
      g_hash_table_insert (writer->names, g_strdup (actor->name), GUINT_TO_POINTER (1));
  }
  for (guint n = 0; n < level->actors.len; n++) {
    const CsActor *actor = cs_scene_get_actor (level, n);
    const CsRon *original =
      actor->duplicate_of > 0 ? g_ptr_array_index (entities, actor->duplicate_of - 1) : NULL;
    guint first_left;

    if (actor->id <= entities->len)
      continue;
    first_left = original != NULL ? patch_entity (writer, original, actor) : 1;
    cs_patch_append (writer->patch, writer->entities,
                     original != NULL ? cs_patch_render (writer->patch, original)
                                      : format_entity (writer, actor));
    append_further_shapes (writer, actor, first_left);
  }
  for (guint id = 1; id <= entities->len; id++) {
    const CsActor *actor = indices[id] != CS_NO_INDEX ? cs_scene_get_actor (level, indices[id]) : NULL;
    const CsRon *entity = g_ptr_array_index (entities, id - 1);

    if (actor == NULL)
      cs_patch_remove (writer->patch, entity);
    else
      append_further_shapes (writer, actor, patch_entity (writer, entity, actor));
  }
}

GBytes *
cs_ntsn_write (const CsScene *scene, CsOutput *output, GError **error)
{
  g_autoptr (GBytes) source = NULL;
  g_autoptr (CsScene) converted = cs_level_prepare_write (scene, &cs_ntsn_caps, SKELETON, output, &source);
  const CsScene *level = converted != NULL ? converted : scene;
  g_autofree CsRon *root = cs_json_outline (cs_text_from_bytes (source), &(guint){ 0 }, error);
  g_autoptr (CsPatch) patch =
    cs_patch_new_with_formatter (cs_text_from_bytes (source), "\t", cs_json_format_floats);
  g_autofree char *path = cs_file_resolve_folder_of (output->path);
  g_autofree char *project = cs_project_root_of (path);
  g_autofree char *own_project = cs_project_root_of (scene->file);
  const CsRon *list = cs_ron_get (root, "entities", -1);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_entities = level->actors.len;
  const Writer writer = { level, patch, project, output, list, names, &n_entities };

  if (root == NULL)
    return NULL;
  for (guint i = 0; converted == NULL && !g_str_equal (project, own_project) && i < level->actors.len; i++)
    output->losses[CS_LOSS_MESH_PATH] += cs_scene_get_actor (level, i)->mesh != NULL;
  if (list != NULL && list->kind == CS_RON_LIST) {
    patch_entities (&writer);
  } else if (level->actors.len > 0) {
    CsText no_entities = cs_text_from_string ("\t[]");
    g_autoptr (CsPatch) inner = cs_patch_new_with_formatter (no_entities, "\t", cs_json_format_floats);
    g_autofree CsRon *empty = cs_json_outline (no_entities, &(guint){ 0 }, NULL);

    patch_entities (&(Writer){ level, inner, project, output, empty, names, &n_entities });
    cs_patch_set (patch, root, "entities", cs_patch_render (inner, empty));
  }
  output->losses[CS_LOSS_TOO_MANY] = n_entities - MIN (n_entities, CS_NTSN_MAX_ENTITIES);
  return cs_patch_finish (patch, root, level->source);
}
