#include "tests/fuzz/harness.h"

#include "collision/health/health.h"
#include "collision/query/clash.h"
#include "collision/scene/level.h"
#include "collision/scene/model-edit.h"
#include "collision/shapes/shape-edit.h"
#include "importers/bevy/options.h"
#include "importers/check/accepted.h"
#include "importers/conn/conn.h"
#include "importers/ldraw/loader.h"
#include "importers/mesh/gltf.h"
#include "importers/mesh/obj.h"
#include "importers/parts/shadow.h"

#include <glib/gstdio.h>
#include <string.h>

/* A short file can expand to more, and would take the time of thousands of others. */
#define MAX_ELEMENTS 20000

const FuzzTarget fuzz_targets[] = {
  { "col", { "in.col" }, { "out.ldr", "out.ntsn" }, TRUE },
  { "conn", { "brick.conn" }, { NULL }, TRUE },
  { "shadow", { "../shadow/parts/brick.dat", "../shadow/p/box.dat" }, { NULL }, FALSE },
  { "ldraw", { "LDConfig.ldr", "in.dat" }, { "out.ldr", "out.col" }, FALSE },
  { "zip", { "in.io" }, { NULL }, FALSE },
  { "bevy", { "in.scn.ron" }, { "out.ntsn", "out.col", "avian.scn.ron" }, TRUE },
  { "ntsn", { "in.ntsn" }, { "out.scn.ron", "out.col", "avian.scn.ron" }, TRUE },
  { "ntmh", { "in.ntmh", "in.ntmd" }, { NULL }, FALSE },
  { "ase", { "in.ase" }, { "out.3do", "out.scn.ron" }, TRUE },
  { "mesh", { "in.gltf", "in.glb", "in.obj" }, { NULL }, FALSE },
  { "3do", { "in.3do" }, { "out.3do" }, FALSE },
  { "accepted", { NULL }, { NULL }, FALSE },
  { .name = NULL },
};

/* For the inputs to refer to. */
static const char *const neighbours[][2] = {
  { "library/p/box.dat", "4 16 -1 -1 -1 1 -1 -1 1 1 1 -1 1 1\n" },
  { "library/parts/brick.dat", "0 Brick\n1 4 0 0 0 10 0 0 0 12 0 0 0 10 box.dat\n" },
  { "library/collider/brick.col", "9 0 1 0 0 0 1 0 0 0 1 0 0 0 9 11 9\n" },
  { "shadow/parts/brick.dat", "0 !LDCAD SNAP_CLEAR\n" },
  { "shadow/p/box.dat", "0 !LDCAD SNAP_CLEAR\n" },
  { "inputs/assets/m.ntmd", "{\"primitives\": [{\"meshPath\": \"assets/m.ntmh\"}]}" },
  { "inputs/assets/m.ntmh",
    "{\"vertices\": [{\"position\": [0, 0, 0]}, {\"position\": [2, 0, 6]}, {\"position\": [0, 4, 0]}]}" },
};

struct Harness {
  const FuzzTarget *target;
  char *folder;
  char *inputs;
  CsImport import;
};

static void
put (const char *folder, const char *name, const void *data, gsize size)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (parent, 0700);

  /* Without the flags that wait for the disk, GLib 2.74 does not truncate. */
  g_remove (path);
  g_file_set_contents_full (path, size > 0 ? data : "", (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600,
                            &error);
  g_assert_no_error (error);
}

Harness *
harness_new (const FuzzTarget *target, const char *folder)
{
  Harness *harness = g_new (Harness, 1);
  g_autofree char *root = g_build_filename (folder, "library", NULL);
  g_autofree char *shadow_root = g_build_filename (folder, "shadow", NULL);
  g_autoptr (CsLibrary) library = NULL;
  g_autoptr (CsLibrary) shadow = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (neighbours); i++)
    put (folder, neighbours[i][0], neighbours[i][1], strlen (neighbours[i][1]));
  *harness = (Harness){ target,
                        g_strdup (folder),
                        g_build_filename (folder, "inputs", NULL),
                        { .index = cs_library_index_new (), .detail = CS_DETAIL_FULL, .work.n_threads = 1 } };
  library = cs_import_library (root, NULL);
  shadow = cs_import_library (shadow_root, NULL);
  cs_library_index_add (harness->import.index, library);
  cs_library_index_add (harness->import.index, shadow);
  return harness;
}

void
harness_free (Harness *harness)
{
  cs_library_index_unref (harness->import.index);
  g_free (harness->folder);
  g_free (harness->inputs);
  g_free (harness);
}

static void
assert_text (const char *text)
{
  g_assert_true (text != NULL && g_utf8_validate (text, -1, NULL));
}

static void
assert_result_or_error (gconstpointer result, const GError *error)
{
  g_assert_true ((result == NULL) != (error == NULL));
  if (error != NULL)
    assert_text (error->message);
}

/* What `info` and `collide` do. */
static void
examine (const Harness *harness, const CsScene *scene)
{
  g_autoptr (CsSceneWorld) runtime = cs_scene_world_new (scene, harness->import.work);
  g_autoptr (CsHealthReport) report = NULL;
  g_autoptr (CsClashes) clashes = NULL;

  report = cs_health_check (scene, runtime);
  clashes = cs_scene_world_find_clashes (runtime, 0, harness->import.work);
  for (guint i = 0; i < scene->actors.len; i++)
    assert_text (cs_scene_get_actor (scene, i)->name);
  for (guint i = 0; i < report->diagnostics->len; i++)
    assert_text (report->diagnostics->items[i]->message);
  for (guint i = 0; i < MIN (clashes->pairs->len, 8); i++)
    cs_clash_contact (&g_array_index (clashes->pairs, CsClash, i), runtime->world);
  if (scene->unreadable)
    g_assert_cmpuint (cs_diagnostics_count (report->diagnostics, CS_SEVERITY_ERROR), >, 0);
}

/* Returns NULL if the writer refuses. */
static GBytes *
write_as (const CsScene *scene, const char *path)
{
  CsOutput output = { .path = path, .flags = CS_EXPORT_OVERLAY, .handle = "volumes" };
  g_autoptr (GError) error = NULL;
  GBytes *bytes;

  output.options =
    cs_format_options_with (output.options, CS_BEVY_AVIAN, g_str_has_suffix (path, "avian.scn.ron"));
  bytes = cs_export_bytes (scene, &output, &error);

  assert_result_or_error (bytes, error);
  return bytes;
}

/* Whatever is written must open again. Returns NULL if nothing was. */
static CsScene *
write_and_read (const Harness *harness, const CsScene *scene, const char *name)
{
  g_autofree char *path = g_build_filename (harness->folder, name, NULL);
  g_autoptr (GBytes) bytes = write_as (scene, path);
  g_autoptr (GError) error = NULL;
  CsScene *again;

  if (bytes == NULL)
    return NULL;
  put (harness->folder, name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  again = cs_import_file (harness->import, path, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (again->unreadable ? again->problems.items[0]->message : NULL, ==, NULL);
  return again;
}

/* Drops the first shape, moves the valid ones, and adds a copy of the last. */
static void
edit_collider (CsActor *actor, const CsTransform *motion)
{
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_copy (actor->collider, FALSE);

  for (guint i = 1; i <= actor->collider->n_shapes; i++) {
    guint original = MIN (i, actor->collider->n_shapes - 1);
    CsShape shape = cs_shape_copy (&actor->collider->shapes[original]);

    if (cs_collider_desc_is_usable (actor->collider, original))
      cs_shape_move (&shape, motion);
    if (i != original)
      shape.line = shape.record = 0;
    cs_collider_desc_add (desc, shape);
  }
  cs_collider_desc_set (&actor->collider, desc);
}

/* Drops the first connector, and moves every other one of the rest. */
static void
edit_connectors (CsActor *actor, const CsTransform *motion)
{
  g_autoptr (CsConnectorSet) set = cs_connector_set_copy (actor->connectors);

  if (set->len > 0)
    set->items[0] = set->items[--set->len];
  for (guint i = 0; i < set->len; i += 2)
    set->items[i] = cs_connector_placed (set->items[i], motion);
  cs_actor_set_attachment (actor, CS_ATTACHMENT_CONNECTORS, &set->base);
}

static void
edit (CsScene *scene)
{
  CsTransform motion = cs_transform_rotation (cs_vec3 (0, 1, 0), 30);
  g_autofree gboolean *marked = g_new0 (gboolean, scene->actors.len + 1);

  motion.origin = cs_vec3 (1, 2, 3);
  for (guint i = 0; i < scene->actors.len; i++) {
    if (cs_scene_get_actor (scene, i)->collider != NULL)
      edit_collider (cs_scene_edit_actor (scene, i), &motion);
    if (cs_scene_get_actor (scene, i)->connectors != NULL)
      edit_connectors (cs_scene_edit_actor (scene, i), &motion);
    if (scene->caps.stores & CS_STORES_POSE && i % 2 == 0)
      cs_scene_edit_actor (scene, i)->pose.motion = motion;
  }
  if (scene->caps.stores & CS_STORES_ACTORS && scene->actors.len > 1) {
    marked[1] = TRUE;
    cs_level_duplicate (scene, marked);
    cs_level_mark_descendants (scene, marked);
    cs_level_remove (scene, marked);
  }
  if (cs_scene_has (scene, CS_TRAIT_ENTITIES))
    cs_level_update (scene);
}

static void
save (const Harness *harness, CsScene *scene, const char *name, const void *data, gsize size)
{
  g_autoptr (CsScene) copy = cs_scene_copy (scene);
  g_autoptr (GBytes) unedited = write_as (copy, cs_scene_has (scene, CS_TRAIT_ENTITIES) ? scene->file : name);
  g_autoptr (CsScene) again = NULL;

  g_assert_nonnull (unedited);
  g_assert_cmpmem (g_bytes_get_data (unedited, NULL), g_bytes_get_size (unedited), data, size);
  edit (copy);
  again = write_and_read (harness, copy, name);
  if (again != NULL)
    g_assert_cmpuint (again->actors.len, ==, copy->actors.len);
}

/* Moves a model's first part, and removes its last. The save may be refused, but must say why. */
static void
save_model (const Harness *harness, CsScene *model)
{
  g_autoptr (GArray) lines = cs_line_edits_new_one (
    (CsLineEdit){ cs_scene_get_actor (model, 0)->line, FALSE, cs_transform_translation (cs_vec3 (1, 2, 3)) });
  guint last = cs_scene_get_actor (model, model->actors.len - 1)->line;
  g_autoptr (CsScene) edited = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_read_back;

  if (last != cs_scene_get_actor (model, 0)->line)
    g_array_append_vals (lines, &(CsLineEdit){ last, TRUE, CS_TRANSFORM_IDENTITY }, 1);
  edited = cs_model_edit (model, lines);
  bytes = cs_save_bytes (edited, &(CsOutput){ .path = model->file }, NULL);
  is_read_back = cs_save_check_bytes (edited, bytes, harness->import.index, &error);
  assert_result_or_error (is_read_back ? bytes : NULL, error);
}

static guint64
count_elements (const CsScene *scene)
{
  guint64 count = cs_scene_count_shapes (scene);

  for (guint i = 0; i < scene->actors.len; i++)
    count += cs_scene_get_actor (scene, i)->mesh != NULL ? cs_scene_get_actor (scene, i)->mesh->n_faces : 0;
  return count;
}

static gboolean
run_as (const Harness *harness, const char *name, const void *data, gsize size)
{
  g_autofree char *path = g_build_filename (harness->inputs, name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsScene) scene = cs_import_file (harness->import, path, &error);

  assert_result_or_error (scene, error);
  if (scene == NULL || scene->actors.len + count_elements (scene) > MAX_ELEMENTS)
    return scene != NULL;
  examine (harness, scene);
  if (harness->target->keeps_bytes && !scene->unreadable)
    save (harness, scene, name, data, size);
  if (scene->caps.stores & CS_STORES_PLACEMENTS && scene->actors.len > 0)
    save_model (harness, scene);
  for (const char *const *other = harness->target->exports; *other != NULL; other++) {
    CsScene *converted = write_and_read (harness, scene, *other);

    g_clear_pointer (&converted, cs_scene_unref);
  }
  return count_elements (scene) > 0;
}

/* A zip may also be a library, whose members are read in part and whole. */
static void
run_as_library (const Harness *harness, const char *name)
{
  g_autofree char *path = g_build_filename (harness->inputs, name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsLibrary) library = cs_import_library (path, &error);

  assert_result_or_error (library, error);
  for (guint i = 0; library != NULL && i < 2 * library->n_assets; i++) {
    g_autoptr (GError) cause = NULL;
    g_autoptr (GBytes) text = cs_asset_read (&library->assets[i / 2], i % 2 ? CS_READ_ALL : 64, &cause);

    assert_result_or_error (text, cause);
  }
}

/* Assimp's parsers are not ours, so glTF and OBJ go only through the checks that come before them. */
static gboolean
check_mesh (const Harness *harness, const char *name, CsText contents)
{
  g_autofree char *path = g_build_filename (harness->inputs, name, NULL);
  g_autofree char *text = cs_text_to_utf8 (contents);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) prepared = NULL;
  gboolean is_whole;

  if (g_str_has_suffix (name, ".obj")) {
    prepared = cs_obj_prepare (cs_text_from_string (text), &error);
    is_whole = prepared != NULL;
  } else {
    is_whole =
      cs_gltf_check (path, g_str_has_suffix (name, ".glb") ? contents : cs_text_from_string (text), &error);
  }
  assert_result_or_error (is_whole ? path : NULL, error);
  return is_whole;
}

/* The input is the shadow of a part and of its primitive. What it gives must be fit to write. */
static gboolean
run_as_shadow (const Harness *harness)
{
  CsLibraryIndex *index = harness->import.index;
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, CS_DETAIL_MEASURE, NULL);
  g_autoptr (CsLdrawNode) node =
    cs_ldraw_loader_link (loader, cs_library_index_find (index, "brick.dat"), NULL);
  g_auto (CsDiagnostics) problems = { 0 };
  g_autoptr (GArray) connectors = cs_shadow_list_connectors (index, node, "brick.dat", &problems);
  g_autoptr (CsConnectorSet) set =
    cs_connector_set_new_filled (g_array_set_size (connectors, MIN (connectors->len, 100)));
  g_autoptr (GBytes) written = cs_conn_write (set);

  for (guint i = 0; i < problems.len; i++)
    assert_text (problems.items[i]->message);
  for (guint i = 0; i < set->len; i++)
    g_assert_true (cs_transform_is_finite (&set->items[i].frame));
  return g_bytes_get_size (written) > 0;
}

/* A list that can be read is written again with every other acceptance changed or withdrawn. */
static gboolean
run_as_accepted (const void *data, gsize size)
{
  g_autoptr (GBytes) raw = g_bytes_new (data, size);
  g_auto (CsDiagnostics) problems = { 0 };
  g_autoptr (CsAcceptances) read = cs_accepted_read (raw, "in.accepted", &problems);
  g_autoptr (GBytes) written = NULL;
  g_autoptr (CsAcceptances) again = NULL;
  guint n_kept = 0;

  for (guint i = 0; i < problems.len; i++)
    assert_text (problems.items[i]->message);
  if (problems.len > 0)
    return FALSE;
  for (guint i = 0; i < read->items->len; i++) {
    CsAcceptance *acceptance = &g_array_index (read->items, CsAcceptance, i);

    assert_text (acceptance->note);
    acceptance->is_changed = i % 4 == 0;
    acceptance->is_withdrawn = i % 4 == 2;
    n_kept += !acceptance->is_withdrawn;
  }
  written = cs_accepted_write (read);
  again = cs_accepted_read (written, "out.accepted", &problems);
  g_assert_cmpuint (problems.len, ==, 0);
  g_assert_cmpuint (again->items->len, ==, n_kept);
  return n_kept > 0;
}

gboolean
harness_run (Harness *harness, const void *data, gsize size)
{
  gboolean has_content = FALSE;

  for (const char *const *name = harness->target->inputs; *name != NULL; name++)
    put (harness->inputs, *name, data, size);
  if (g_str_equal (harness->target->name, "shadow"))
    return run_as_shadow (harness);
  if (g_str_equal (harness->target->name, "accepted"))
    return run_as_accepted (data, size);
  for (const char *const *name = harness->target->inputs; *name != NULL; name++) {
    has_content |= g_str_equal (harness->target->name, "mesh")
                     ? check_mesh (harness, *name, (CsText){ data, size })
                     : run_as (harness, *name, data, size);
    if (g_str_has_suffix (*name, ".io"))
      run_as_library (harness, *name);
  }
  return has_content;
}
