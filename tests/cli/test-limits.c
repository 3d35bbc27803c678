/* A file just past each limit in docs/formats.md, given to a command line that has little memory. */
#include "collision/math/decimal.h"
#include "tests/cli/support.h"
#include "tests/importers/gpl/objects.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* The sanitizers reserve terabytes of address space, and Wine too needs more than any cap here. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#elif defined(__has_feature)
#define SANITIZED (__has_feature (address_sanitizer) || __has_feature (thread_sanitizer))
#else
#define SANITIZED 0
#endif

#define CUBE UPRIGHT "0 0 0 1 1 1\n"
#define PLACE(name) "1 16" IN_PLACE name "\n"
#define FILE_LIMIT (256u << 20)

/* Threads take address space for their stacks and heaps, so their number must not follow the machine's. */
static void
assert_capped (guint mebibytes, const char *arguments, int status, const char *message)
{
  gboolean is_capped = !SANITIZED && g_getenv ("WINDOWS_TEST_PREFIX") == NULL;
  g_autofree char *cap = !is_capped ? g_strdup ("true") : g_strdup_printf ("ulimit -v %u", mebibytes << 10);
  g_autofree char *script = g_strdup_printf (
    "%s && MALLOC_ARENA_MAX=1 LP_NUM_THREADS=0 exec \"$COLLIDERSCOPE_CLI\" %s --threads 2", cap, arguments);
  g_autoptr (Run) run = run_program ((const char *[]){ "sh", "-c", script, NULL });
  g_autofree char *said = g_strconcat (run->out, run->err, NULL);

  if (is_left_out (arguments))
    return;
  assert_contains (said, message);
  g_assert_cmpint (run->status, ==, status);
}

typedef struct {
  guint count;
  const char *text;
} Repeat;

#define put_repeats(name, ...) put_all (name, (Repeat[]){ __VA_ARGS__, { 0, NULL } })

static void
put_all (const char *name, const Repeat *repeats)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (; repeats->text != NULL; repeats++) {
    for (guint i = 0; i < repeats->count; i++)
      g_string_append (text, repeats->text);
  }
  put_file (name, text->str);
}

static void
append_words (GString *out, const guint32 *words, gsize count)
{
  for (gsize i = 0; i < count; i++)
    g_string_append_len (out, (const char *) &(guint32){ GUINT32_TO_LE (words[i]) }, 4);
}

#define APPEND(out, ...) \
  append_words (out, (guint32[]){ __VA_ARGS__ }, G_N_ELEMENTS (((guint32[]){ __VA_ARGS__ })))

/* A zip that is only its table of contents. The first member is model.ldr. */
static void
put_zip_directory (const char *name, guint n_members, guint32 member_size)
{
  g_autoptr (GString) zip = g_string_new (NULL);
  guint32 size;

  for (guint i = 0; i < n_members; i++) {
    char member[10] = "model.ldr";

    if (i > 0)
      g_snprintf (member, sizeof member, "%09u", i);
    APPEND (zip, 0x02014b50, 0, 0, 0, 0, 0, member_size, 9, 0, 0, 0);
    g_string_append_len (g_string_append_len (zip, "\0\0", 2), member, 9);
  }
  size = (guint32) zip->len;
  APPEND (zip, 0x06054b50, 0, 0, size, 0, 0);
  put_bytes (name, zip->str, zip->len - 2);
}

/* Its one handle lists one volume @n_volumes times, and that lists one plane @n_planes times. */
static void
put_3do (const char *name, guint n_volumes, guint n_planes)
{
  const guint32 surface = 4, plane = 16, volume = 28, root = volume + 8 + 4 * n_planes;
  const guint32 nodes_size = root + 8 + 4 * n_volumes;
  g_autoptr (GString) file = g_string_new ("4OD3");

  APPEND (file, 0, 4 * 12 + 16 + 4 + 8 + nodes_size);
  APPEND (g_string_append (file, "NALP"), 0, 16, 0x3f800000, 0, 0, 0);
  APPEND (g_string_append (file, "NRTS"), 0, 4, 'h');
  APPEND (g_string_append (file, "DNAH"), 0, 8, 0, root);
  APPEND (g_string_append (file, "MIRP"), 0, nodes_size, 0xffffffff, 0x10, 1, 3, 0x06, 0, surface, 0x04,
          n_planes);
  for (guint i = 0; i < n_planes; i++)
    APPEND (file, plane);
  APPEND (file, 0x04, n_volumes);
  for (guint i = 0; i < n_volumes; i++)
    APPEND (file, volume);
  put_bytes (name, file->str, file->len);
}

static void
test_file_size (void)
{
  g_assert_no_errno (truncate (put_file ("a.col", CUBE), FILE_LIMIT + 1));
  g_assert_no_errno (truncate (put_file ("a.ntsn", "{}"), FILE_LIMIT + 1));
  put_zip_directory ("a.io", 1, FILE_LIMIT + 1);
  assert_capped (128, "check a.col", 1, "The file holds 257 MiB; the limit is 256 MiB [limit-exceeded]");
  assert_capped (128, "info a.ntsn", 2, "the limit is 256 MiB");
  assert_capped (128, "info a.io", 2, "the limit is 256 MiB");
}

static void
test_zip_members (void)
{
  put_zip_directory ("a.zip", 2000001, 0);
  assert_capped (640, "list --library a.zip", 2, "more than 2000000 files");
}

static void
test_boxes (void)
{
  put_repeats ("a.col", { 1000001, CUBE });
  put_repeats ("a.mpd", { 1, "0 FILE a\n" }, { 101, PLACE ("b.dat") }, { 1, "0 FILE b.col\n" },
               { 9901, CUBE });
  assert_capped (512, "check a.col", 1, "a.col:1000001: error: A collider may have 1000000 boxes");
  assert_capped (128, "export a.mpd -o b.col", 2, "more than 1000000 boxes");
}

static void
test_pile (void)
{
  put_repeats ("a.ldr", { 1, "1 4 900 0 0 1 0 0 0 1 0 0 0 1 3001.dat\n" }, { 150, PLACE ("3005.dat") });
  put_file ("a.ldr.accepted",
            "colliderscope-accepted 1\nlimit-exceeded '' '3005.dat' '0 0 0' '' '0 0 0' 0 ''\n");
  put_repeats ("b.ldr", { 148, PLACE ("3005.dat") });
  assert_capped (512, "verify a.ldr", 1,
                 "a.ldr:2: error: So many parts are in one place that nothing was checked");
  assert_capped (512, "verify b.ldr", 1, "stands twice in one place");
}

static void
test_bad_lines (void)
{
  put_repeats ("a.col", { 100001, "?\n" });
  put_repeats ("b.dat", { 100001, "?\n" });
  assert_capped (128, "check a.col", 1, "100000 lines could not be read");
  assert_capped (128, "check b.dat", 1, "100000 lines could not be read");
}

static void
test_nesting (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i <= 101; i++)
    g_string_append_printf (text, "0 FILE %u\n" PLACE ("%u"), i, i + 1);
  put_file ("a.mpd", text->str);
  put_file ("a.dat", text->str);
  assert_capped (128, "info a.mpd", 2, "nested more than 100 deep");
  assert_capped (128, "info a.dat", 1, "nested more than 100 deep, which is the limit [limit-exceeded]");
}

static void
test_elements (void)
{
  put_repeats ("sheet.dat", { 999, TRIANGLE });
  put_repeats ("over.dat", { 10000, PLACE ("sheet.dat") }, { 1, TRIANGLE });
  for (const char *const *name = (const char *[]){ "a.dat", "b.dat", "c.dat", NULL }; *name != NULL; name++)
    put_repeats (*name, { 1, "0 !LDRAW_ORG Part\n" }, { 10000, PLACE ("sheet.dat") });
  put_file ("d.dat", TRIANGLE);
  put_file ("a.ldr", PLACE ("a.dat") PLACE ("b.dat") PLACE ("c.dat") PLACE ("d.dat"));
  assert_capped (128, "info over.dat", 1, "more than 10000000 triangles, lines and subfiles");
  assert_capped (128, "info a.ldr", 2, "more than 30000000 triangles, lines and subfiles");
}

static void
test_placements (void)
{
  g_autoptr (GString) bomb = g_string_new (NULL);

  put_repeats ("a.mpd", { 1, "0 FILE a\n" PLACE ("3005.dat") }, { 2000, PLACE ("b") }, { 1, "0 FILE b\n" },
               { 999, PLACE ("3005.dat") });
  for (int i = 0; i < 80; i++)
    g_string_append_printf (bomb, "0 FILE %d\n" PLACE ("%d") PLACE ("%d"), i, i + 1, i + 1);
  put_file ("beyond-64-bits.mpd", bomb->str);
  assert_capped (128, "info a.mpd", 2, "more than 2000000 parts and submodels");
  assert_capped (128, "info beyond-64-bits.mpd", 2, "more than 2000000 parts and submodels");
}

static void
test_placed_boxes (void)
{
  g_autoptr (GString) model = g_string_new (NULL);

  for (int i = 0; i < 501; i++)
    g_string_append_printf (model, "1 16 %d 0 0 1 0 0 0 1 0 0 0 1 b.dat\n", 10 * i);
  put_file ("a.ldr", model->str);
  put_file ("b.dat", TRIANGLE);
  put_repeats ("b.col", { 10000, CUBE });
  assert_capped (128, "export a.ldr -o out.ldr", 2, "more than 5000000 boxes");
  assert_capped (128, "export a.ldr -o out.ntsn", 2, "more than 5000000 boxes");
  assert_capped (128, "export a.ldr -o out.scn.ron", 2, "more than 5000000 boxes");
  assert_capped (128, "export a.ldr -o out.3do", 2, "more than 5000000 boxes");
  assert_capped (768, "render a.ldr -o a.png --view collider --size 64x64", 0, "");
}

static void
test_clashes (void)
{
  put_repeats ("a.mpd", { 1, "0 FILE a\n" }, { 1001, PLACE ("b.dat") }, { 1, "0 FILE b.col\n" CUBE });
  assert_capped (256, "collide a.mpd", 2, "More than 500000 pairs");
}

static void
test_syntax_depth (void)
{
  put_repeats ("a.ntsn", { 129, "[" }, { 129, "]" });
  put_repeats ("a.scn.ron", { 129, "(" }, { 129, ")" });
  put_repeats ("a.ase", { 1, ASE_HEAD }, { 129, "*GROUP {" }, { 129, "}" });
  assert_capped (128, "check a.ntsn", 1, "more than 128 deep, which is the limit [limit-exceeded]");
  assert_capped (128, "check a.scn.ron", 1, "more than 128 deep, which is the limit [limit-exceeded]");
  assert_capped (128, "check a.ase", 1, "more than 128 deep, which is the limit [limit-exceeded]");
}

static void
test_syntax_values (void)
{
  put_repeats ("a.ntsn", { 1, "[" }, { 16000000 - 1, "[]," }, { 1, "[]]" });
  g_assert_no_errno (link (scratch ("a.ntsn"), scratch ("a.scn.ron")));
  assert_capped (512, "check a.ntsn", 1, "more than 16000000 values, which is the limit [limit-exceeded]");
  assert_capped (512, "check a.scn.ron", 1, "more than 16000000 values, which is the limit [limit-exceeded]");
}

#define TOO_MANY_TRIANGLES "more than 20000000 triangles, which is the limit [limit-exceeded]"
#define ENTITY(components) "(entities: {1: (components: {" components

/* The mesh has 10,000 triangles, and each file uses it 2,001 times. */
static void
test_level_triangles (void)
{
  g_autoptr (GString) placed = g_string_new ("(entities: {");

  put_repeats ("m.ntmh", { 1, "{\"vertices\": [{\"position\": [0, 0, 0]}], \"indices\": [0" },
               { 29999, ",0" }, { 1, "]}" });
  put_repeats ("a.ntmd", { 1, "{\"primitives\": [" }, { 2000, "{\"meshPath\": \"m.ntmh\"}," },
               { 1, "{\"meshPath\": \"m.ntmh\"}]}" });
  put_repeats ("joined.scn.ron", { 1, ENTITY ("\"RenderedMeshes\": ([") },
               { 2001, "File(path: \"m.ntmh\")," }, { 1, "])})})" });
  put_repeats ("cooked.scn.ron", { 1, ENTITY ("\"ColliderDesc\": (shapes: [") },
               { 2001, "Mesh(sources: [File(path: \"m.ntmh\")])," }, { 1, "])})})" });
  for (int i = 0; i < 2001; i++)
    g_string_append_printf (
      placed, "%d: (components: {\"RenderedMeshes\": ([File(path: \"m.ntmh\", origin: (%d, 0, 0))])}),", i,
      i);
  put_file ("placed.scn.ron", g_string_append (placed, "})")->str);
  put_repeats ("a.mpd", { 1, "0 FILE a\n" }, { 2001, PLACE ("b.dat") }, { 1, "0 FILE b.dat\n" },
               { 10000, TRIANGLE });

  assert_capped (128, "check a.ntmd", 1, TOO_MANY_TRIANGLES);
  assert_capped (128, "check joined.scn.ron", 1, TOO_MANY_TRIANGLES);
  assert_capped (128, "check cooked.scn.ron", 1, TOO_MANY_TRIANGLES);
  assert_capped (1536, "check placed.scn.ron", 1, TOO_MANY_TRIANGLES);
  assert_capped (128, "export a.mpd -o out.scn.ron", 2, "more than 20000000 triangles");
}

static void
test_planes (void)
{
  const char *message = "more than 1024 planes, which is the limit";

  put_repeats ("a.ase", { 1, "*COLLISION_PLANES 1025\n" }, { 1025, "*COLLISION_PLANE 3 1 0 0 -1\n" });
  put_repeats ("a.scn.ron", { 1, ENTITY ("\"ColliderDesc\": (shapes: [Convex(planes: [") },
               { 1025, "(1, 0, 0, -1)," }, { 1, "], min: (0, 0, 0), max: (1, 1, 1))])})})" });
  put_3do ("a.3do", 1, 1025);
  assert_capped (128, "check a.ase", 1, message);
  assert_capped (128, "check a.scn.ron", 1, message);
  assert_capped (128, "check a.3do", 1, message);
}

static void
test_volumes (void)
{
  const char *message = "more than 50000 volumes, which is the limit";

  put_repeats ("a.ase", { 50001, "*COLLISION_PLANES 1\n*COLLISION_PLANE 3 1 0 0 -1\n" });
  put_3do ("a.3do", 50001, 1);
  put_repeats ("a.col", { 50001, CUBE });
  assert_capped (128, "check a.ase", 1, message);
  assert_capped (128, "check a.3do", 1, message);
  assert_capped (128, "export a.col -o out.3do --handle solid", 2, message);
}

static void
test_name_length (void)
{
  put_repeats ("a.ase", { 1, "*MATERIAL_LIST { *MATERIAL 0 { *MAP_DIFFUSE { *BITMAP " }, { 256, "x" },
               { 1, " } } }\n" ASE_PYRAMID });
  assert_capped (128, "export a.ase -o out.3do", 2, "longer than 255 bytes");
}

static void
append_triangle (GString *out, CsVec3 corner, CsVec3 first_side, CsVec3 second_side)
{
  g_string_append_printf (out, "3 16 %s %s %s\n", cs_decimal_triple (corner, 3, " ").text,
                          cs_decimal_triple (cs_vec3_add (corner, first_side), 3, " ").text,
                          cs_decimal_triple (cs_vec3_add (corner, second_side), 3, " ").text);
}

static void
test_bsp (void)
{
  const char *message = "the limits are 200,000 polygons, 1,000,000 splits and a depth of 5,000";
  g_autoptr (GString) lattice = g_string_new (NULL);
  g_autoptr (GString) ball = g_string_new (NULL);

  /* Sheets along all three axes cut one another into a piece for each cell that they enclose. */
  for (int i = 0; i < 3 * 110; i++) {
    CsVec3 corner = cs_vec3_with (cs_vec3_splat (-1), i % 3, (float) (i - i % 3));

    append_triangle (lattice, corner, cs_vec3_scale (cs_vec3_unit ((i + 1) % 3), 700),
                     cs_vec3_scale (cs_vec3_unit ((i + 2) % 3), 700));
  }
  /* Each facet of a convex shape has all the others on one side, so their planes make a chain. */
  for (int i = 0; i < 5001; i++) {
    float height = (float) (2 * i - 5000) / 5002, ring = sqrtf (1 - height * height),
          turn = 2.399963f * (float) i;
    CsVec3 normal = { ring * cosf (turn), height, ring * sinf (turn) },
           east = { -sinf (turn), 0, cosf (turn) };

    append_triangle (ball, cs_vec3_scale (normal, 1000), cs_vec3_scale (east, 5),
                     cs_vec3_scale (cs_vec3_cross (normal, east), 5));
  }
  put_repeats ("many.dat", { 200001, TRIANGLE });
  put_file ("lattice.dat", lattice->str);
  put_file ("ball.dat", ball->str);
  assert_capped (128, "bsp many.dat", 2, message);
  assert_capped (768, "bsp lattice.dat --no-auto-planes", 2, message);
  assert_capped (768, "bsp ball.dat --no-auto-planes", 2, message);
}

static void
test_project_folders (void)
{
  put_file ("game/a.ntsn", "{}");
  for (int i = 0; i < 20000; i++) {
    g_autofree char *path = g_strdup_printf ("%s/%d", scratch ("game"), i);

    g_assert_no_errno (g_mkdir (path, 0700));
  }
  assert_capped (128, "list --library game", 0, "Only the first 20000 folders");
}

static void
test_picture_size (void)
{
  assert_capped (128, "render 3005 -o a.png --size 8193x8", 2, "sides from 1 to 8192");
  assert_capped (128, "render 3005 -o a.png --size 8x8193", 2, "sides from 1 to 8192");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/limits/a-huge-file-or-member-is-not-read", test_file_size);
  test_add ("/limits/a-zip-of-too-many-members-is-refused", test_zip_members);
  test_add ("/limits/a-collider-ends-at-a-million-boxes", test_boxes);
  test_add ("/limits/reading-stops-after-many-bad-lines", test_bad_lines);
  test_add ("/limits/files-nested-too-deep-are-refused", test_nesting);
  test_add ("/limits/geometry-is-counted-before-it-is-expanded", test_elements);
  test_add ("/limits/submodels-are-counted-before-they-are-opened", test_placements);
  test_add ("/limits/too-many-boxes-are-drawn-but-not-exported", test_placed_boxes);
  test_add ("/limits/too-many-clashes-are-not-listed", test_clashes);
  test_add ("/limits/values-nested-too-deep-are-refused", test_syntax_depth);
  test_add ("/limits/too-many-values-are-refused", test_syntax_values);
  test_add ("/limits/every-copy-of-a-mesh-counts", test_level_triangles);
  test_add ("/limits/a-volume-of-too-many-planes-is-refused", test_planes);
  test_add ("/limits/too-many-volumes-are-neither-read-nor-written", test_volumes);
  test_add ("/limits/a-name-that-would-not-read-back-is-not-written", test_name_length);
  test_add ("/limits/a-bsp-tree-that-is-too-large-is-given-up", test_bsp);
  test_add ("/limits/a-vast-project-is-listed-in-part", test_project_folders);
  test_add ("/limits/a-picture-that-is-too-large-is-refused", test_picture_size);
  test_add ("/limits/parts-in-one-place", test_pile);
  return g_test_run ();
}
