/* Under a locale with decimal commas, files and JSON are byte for byte as under C. */
#include "collision/shapes/shape-edit.h"
#include "tests/cli/support.h"
#include "tests/importers/gpl/objects.h"

#include <locale.h>
#include <string.h>
#include <unistd.h>

/* For this program and those that it runs. */
static void
use_locale (const char *name)
{
  g_setenv ("LC_ALL", name, TRUE);
  g_assert_nonnull (setlocale (LC_ALL, ""));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, g_str_equal (name, GERMAN) ? "," : ".");
}

/* Between them they have every diagnostic whose message gives a fraction. */
static void
put_inputs (void)
{
  put_file ("a.ldr",
            "1 4 0.5 0 0 1 0 0 0 1 0 0 0 1 3005.dat\n1 4 3.25 0 0 0.6 0 0.8 0 1 0 -0.8 0 0.6 3039.dat\n");
  put_file ("a.ase", ASE_PYRAMID ASE_BALE ("-"));
  put_file ("odd.ase", ASE_HEAD
            "*GEOMOBJECT { *MESH_VERTEX 0 90.5 0 0 *MESH_VERTEX 1 91 0 0 *MESH_VERTEX 2 91 1 0\n"
            "*MESH_FACE 0: A: 0 B: 1 C: 2 }\n*COLLISION_PLANES 1\n*COLLISION_PLANE 3 1.5 0 0 -200.5\n");
  put_file ("a.ntsn", "{\"entities\": [{\"transform\": {\"rotation\": [0, 1.57, 0]}, \"collidable\": "
                      "[{\"type\": \"Sphere\", \"radius\": 1234.5},"
                      "{\"type\": \"Sphere\", \"radius\": -0.5}]}]}");
  put_file (
    "a.scn.ron",
    "(entities: {1: (components: {\"ColliderConstructor\": Cone(radius: 0.5, height: -1.5)}),"
    "2: (components: {\"ColliderConstructor\": Cuboid(x_length: 0.5, y_length: 1.5e0, z_length: 1)})})");
  put_file ("a.obj", "v 0 0 0\nv 1.5 0 0\nv 0 2.25 0\nf 1 2 3\n");
  g_assert_no_errno (truncate (put_file ("huge.col", ""), 300500000));
}

static GBytes *
take_file (const char *name)
{
  GBytes *bytes = cs_file_read (scratch (name), CS_READ_ALL, NULL);

  g_assert_nonnull (bytes);
  g_assert_no_errno (unlink (scratch (name)));
  return bytes;
}

/* The file that @command writes, or with no @output the JSON that it prints. */
static GBytes *
run_in (const char *locale, const char *command, const char *output)
{
  g_autofree char *script =
    g_strdup_printf ("exec \"$COLLIDERSCOPE_CLI\" %s%s", command, output == NULL ? " --json" : "");
  g_autoptr (GRegex) timing = g_regex_new ("\"seconds\": [0-9.]+", 0, 0, NULL);
  g_autoptr (Run) run = NULL;
  char *json;

  use_locale (locale);
  run = run_program ((const char *[]){ "sh", "-c", script, NULL });
  g_assert_cmpint (run->status, <, 2);
  if (output != NULL)
    return take_file (output);
  g_assert_nonnull (run->json);
  json = g_regex_replace_literal (timing, run->out, -1, 0, "", 0, NULL);
  return g_bytes_new_take (json, strlen (json));
}

static void
assert_same (GBytes *german, GBytes *plain)
{
  g_assert_cmpuint (g_bytes_get_size (plain), >, 0);
  g_assert_cmpmem (g_bytes_get_data (german, NULL), g_bytes_get_size (german), g_bytes_get_data (plain, NULL),
                   g_bytes_get_size (plain));
  g_bytes_unref (german);
  g_bytes_unref (plain);
}

static void
test_commands (void)
{
  static const char *const commands[][2] = {
    { "list" },
    { "check" },
    { "check odd.ase a.ntsn a.scn.ron huge.col" },
    { "info 3039" },
    { "info a.ldr" },
    { "info a.ase" },
    { "info a.ntsn" },
    { "info a.scn.ron" },
    { "info a.obj" },
    { "collide a.ldr --tolerance 0.25" },
    { "bsp a.ase" },
    { "generate 3005 -o made --replace --inset 1.25", "made/3005.col" },
    { "export a.ldr -o out.col", "out.col" },
    { "export a.ldr -o out.ldr --overlay", "out.ldr" },
    { "export a.ldr -o out.ntsn", "out.ntsn" },
    { "export a.ase -o out.scn.ron", "out.scn.ron" },
    { "export a.ase -o out.3do --handle solid", "out.3do" },
    { "report -o out.csv", "out.csv" },
  };
  g_autoptr (Run) for_people = NULL;

  put_inputs ();
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (is_left_out (commands[i][0]))
      continue;
    g_test_message ("%s", commands[i][0]);
    assert_same (run_in (GERMAN, commands[i][0], commands[i][1]),
                 run_in ("C", commands[i][0], commands[i][1]));
  }

  /* Text for people does follow the locale, which shows that the command line had it. */
  use_locale (GERMAN);
  for_people = run_cli ("info", "3005");
  g_assert_true (g_regex_match_simple ("\\d+,\\d ?%", for_people->out, 0, 0));
}

/* What the window would save after moving the last actor's first shape. */
static GBytes *
save_in (const char *locale, const char *name)
{
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsScene) scene = NULL;
  g_autoptr (CsScene) copy = NULL;
  g_autoptr (CsColliderDesc) desc = NULL;
  CsTransform motion = CS_TRANSFORM_IDENTITY;
  CsActor *actor;
  GBytes *bytes;

  use_locale (locale);
  scene = load (index, scratch (name));
  copy = cs_scene_copy (scene);
  actor = cs_scene_edit_actor (copy, copy->actors.len - 1);
  desc = cs_collider_desc_copy (actor->collider, TRUE);
  motion.origin = cs_vec3 (0.125f, 0, 0);
  cs_shape_move (&desc->shapes[0], &motion);
  cs_collider_desc_set (&actor->collider, desc);
  bytes = cs_export_bytes (copy, &(CsOutput){ .path = scratch (name) }, NULL);
  g_assert_nonnull (g_strstr_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), ".125"));
  return bytes;
}

static void
test_saving (void)
{
  static const char *const names[] = { "a.col", "a.ase", "a.ntsn", "a.scn.ron" };

  put_inputs ();
  put_file ("a.col", UPRIGHT "0 0 0 1.5 2.5e0 3\n");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    assert_same (save_in (GERMAN, names[i]), save_in ("C", names[i]));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  build_german_locale ();
  test_add ("/locale/commands-write-and-print-as-under-c", test_commands);
  test_add ("/locale/edits-are-saved-as-under-c", test_saving);
  return g_test_run ();
}
