#include "collision/math/decimal.h"
#include "collision/shapes/shape-edit.h"
#include "importers/format/level-file.h"
#include "importers/format/mesh-loader.h"
#include "importers/io/problem.h"
#include "importers/nutshell/json.h"
#include "importers/nutshell/ntsn.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsScene *level;
  const CsJsonFile *file;
  CsMeshLoader *meshes;
  const char *project;
  CsDiagnostics *problems; /* Where a wrong type is reported: the level's list, or a collider's */
  const char *name;        /* Of the entity */
} Reader;

static void
report (const Reader *reader, JsonObject *object, const GError *error)
{
  CsDiagnostic *problem =
    error != NULL ? cs_problem_add_error (reader->problems, reader->level->file, error) : NULL;

  if (problem == NULL)
    return;
  problem->line = cs_json_file_get_line (reader->file, object);
  if (reader->problems == &reader->level->problems)
    problem->actor_name = g_strdup (reader->name);
}

static JsonNode *
find (const Reader *reader, JsonObject *object, const char *key, CsJsonType type)
{
  g_autoptr (GError) error = NULL;
  JsonNode *node = cs_json_find (object, key, type, &error);

  report (reader, object, error);
  return node;
}

static JsonObject *
get_object (const Reader *reader, JsonObject *object, const char *key)
{
  JsonNode *node = find (reader, object, key, CS_JSON_OBJECT);

  return node != NULL ? json_node_get_object (node) : NULL;
}

static CsVec3
get_vector (const Reader *reader, JsonObject *object, const char *key, float fallback)
{
  JsonNode *node = find (reader, object, key, CS_JSON_VECTOR);

  return node != NULL ? cs_json_to_vector (node) : cs_vec3_splat (fallback);
}

static float
get_number (const Reader *reader, JsonObject *object, const char *key, float fallback)
{
  JsonNode *node = find (reader, object, key, CS_JSON_NUMBER);

  return node != NULL ? cs_json_to_float (node) : fallback;
}

static CsTransform
get_motion (const Reader *reader, JsonObject *object, const char *position_key)
{
  CsTransform motion = cs_transform_from_angles (cs_vec3_scale (
    get_vector (reader, object, "rotation", 0), cs_ntsn_is_older (reader->level) ? (float) (180 / G_PI) : 1));

  motion.origin = get_vector (reader, object, position_key, 0);
  return motion;
}

/* The shape at @index in the "collidable" of @entity, which is an array of shapes or a single one. */
static JsonNode *
get_collidable (JsonObject *entity, guint index)
{
  JsonNode *node = entity != NULL ? json_object_get_member (entity, "collidable") : NULL;

  if (node != NULL && JSON_NODE_HOLDS_ARRAY (node))
    return index < json_array_get_length (json_node_get_array (node))
             ? json_array_get_element (json_node_get_array (node), index)
             : NULL;
  return index == 0 && node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

static const char *
peek_type (JsonNode *collidable)
{
  JsonNode *type = JSON_NODE_HOLDS_OBJECT (collidable)
                     ? cs_json_find (json_node_get_object (collidable), "type", CS_JSON_STRING, NULL)
                     : NULL;

  return type != NULL ? json_node_get_string (type) : "";
}

typedef struct {
  const char *name;
  CsShapeType type;
  const char *keys[4]; /* The size comes first */
} Kind;

static const Kind kinds[] = {
  { "Box", CS_SHAPE_BOX, { "halfExtent", "center", "rotation" } },
  { "OBB", CS_SHAPE_BOX, { "halfExtent", "center", "rotation" } },
  { "AABB", CS_SHAPE_BOX, { "max", "min" } },
  { "Sphere", CS_SHAPE_SPHERE, { "radius", "center" } },
  { "Capsule", CS_SHAPE_CAPSULE, { "radius", "base", "tip" } },
};

static CsShape
read_given (const Reader *reader, JsonObject *object, const Kind *kind)
{
  CsTransform motion;
  CsAabb bounds;

  if (kind->type == CS_SHAPE_SPHERE)
    return cs_shape_sphere (get_vector (reader, object, "center", 0),
                            get_number (reader, object, "radius", 0));
  if (kind->type == CS_SHAPE_CAPSULE)
    return cs_shape_capsule (get_vector (reader, object, "base", 0), get_vector (reader, object, "tip", 0),
                             get_number (reader, object, "radius", 0));
  if (g_str_equal (kind->name, "AABB")) {
    bounds = (CsAabb){ get_vector (reader, object, "min", 0), get_vector (reader, object, "max", 0) };
    return cs_shape_box (cs_aabb_center (bounds), cs_aabb_half (bounds));
  }
  motion = get_motion (reader, object, "center");
  return (CsShape){ .type = CS_SHAPE_BOX,
                    .box = cs_box_from_motion (&motion, get_vector (reader, object, "halfExtent", 0)) };
}

/* Before February 2024 the engine fitted a collider without a size to its mesh. A flat mesh, such as a floor,
 * gave a working collider, so it gets a tiny thickness here rather than an invalid size of zero. */
static CsShape
fit_to_mesh (const CsMesh *mesh, CsShapeType type)
{
  CsShape shape = cs_shape_box (cs_aabb_center (mesh->bounds),
                                cs_vec3_max (cs_aabb_half (mesh->bounds), cs_vec3_splat (1e-6f)));

  shape = cs_shape_from_envelope (type, &shape.box);
  for (guint i = 0; type == CS_SHAPE_SPHERE && i < 3 * mesh->n_faces; i++)
    shape.sphere.radius =
      MAX (shape.sphere.radius, cs_vec3_distance (shape.sphere.center, mesh->faces[i / 3].points[i % 3]));
  return shape;
}

static CsShape
read_default (const Reader *reader, CsShapeType type, const CsMesh *mesh, CsColliderDesc *desc)
{
  if (cs_ntsn_is_older (reader->level) && mesh != NULL && mesh->n_faces > 0)
    return fit_to_mesh (mesh, type);
  if (cs_ntsn_is_older (reader->level) && mesh != NULL && mesh->source->base.problems.len > 0) {
    CsDiagnostic *problem = cs_diagnostics_add (
      &desc->base.problems, CS_CODE_UNRESOLVED_REFERENCE, desc->base.file,
      mesh->source->base.problems.items[0]->line,
      _ ("The collider is fitted to “%s”, which cannot be had, so a default one is shown"),
      mesh->source->description);

    problem->severity = CS_SEVERITY_ERROR;
  }
  if (type == CS_SHAPE_CAPSULE)
    return cs_shape_capsule (cs_vec3 (0, 0.25f, 0), cs_vec3 (0, 0.75f, 0), 0.25f);
  return type == CS_SHAPE_SPHERE ? cs_shape_sphere (cs_vec3_splat (0), 0.5f)
                                 : cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (0.5f));
}

static void
read_shape (const Reader *reader, JsonNode *node, guint record, const CsMesh *mesh, CsColliderDesc *desc)
{
  JsonObject *object = json_node_get_object (node);
  guint line = cs_json_file_get_line (reader->file, object);
  const Kind *kind = kinds;
  const char *given = NULL;
  CsShape shape;

  while (kind < kinds + G_N_ELEMENTS (kinds) && !g_str_equal (kind->name, peek_type (node)))
    kind++;
  if (kind == kinds + G_N_ELEMENTS (kinds)) {
    if (find (reader, object, "type", CS_JSON_STRING) != NULL || !json_object_has_member (object, "type"))
      cs_diagnostics_add (
        &desc->base.problems, CS_CODE_UNSUPPORTED_SHAPE, desc->base.file, line,
        _ ("The collider's type is “%s”, which is not Box, Sphere or Capsule. It is kept as it is"),
        peek_type (node));
    return;
  }
  for (const char *const *key = kind->keys; *key != NULL; key++)
    given = json_object_has_member (object, *key) ? *key : given;
  shape = given != NULL ? read_given (reader, object, kind) : read_default (reader, kind->type, mesh, desc);
  shape.line = line;
  shape.record = record;
  if (given != NULL && !json_object_has_member (object, kind->keys[0]) &&
      cs_shape_faults (&shape) != CS_FAULT_NONE)
    cs_diagnostics_add (&desc->base.problems, CS_CODE_INVALID_SIZE, desc->base.file, line,
                        _ ("The collider gives “%s” but no “%s”, so the engine makes that 0, although its "
                           "editor shows a default"),
                        given, kind->keys[0])
      ->element.index = desc->n_shapes;
  cs_collider_desc_add (desc, shape);
}

static CsColliderDesc *
read_collider (Reader reader, JsonObject *entity, const CsActor *actor)
{
  CsColliderDesc *desc =
    get_collidable (entity, 0) != NULL ? cs_collider_desc_new (reader.level->file) : NULL;
  JsonNode *node;

  if (desc == NULL)
    return NULL;
  desc->trigger = actor->body.type == CS_BODY_NONE;
  reader.problems = &desc->base.problems;
  for (guint i = 0; (node = get_collidable (entity, i)) != NULL; i++) {
    g_autoptr (GError) error = NULL;

    if (cs_json_check (node, "collidable", CS_JSON_OBJECT, &error))
      read_shape (&reader, node, i + 1, actor->mesh, desc);
    report (&reader, entity, error);
  }
  return desc;
}

static CsMesh *
read_mesh (const Reader *reader, JsonObject *renderable)
{
  JsonNode *name = find (reader, renderable, "modelPath", CS_JSON_STRING);
  g_autofree char *path = name != NULL && *json_node_get_string (name) != '\0'
                            ? cs_path_within (reader->project, json_node_get_string (name))
                            : NULL;
  CsMeshLink link = cs_mesh_link (path);
  float primitive = get_number (reader, renderable, "primitiveIndex", -1);

  link.primitive = (int) CLAMP (primitive, -1, 1e9f);
  link.with_nodes = cs_ntsn_is_older (reader->level);
  return path != NULL
           ? cs_mesh_loader_get (reader->meshes, link, cs_json_file_get_line (reader->file, renderable))
           : NULL;
}

static void
read_entity (Reader reader, JsonObject *entity)
{
  g_autofree char *numbered = g_strdup_printf ("Entity %u", reader.level->actors.len + 1);
  JsonNode *name = find (&reader, entity, "name", CS_JSON_STRING), *is_static;
  CsActor actor = { .paint = CS_PAINT_DEFAULT,
                    .file = reader.level->file,
                    .line = cs_json_file_get_line (reader.file, entity) };
  g_autoptr (CsColliderDesc) desc = NULL;
  JsonObject *transform, *body;

  actor.name = reader.name =
    name != NULL && *json_node_get_string (name) != '\0' ? json_node_get_string (name) : numbered;
  transform = get_object (&reader, entity, "transform");
  actor.pose =
    (CsPose){ get_motion (&reader, transform, "position"), get_vector (&reader, transform, "scale", 1) };
  body = get_object (&reader, entity, "rigidbody");
  is_static = find (&reader, body, "isStatic", CS_JSON_BOOLEAN);
  if (body != NULL)
    actor.body.type =
      is_static != NULL && json_node_get_boolean (is_static) ? CS_BODY_STATIC : CS_BODY_DYNAMIC;
  actor.mesh = read_mesh (&reader, get_object (&reader, entity, "renderable"));
  actor.collider = desc = read_collider (reader, entity, &actor);
  cs_level_add (reader.level, &actor);

  /* Count the members that a conversion would lose. Of a rigid body, that is all but "isStatic". */
  reader.level->n_foreign += json_object_get_size (entity) - (name != NULL) - (transform != NULL) -
                             (body != NULL) - (actor.mesh != NULL) - (desc != NULL);
  reader.level->n_foreign += body != NULL ? json_object_get_size (body) - (is_static != NULL) : 0;
}

/* Signs of whether a file is from before February 2024, when angles were in radians. */
typedef struct {
  gboolean has_old_type;
  gboolean has_primitive_index;
  gboolean has_large_angle;
  JsonObject *suspect; /* The first transform with an angle that nobody would give in degrees */
  float angle;
} Clues;

static JsonObject *
peek_object (JsonObject *object, const char *key)
{
  JsonNode *node = cs_json_find (object, key, CS_JSON_OBJECT, NULL);

  return node != NULL ? json_node_get_object (node) : NULL;
}

/* Only the rotations of entities with a mesh or a collider count: cameras and lights stored a direction
 * there. */
static void
gather_clues (Clues *clues, JsonObject *entity)
{
  JsonObject *renderable = peek_object (entity, "renderable"), *transform = peek_object (entity, "transform");
  JsonNode *rotation = cs_json_find (transform, "rotation", CS_JSON_VECTOR, NULL), *node;

  for (guint i = 0; (node = get_collidable (entity, i)) != NULL; i++)
    clues->has_old_type |= g_str_equal (peek_type (node), "AABB") || g_str_equal (peek_type (node), "OBB");
  clues->has_primitive_index |= renderable != NULL && json_object_has_member (renderable, "primitiveIndex");
  for (int axis = 0;
       axis < 3 && rotation != NULL && (renderable != NULL || get_collidable (entity, 0) != NULL); axis++) {
    float angle = cs_vec3_get (cs_json_to_vector (rotation), axis);

    clues->has_large_angle |= fabsf (angle) > 6.3f;
    if (clues->suspect == NULL && fabsf (angle) > 0.01f && 2 * angle != roundf (2 * angle)) {
      clues->suspect = transform;
      clues->angle = angle;
    }
  }
}

static void
report_arrays (const Reader *reader, JsonArray *entities)
{
  JsonObject *first = NULL;
  guint count = 0;

  for (guint i = json_array_get_length (entities); i-- > 0;) {
    if (cs_json_find (json_array_get_object_element (entities, i), "collidable", CS_JSON_ARRAY, NULL) !=
        NULL) {
      first = json_array_get_object_element (entities, i);
      count++;
    }
  }
  if (first != NULL)
    cs_diagnostics_add (&reader->level->problems, CS_CODE_ENGINE_REFUSES, reader->level->file,
                        cs_json_file_get_line (reader->file, first),
                        g_dngettext (GETTEXT_PACKAGE,
                                     "%u entity has an array as its “collidable”. The engine of March 2026 "
                                     "takes only one object, and aborts on an array",
                                     "%u entities have an array as their “collidable”. The engine of March "
                                     "2026 takes only one object, and aborts on an array",
                                     count),
                        count);
}

static void
note_engine_limits (CsScene *level, JsonArray *entities)
{
  g_autoptr (GHashTable) lines =
    g_hash_table_new (g_str_hash, g_str_equal); /* Of the first entity of each name */
  guint n_repeats = 0;

  if (json_array_get_length (entities) > CS_NTSN_MAX_ENTITIES)
    cs_diagnostics_add (&level->problems, CS_CODE_ENGINE_REFUSES, level->file, 0,
                        _ ("It has %u entities. The engine of March 2026 holds at most %u"),
                        json_array_get_length (entities), CS_NTSN_MAX_ENTITIES)
      ->severity = CS_SEVERITY_WARNING;
  for (guint i = 0; i < level->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (level, i);
    gpointer first;

    if (!g_hash_table_lookup_extended (lines, actor->name, NULL, &first))
      g_hash_table_insert (lines, (gpointer) actor->name, GUINT_TO_POINTER (actor->line));
    else if (n_repeats++ < CS_MAX_REPEATS)
      cs_diagnostics_add (
        &level->problems, CS_CODE_ENGINE_REFUSES, level->file, actor->line,
        _ ("The entity on line %u is called “%s” too. The engine of March 2026 aborts if two have one name"),
        GPOINTER_TO_UINT (first), actor->name)
        ->severity = CS_SEVERITY_WARNING;
  }
}

static gboolean
read_entities (CsImport import, Reader *reader, JsonArray *entities, GError **error)
{
  Clues clues = { 0 };

  for (guint i = 0; i < json_array_get_length (entities); i++) {
    if (!cs_json_check (json_array_get_element (entities, i), "entities[]", CS_JSON_OBJECT, error))
      return FALSE;
    gather_clues (&clues, json_array_get_object_element (entities, i));
  }
  reader->level->options =
    cs_format_options_with (reader->level->options, CS_NUTSHELL_OLDER,
                            clues.has_old_type || cs_format_options_has (import.options, CS_NUTSHELL_OLDER));
  if (!cs_ntsn_is_older (reader->level) && !clues.has_primitive_index && !clues.has_large_angle &&
      clues.suspect != NULL) {
    CsDiagnostic *hint =
      cs_diagnostics_add (&reader->level->problems, CS_CODE_LOOKS_LIKE_RADIANS, reader->level->file,
                          cs_json_file_get_line (reader->file, clues.suspect),
                          _ ("Rotations such as %s look like radians, which the engine used until February "
                             "2024. They were read as degrees; --older reads them the old way"),
                          cs_decimal (clues.angle, 3).text);

    hint->repair = CS_REPAIR_READ_AS_RADIANS;
    hint->read_option = g_strdup (CS_NUTSHELL_OLDER);
  }

  report_arrays (reader, entities);

  cs_progress_start (import.work.progress, json_array_get_length (entities));
  for (guint i = 0; i < json_array_get_length (entities) && !cs_progress_is_cancelled (import.work.progress);
       i++) {
    read_entity (*reader, json_array_get_object_element (entities, i));
    cs_progress_advance (import.work.progress, 1);
  }
  note_engine_limits (reader->level, entities);
  return TRUE;
}

CsScene *
cs_ntsn_read (CsImport import, const char *path, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  CsScene *level = cs_level_open (import, path, &cs_ntsn_caps, &text, error);
  g_autofree char *project = cs_project_root_of (path);
  g_autoptr (CsMeshLoader) meshes = NULL;
  g_autoptr (GError) cause = NULL;
  g_auto (CsJsonFile) file = { 0 };
  JsonNode *entities = NULL;
  guint line = 0;

  if (level == NULL)
    return NULL;
  meshes = cs_mesh_loader_new (import, level);
  if (cs_json_file_parse (&file, cs_text_from_bytes (text), &line, &cause))
    entities = cs_json_find (file.root, "entities", CS_JSON_ARRAY, &cause);
  if (entities != NULL)
    read_entities (import, &(Reader){ level, &file, meshes, project, &level->problems, NULL },
                   json_node_get_array (entities), &cause);
  if (cause != NULL)
    cs_level_set_unreadable (level, line, cause);
  level->description = cs_ntsn_is_older (level) ? _ ("NutshellEngine scene, with angles in radians")
                                                : _ ("NutshellEngine scene");
  return cs_level_close (import, level, error);
}
