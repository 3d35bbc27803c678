#include "collision/base/hash.h"
#include "importers/bevy/bevy.h"
#include "importers/bevy/shape.h"
#include "importers/format/level-file.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsBevyReader shapes;
  CsLineCounter counter;
  GHashTable *ids;  /* From the file's entity numbers to the actors' ids */
  guint64 n_copied; /* Triangles copied so far, by joining meshes or cooking them for a collider */
} Reader;

static guint
line_of (Reader *reader, const CsRon *node)
{
  return cs_line_counter_seek (&reader->counter, node->start);
}

/* The value of a component, or NULL. Problems are then reported on its line. */
static const CsRon *
enter (Reader *reader, const CsBevyComponents *components, CsBevyComponent component)
{
  if (components->items[component].key != NULL)
    reader->shapes.line = line_of (reader, components->items[component].key);
  return components->items[component].value;
}

static CsPose
read_pose (Reader *reader, const CsRon *node)
{
  CsPose pose = { cs_bevy_get_rotation (&reader->shapes, node, "rotation", 1),
                  cs_bevy_get_vector (&reader->shapes, node, "scale", 2, 1) };

  if (node != NULL && node->kind != CS_RON_STRUCT && node->kind != CS_RON_TUPLE)
    cs_bevy_complain (&reader->shapes, "Transform", _ ("a struct"), node);
  pose.motion.origin = cs_bevy_get_vector (&reader->shapes, node, "translation", 0, 0);
  return pose;
}

static CsBodyDesc
read_body (Reader *reader, const CsBevyComponents *components)
{
  const CsRon *own = enter (reader, components, CS_BEVY_OWN_BODY);
  const CsRon *kind =
    own != NULL ? cs_ron_get (own, "kind", 0) : cs_ron_unwrap (enter (reader, components, CS_BEVY_BODY));
  CsBodyDesc body = { .disabled = own != NULL ? !cs_bevy_get_flag (&reader->shapes, own, "enabled", 1, TRUE)
                                              : components->items[CS_BEVY_BODY_DISABLED].key != NULL };

  body.type = cs_bevy_body_type (kind);
  if (body.type == CS_BODY_NONE && (own != NULL || kind != NULL))
    cs_bevy_complain (&reader->shapes, "RigidBody", _ ("Static, Kinematic or Dynamic"), kind);
  return body;
}

static CsMesh *
read_mesh (Reader *reader, const CsBevyComponents *components)
{
  const CsRon *own = enter (reader, components, CS_BEVY_OWN_MESHES);
  g_autoptr (GPtrArray) pieces = own != NULL ? cs_bevy_read_meshes (&reader->shapes, own) : NULL;
  CsShape shape = { 0 };
  CsMesh *primitive;

  for (guint i = 0; pieces != NULL && pieces->len > 1 && i < pieces->len; i++)
    reader->n_copied += ((const CsMesh *) g_ptr_array_index (pieces, i))->n_faces;
  if (!cs_mesh_check_triangles (reader->n_copied, NULL))
    return NULL;
  if (pieces != NULL)
    return cs_mesh_join ((CsMesh *const *) pieces->pdata, pieces->len);
  primitive = cs_bevy_read_primitive (&reader->shapes, components->items[CS_BEVY_PRIMITIVE].value, &shape);
  cs_shape_clear (&shape);
  return primitive != NULL ? cs_mesh_ref (primitive) : NULL;
}

static void
report_unknown (Reader *reader, const CsBevyComponents *components, CsBevyComponent component)
{
  g_autofree char *path = cs_ron_to_string (components->items[component].key);

  if (enter (reader, components, component) != NULL)
    cs_diagnostics_add (reader->shapes.problems, CS_CODE_UNSUPPORTED_SHAPE, reader->shapes.level->file,
                        reader->shapes.line, _ ("The shape in “%s” cannot be shown. It is kept as it is"),
                        path);
}

/* Colliderscope's own component takes precedence over Avian's, and Avian's over the editor's primitive. */
static CsColliderDesc *
read_collider (Reader *reader, const CsBevyComponents *components, CsMesh *mesh)
{
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (reader->shapes.level->file);
  const CsRon *node;
  CsShape shape;

  reader->shapes.problems = &desc->base.problems;
  desc->enabled = components->items[CS_BEVY_COLLIDER_DISABLED].key == NULL;
  desc->trigger = components->items[CS_BEVY_SENSOR].key != NULL;
  if ((node = enter (reader, components, CS_BEVY_OWN_COLLIDER)) != NULL) {
    cs_bevy_read_own_shapes (&reader->shapes, cs_ron_get (node, "shapes", 0), desc);
    desc->enabled = cs_bevy_get_flag (&reader->shapes, node, "enabled", 1, TRUE);
    desc->trigger = cs_bevy_get_flag (&reader->shapes, node, "trigger", 2, FALSE);
  } else if ((node = enter (reader, components, CS_BEVY_CONSTRUCTOR)) != NULL) {
    cs_bevy_read_constructor (&reader->shapes, node, mesh, desc);
  } else if (cs_bevy_read_primitive (&reader->shapes, enter (reader, components, CS_BEVY_PRIMITIVE),
                                     &shape) != NULL) {
    shape.line = reader->shapes.line;
    cs_collider_desc_add (desc, shape);
  } else {
    report_unknown (reader, components, CS_BEVY_PRIMITIVE);
    report_unknown (reader, components, CS_BEVY_UNKNOWN_SHAPE);
  }
  reader->shapes.problems = &reader->shapes.level->problems;
  return cs_collider_desc_is_blank (desc) ? NULL : g_steal_pointer (&desc);
}

/* A parent that was not saved with the scene leaves its child at the top. */
static guint
read_parent (Reader *reader, const CsRon *node)
{
  guint64 id;

  if (node == NULL)
    return 0;
  if (cs_ron_to_id (cs_bevy_find_entity_number (node), &id))
    return GPOINTER_TO_UINT (g_hash_table_lookup (reader->ids, &id));
  cs_bevy_complain (&reader->shapes, "ChildOf", _ ("an entity's number"), node);
  return 0;
}

/* Avian's forerunner called the two masks "groups" and "masks". */
static void
read_layers (Reader *reader, const CsRon *node, CsClashFilter *filter)
{
  gboolean is_older = cs_ron_get (node, "groups", -1) != NULL;
  guint64 memberships, filters;

  if (cs_ron_to_id (cs_ron_get (node, is_older ? "groups" : "memberships", 0), &memberships) &&
      cs_ron_to_id (cs_ron_get (node, is_older ? "masks" : "filters", 1), &filters) &&
      MAX (memberships, filters) <= G_MAXUINT32)
    cs_clash_filter_set_layers (filter, (guint32) memberships, (guint32) filters);
  else if (node != NULL)
    cs_bevy_complain (&reader->shapes, "CollisionLayers", "(memberships: (…), filters: (…))", node);
}

static void
read_entity (Reader *reader, CsRonItem entity)
{
  CsScene *level = reader->shapes.level;
  CsBevyComponents components = cs_bevy_classify_components (cs_ron_get (entity.value, "components", 0));
  const CsRon *label = components.items[CS_BEVY_NAME].value;
  g_autofree char *name =
    cs_ron_to_string (label != NULL && label->kind == CS_RON_STRUCT ? cs_ron_get (label, "name", 1) : label);
  g_autofree char *number = cs_text_to_utf8 (cs_ron_text (entity.key));
  CsActor actor = { .name = name != NULL && *name != '\0' ? name : number,
                    .paint = CS_PAINT_DEFAULT,
                    .file = level->file,
                    .line = line_of (reader, entity.key) };
  guint n_problems = level->problems.len;

  actor.pose = read_pose (reader, enter (reader, &components, CS_BEVY_TRANSFORM));
  actor.parent = read_parent (reader, enter (reader, &components, CS_BEVY_PARENT));
  actor.body = read_body (reader, &components);
  read_layers (reader, enter (reader, &components, CS_BEVY_LAYERS), &actor.filter);
  actor.mesh = read_mesh (reader, &components);
  actor.collider = read_collider (reader, &components, actor.mesh);
  if (components.items[CS_BEVY_CONSTRUCTOR].key != NULL && components.items[CS_BEVY_OWN_COLLIDER].key == NULL)
    actor.scaling = CS_SCALING_STRETCH;
  for (guint i = 0; actor.collider != NULL && i < actor.collider->n_shapes; i++) {
    if (actor.collider->shapes[i].type == CS_SHAPE_MESH)
      reader->n_copied += cs_static_mesh_count_triangles (&actor.collider->shapes[i].mesh);
  }
  for (guint i = n_problems; i < level->problems.len; i++)
    level->problems.items[i]->actor_name = g_strdup (actor.name);
  level->n_foreign += components.n_others + (components.items[CS_BEVY_LAYERS].key != NULL);
  cs_level_add (level, &actor);
  cs_actor_clear (&actor);
}

/* Sets @error to @message and the reader's line to that of @node, and returns FALSE. */
static gboolean
refuse (Reader *reader, const CsRon *node, const char *message, GError **error)
{
  line_of (reader, node);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
  return FALSE;
}

static gboolean
check_layout (Reader *reader, const CsRon *root, GError **error)
{
  const CsRon *entities = cs_ron_get (root, "entities", -1);
  const CsRon *format =
    cs_bevy_classify_components (cs_ron_get (root, "resources", -1)).items[CS_BEVY_OWN_FORMAT].value;
  guint64 version = 0, id;

  if (root->kind == CS_RON_LIST || (entities != NULL && entities->kind == CS_RON_LIST))
    return refuse (reader, root,
                   _ ("This is the layout of Bevy 0.8 and earlier, which has a list of entities. Save the "
                      "scene again with Bevy 0.9 or later"),
                   error);
  if (entities == NULL || entities->kind != CS_RON_MAP || root->kind != CS_RON_STRUCT)
    return refuse (reader, root, _ ("Expected a Bevy scene: (resources: {…}, entities: {…})"), error);
  if (cs_ron_to_id (cs_ron_get (format, "version", 0), &version) && version > CS_BEVY_FORMAT_VERSION)
    return refuse (
      reader, format,
      _ ("The scene was saved by a later release of Colliderscope, in a format that this one does not know"),
      error);

  for (CsRonItem item = { 0 }; cs_ron_next (entities, &item);) {
    const CsRon *components = cs_ron_get (item.value, "components", 0);

    if (!cs_ron_to_id (item.key, &id))
      return refuse (reader, item.key, _ ("Expected an entity's number"), error);
    if (components == NULL || components->kind != CS_RON_MAP)
      return refuse (reader, item.value, _ ("Expected an entity: (components: {…})"), error);
    if (!g_hash_table_insert (reader->ids, g_memdup2 (&id, sizeof id),
                              GUINT_TO_POINTER (g_hash_table_size (reader->ids) + 1)))
      return refuse (reader, item.key, _ ("An earlier entity has the same number"), error);
  }
  return TRUE;
}

CsScene *
cs_bevy_read (CsImport import, const char *path, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  CsScene *level = cs_level_open (import, path, &cs_bevy_caps, &text, error);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) cause = NULL;
  g_autofree CsRon *root = NULL;
  Reader reader = { .ids = ids };

  if (level == NULL)
    return NULL;
  reader.shapes = (CsBevyReader){ .level = level,
                                  .meshes = cs_mesh_loader_new (import, level),
                                  .folder = folder,
                                  .problems = &level->problems };
  reader.counter = cs_line_counter_begin (cs_text_from_bytes (text));
  root = cs_ron_parse (cs_text_from_bytes (text), &reader.counter.line, &cause);
  if (root == NULL || !check_layout (&reader, root, &cause))
    cs_level_set_unreadable (level, reader.counter.line, cause);
  else
    level->caps = cs_bevy_caps_for ((CsBevyGame[]){ cs_bevy_survey_game (root) });

  cs_progress_start (import.work.progress, g_hash_table_size (ids));
  for (CsRonItem item = { 0 }; !level->unreadable && !cs_progress_is_cancelled (import.work.progress) &&
                               cs_ron_next (cs_ron_get (root, "entities", -1), &item);) {
    read_entity (&reader, item);
    if (!cs_mesh_check_triangles (reader.n_copied, &cause))
      cs_level_set_unreadable (level, line_of (&reader, item.key), cause);
    cs_progress_advance (import.work.progress, 1);
  }
  cs_bevy_reader_clear (&reader.shapes);
  level->description = _ ("Bevy scene");
  return cs_level_close (import, level, error);
}
