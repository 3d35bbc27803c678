#include "collision/base/hash.h"
#include "importers/bevy/bevy.h"
#include "importers/bevy/shape.h"
#include "importers/format/level-file.h"
#include "importers/syntax/patch.h"

#include <string.h>

#define SKELETON "(\n  resources: {},\n  entities: {},\n)\n"
#define INDENT "\n        "

/* The first number that every version of Bevy takes for an entity. */
#define FIRST_NUMBER ((G_GUINT64_CONSTANT (1) << 32) + 1)

typedef struct {
  const CsScene *level;
  CsPatch *patch;
  CsOutput *output;
  const char *folder;
  gboolean has_moved; /* It is written to another folder, so mesh paths change */
  gboolean uses_avian;
  gboolean uses_own;
  guint *indices;      /* By actor id: the actor's index, or CS_NO_INDEX */
  guint64 *numbers;    /* By actor id: the number of its entity in the file */
  GHashTable *ids;     /* From the file's entity numbers to actor ids */
  GHashTable *newborn; /* From a parent's id to a GSList of the ids of its new children */
} Writer;

/* The components of an entity that is being patched. */
typedef struct {
  const CsRon *map;
  CsBevyComponents known;
} Entity;

static const CsRon *
get (const Entity *entity, CsBevyComponent component)
{
  return entity->known.items[component].value;
}

/* Sets the text of a component, and takes over @text. NULL removes the component. */
static void
set (Writer *writer, const Entity *entity, CsBevyComponent component, char *text)
{
  writer->uses_own |= text != NULL && component >= CS_BEVY_OWN_FORMAT;
  if (text == NULL)
    cs_patch_remove (writer->patch, get (entity, component));
  else if (get (entity, component) != NULL)
    cs_patch_replace (writer->patch, get (entity, component), text);
  else
    cs_patch_set (writer->patch, entity->map, cs_bevy_component_path (component), text);
}

static void
set_marker (Writer *writer, const Entity *entity, CsBevyComponent component, gboolean present)
{
  if (present != (get (entity, component) != NULL))
    set (writer, entity, component, present ? g_strdup ("()") : NULL);
}

static void
patch_pose (Writer *writer, const Entity *entity, const CsPose *before, const CsPose *pose)
{
  const CsRon *node = get (entity, CS_BEVY_TRANSFORM);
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
  cs_bevy_append_vector (out, "translation", pose->motion.origin);
  cs_bevy_append_floats (out, "rotation", q, 4);
  cs_bevy_append_vector (out, "scale", pose->scale);
  set (writer, entity, CS_BEVY_TRANSFORM, g_string_free (g_string_append_c (out, ')'), FALSE));
}

static void
patch_body (Writer *writer, const Entity *entity, CsBodyDesc body)
{
  const char *kind = body.type != CS_BODY_NONE ? cs_bevy_body_names[body.type] : NULL;
  gboolean is_avians = get (entity, CS_BEVY_OWN_BODY) == NULL && writer->uses_avian;

  if (is_avians || get (entity, CS_BEVY_BODY) != NULL)
    set (writer, entity, CS_BEVY_BODY, g_strdup (kind));
  if (!is_avians)
    set (writer, entity, CS_BEVY_OWN_BODY,
         kind != NULL ? g_strdup_printf ("(kind: %s, enabled: %s)", kind, body.disabled ? "false" : "true")
                      : NULL);
  if (!body.disabled)
    set_marker (writer, entity, CS_BEVY_BODY_DISABLED, FALSE);
}

static char *
format_shape (const Writer *writer, const CsShape *shape)
{
  GString *out = g_string_new (NULL);

  cs_bevy_append_shape (out, shape, writer->folder);
  return g_string_free (out, FALSE);
}

static char *
format_collider (const Writer *writer, const CsColliderDesc *desc)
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
patch_own_collider (Writer *writer, const CsRon *node, const CsColliderDesc *before,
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

/* The game reads its own components and not ours, so those are used for as long as they can hold the
 * collider. */
static void
patch_collider (Writer *writer, const Entity *entity, const CsColliderDesc *before,
                const CsColliderDesc *after)
{
  const CsRon *own = get (entity, CS_BEVY_OWN_COLLIDER),
              *shapes = own != NULL && own->kind == CS_RON_STRUCT ? cs_ron_get (own, "shapes", 0) : NULL;
  gboolean is_built_in =
    get (entity, CS_BEVY_PRIMITIVE) != NULL || get (entity, CS_BEVY_UNKNOWN_SHAPE) != NULL;
  gboolean is_the_games = is_built_in || get (entity, CS_BEVY_CONSTRUCTOR) != NULL;
  g_autofree char *constructor =
    after != NULL && after->base.problems.len == 0 && get (entity, CS_BEVY_CONSTRUCTOR) != NULL
      ? cs_bevy_format_constructor (after)
      : NULL;

  if (is_the_games && after != NULL) {
    set_marker (writer, entity, CS_BEVY_SENSOR, after->trigger != FALSE);
    set_marker (writer, entity, CS_BEVY_COLLIDER_DISABLED, !after->enabled);
  }
  if (after == NULL) {
    set (writer, entity, CS_BEVY_CONSTRUCTOR, NULL);
    set (writer, entity, CS_BEVY_OWN_COLLIDER, is_built_in ? format_collider (writer, NULL) : NULL);
    writer->output->losses[CS_LOSS_UNSEEN] += is_built_in != FALSE;
  } else if (shapes != NULL && shapes->kind == CS_RON_LIST && before != NULL) {
    patch_own_collider (writer, own, before, after);
  } else if (own == NULL && is_the_games && has_same_shapes (before, after)) {
    return;
  } else if (own == NULL && constructor != NULL) {
    set (writer, entity, CS_BEVY_CONSTRUCTOR, g_steal_pointer (&constructor));
  } else {
    set (writer, entity, CS_BEVY_OWN_COLLIDER, format_collider (writer, after));
    writer->output->losses[CS_LOSS_UNSEEN] += is_the_games != FALSE;
  }
}

static void
patch_meshes (Writer *writer, const Entity *entity, CsMesh *mesh)
{
  CsShape pieces = cs_shape_rendered (mesh);
  GString *out = g_string_new ("(");

  cs_bevy_append_meshes (out, pieces.mesh.sources, pieces.mesh.n_sources, writer->folder);
  set (writer, entity, CS_BEVY_OWN_MESHES, g_string_free (g_string_append_c (out, ')'), FALSE));
  cs_shape_clear (&pieces);
}

static char *
format_number (const Writer *writer, guint id)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT, writer->numbers[id]);
}

static void
patch_family (Writer *writer, const Entity *entity, const CsActor *before, const CsActor *actor)
{
  const CsRon *parent = get (entity, CS_BEVY_PARENT),
              *children = cs_ron_unwrap (get (entity, CS_BEVY_CHILDREN));

  if (before != NULL && before->parent != actor->parent)
    cs_patch_replace (writer->patch,
                      parent->kind == CS_RON_STRUCT ? cs_ron_get (parent, "parent", 0)
                                                    : cs_ron_unwrap (parent),
                      format_number (writer, actor->parent));
  if (children == NULL || children->kind != CS_RON_LIST)
    return;
  for (CsRonItem item = { 0 }; cs_ron_next (children, &item);) {
    guint64 number;
    guint id =
      cs_ron_to_id (item.value, &number) ? GPOINTER_TO_UINT (g_hash_table_lookup (writer->ids, &number)) : 0;

    if (actor->duplicate_of > 0 || (id > 0 && writer->indices[id] == CS_NO_INDEX))
      cs_patch_remove (writer->patch, item.value);
  }
  for (const GSList *child = g_hash_table_lookup (writer->newborn, GUINT_TO_POINTER (actor->id));
       child != NULL; child = child->next)
    cs_patch_append (writer->patch, children, format_number (writer, GPOINTER_TO_UINT (child->data)));
}

static void
patch_entity (Writer *writer, const CsRon *node, const CsActor *actor)
{
  const CsActor *before = cs_level_get_original (writer->level, actor);
  Entity entity = { cs_ron_get (node, "components", 0),
                    cs_bevy_classify_components (cs_ron_get (node, "components", 0)) };
  const CsRon *name = get (&entity, CS_BEVY_NAME);

  if ((before == NULL || actor->name != before->name) && name != NULL && name->kind == CS_RON_STRUCT)
    cs_patch_set (writer->patch, name, "name", cs_format_quoted (actor->name));
  else if (before == NULL || actor->name != before->name)
    set (writer, &entity, CS_BEVY_NAME, cs_format_quoted (actor->name));
  if (before == NULL || !cs_pose_equal (&actor->pose, &before->pose))
    patch_pose (writer, &entity, before != NULL ? &before->pose : NULL, &actor->pose);
  if (before == NULL || actor->body.type != before->body.type ||
      actor->body.disabled != before->body.disabled)
    patch_body (writer, &entity, actor->body);
  if (actor->collider != (before != NULL ? before->collider : NULL) ||
      (writer->has_moved && actor->collider != NULL && get (&entity, CS_BEVY_OWN_COLLIDER) != NULL))
    patch_collider (writer, &entity, before != NULL ? before->collider : NULL, actor->collider);
  if (actor->mesh != NULL &&
      (before == NULL || (writer->has_moved && get (&entity, CS_BEVY_OWN_MESHES) != NULL)))
    patch_meshes (writer, &entity, actor->mesh);
  patch_family (writer, &entity, before, actor);
}

/* The text of a new entity: an empty one, patched; or for a duplicate, the text of its @original, patched. */
static char *
format_entity (Writer *writer, const CsRon *original, const CsActor *actor)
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

/* Gives every actor a number, and returns the entities that the file has. */
static GPtrArray *
take_stock (Writer *writer, const CsRon *map)
{
  const CsScene *level = writer->level;
  GPtrArray *entities = g_ptr_array_new ();
  guint64 next = FIRST_NUMBER;

  for (CsRonItem item = { 0 }; cs_ron_next (map, &item);) {
    CsBevyComponents known = cs_bevy_classify_components (cs_ron_get (item.value, "components", 0));

    g_ptr_array_add (entities, (gpointer) item.value);
    cs_ron_to_id (item.key, &writer->numbers[entities->len]);
    g_hash_table_insert (writer->ids, &writer->numbers[entities->len], GUINT_TO_POINTER (entities->len));
    next =
      writer->numbers[entities->len] < G_MAXINT64 ? MAX (next, writer->numbers[entities->len] + 1) : next;
    writer->uses_avian |=
      known.items[CS_BEVY_BODY].key != NULL || known.items[CS_BEVY_CONSTRUCTOR].key != NULL;
  }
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
patch_scene (Writer *writer, const CsRon *root)
{
  const CsScene *level = writer->level;
  const CsRon *map = cs_ron_get (root, "entities", -1), *resources = cs_ron_get (root, "resources", -1);
  g_autoptr (GPtrArray) entities = take_stock (writer, map);
  const char *format = cs_bevy_component_path (CS_BEVY_OWN_FORMAT);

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

  if (!writer->uses_own || cs_bevy_classify_components (resources).items[CS_BEVY_OWN_FORMAT].key != NULL)
    return;
  if (resources != NULL && resources->kind == CS_RON_MAP)
    cs_patch_set (writer->patch, resources, format,
                  g_strdup_printf ("(version: %d)", CS_BEVY_FORMAT_VERSION));
  else
    cs_patch_set (writer->patch, root, "resources",
                  g_strdup_printf ("{\"%s\": (version: %d)}", format, CS_BEVY_FORMAT_VERSION));
}

GBytes *
cs_bevy_write (const CsScene *scene, CsOutput *output, GError **error)
{
  g_autoptr (GBytes) source = NULL;
  g_autoptr (CsScene) converted = cs_level_prepare_write (scene, &cs_bevy_caps, SKELETON, output, &source);
  const CsScene *level = converted != NULL ? converted : scene;
  g_autofree CsRon *root = cs_ron_parse (cs_text_from_bytes (source), &(guint){ 0 }, error);
  g_autoptr (CsPatch) patch = cs_patch_new (cs_text_from_bytes (source), "  ");
  g_autofree char *path = cs_file_resolve_folder_of (output->path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *home = g_path_get_dirname (level->file);
  g_autofree guint *indices = cs_level_index_ids (level);
  g_autofree guint64 *numbers = g_new0 (guint64, level->last_id + 1);
  g_autoptr (GHashTable) ids = g_hash_table_new (cs_hash_uint64, g_int64_equal);
  g_autoptr (GHashTable) newborn = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_slist_free);

  if (root == NULL)
    return NULL;
  patch_scene (&(Writer){ level, patch, output, folder, !g_str_equal (folder, home), FALSE, converted != NULL,
                          indices, numbers, ids, newborn },
               root);
  return cs_patch_finish (patch, root, level->source);
}
