/* Files as people have them give what the clean file gives, or a message that names the cause. */
#include "tests/cli/support.h"
#include "tests/importers/gpl/objects.h"

#include <string.h>

typedef struct {
  const char *name;
  gboolean has_lists; /* A comma parts values, so it cannot be a decimal point */
  const char *text;
} Fixture;

#define MESH \
  "{\"vertices\": [\n{\"position\": [0, 0, 0]}, {\"position\": [2.5, 0, 6]},\n{\"position\": [0, 4, 0]}]}\n"
#define MODEL "1 4 0.5 0 0 1 0 0 0 1 0 0 0 1 3005.dat\n1 2 40 0 0.25 1 0 0 0 1 0 0 0 1 3001.dat\n"

static const Fixture fixtures[] = {
  { "a.col", FALSE, UPRIGHT "0 1.5 0 1 2 3.25\n" UPRIGHT "9 0 0 1 1 0.5 null\n" },
  { "a.dat", FALSE,
    "0 Dachschräge\n0 BFC CERTIFY CCW\n3 16 0 0 0 1.5 0 0 0 2.25 0\n1 16" IN_PLACE "stud.dat\n" },
  { "a.ldr", FALSE, MODEL },
  { "a.mpd", FALSE,
    "0 FILE a\n1 4" IN_PLACE "tür.dat\n" MODEL
    "0 FILE tür.dat\n3 16 0 0 0 1.5 0 0 0 2 9\n0 FILE tür.col\n" UPRIGHT "1 1 1 0.5 0.5 0.5\n" },
  { "a.ase", FALSE, ASE_PYRAMID ASE_BALE ("-") },
  { "a.ntsn", TRUE,
    "{\"entities\": [\n{\"name\": \"Tür\", \"renderable\": {\"modelPath\": \"mésh.ntmh\"},\n"
    "\"collidable\": {\"type\": \"Sphere\", \"radius\": 0.5}}]}\n" },
  { "a.scn.ron", TRUE,
    "// A door\n(entities: {\n1: (components: {\"bevy_ecs::Name\": "
    "\"Tür\",\n\"avian3d::ColliderConstructor\": "
    "Sphere(radius: 0.5)})})\n" },
  { "a.ntmh", TRUE, MESH },
  { "a.ntmd", TRUE, "{\"primitives\": [\n{\"meshPath\": \"mésh.ntmh\"}]}\n" },
  { "a.obj", FALSE, "v 0 0 0\nv 1.5 0 0\nv 0 2.25 0\nf 1 2 3\n" },
  { "a.gltf", TRUE,
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": "
    "[{\"mesh\": 0}],\n"
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],\n"
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],\n"
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": [{\"byteLength\": 36,\n"
    "\"uri\": "
    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}\n" },
};

typedef struct {
  const char *name;
  const char *pattern; /* A regular expression; may be NULL */
  const char *replacement;
  const char *encoding; /* May be NULL */
  const char *folder;   /* May be NULL */
  gboolean moves_lines;
  gboolean has_capitals;
} Variant;

#define BOM "^", "\ufeff"

static const Variant variants[] = {
  { "a-byte-order-mark", BOM, .encoding = "UTF-8" },
  { "utf-16le", BOM, .encoding = "UTF-16LE" },
  { "utf-16be", BOM, .encoding = "UTF-16BE" },
  { "utf-16le-without-a-mark", .encoding = "UTF-16LE" },
  { "utf-16be-without-a-mark", .encoding = "UTF-16BE" },
  { "latin-1", .encoding = "ISO-8859-1" },
  { "crlf", "\n", .replacement = "\r\n" },
  { "cr", "\n", .replacement = "\r" },
  { "no-last-line-end", "\n$", .replacement = "" },
  { "tabs", " ", .replacement = "\t" },
  { "space-around-lines", "\n", .replacement = " \t\n  " },
  { "blank-lines", "^|\n", "\n \n", .moves_lines = TRUE },
  { "decimal-commas", "(?<=\\d)\\.(?=\\d)", .replacement = "," },
  { "an-upper-case-extension", .has_capitals = TRUE },
  { "accents-and-spaces-in-the-path", .folder = "Mes pièces 100% (積木)" },
};

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_DOLLAR_ENDONLY, 0, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, replacement, 0, NULL);
}

static Run *
run_variant (const Fixture *fixture, const Variant *variant)
{
  const char *folder = variant->folder != NULL ? variant->folder : "files";
  g_autofree char *text = variant->pattern != NULL
                            ? replace (fixture->text, variant->pattern, variant->replacement)
                            : g_strdup (fixture->text);
  g_autofree char *name =
    variant->has_capitals ? g_ascii_strup (fixture->name, -1) : g_strdup (fixture->name);
  g_autofree char *path = g_build_filename (fixture->name, variant->name, folder, name, NULL);
  g_autofree char *mesh = g_build_filename (fixture->name, variant->name, folder, "mésh.ntmh", NULL);
  gsize len;
  g_autofree char *bytes =
    g_convert (text, -1, variant->encoding != NULL ? variant->encoding : "UTF-8", "UTF-8", NULL, &len, NULL);

  g_assert_nonnull (bytes);
  put_file (mesh, MESH);
  return run_cli ("info", "--json", put_bytes (path, bytes, len));
}

/* All that `info` says, but for what follows from the file's name and place. */
static char *
describe (const Run *run, gboolean with_lines)
{
  g_autofree char *text =
    g_strdup_printf ("%d %s %s", run->status, query (run, "$.actors"), query (run, "$.diagnostics[*].code"));
  g_autofree char *nameless = replace (text, "(?i)'a\\.[a-z.]+'", "NAME");

  return replace (nameless, with_lines ? "^" : "'line':\\d+", "");
}

static gboolean
lacks_assimp (const Run *run)
{
  return strstr (run->out, "which this build was made without") != NULL;
}

static void
test_format (gconstpointer data)
{
  const Fixture *fixture = data;
  g_autoptr (Run) clean = run_variant (fixture, &(Variant){ .name = "clean" });

  if (lacks_assimp (clean)) {
    g_test_skip ("This build has no Assimp");
    return;
  }
  g_assert_null (strstr (clean->out, "parse-error"));
  g_assert_null (strstr (clean->out, "unresolved-reference"));
  g_assert_true (g_regex_match_simple ("\"triangles\": [1-9]|\"shapes\": \\[{", clean->out, 0, 0));

  for (const Variant *variant = variants; variant < variants + G_N_ELEMENTS (variants); variant++) {
    g_autoptr (Run) run = NULL;
    g_autofree char *expected = describe (clean, !variant->moves_lines);
    g_autofree char *found = NULL;

    if (fixture->has_lists && g_strcmp0 (variant->replacement, ",") == 0)
      continue;
    g_test_message ("%s", variant->name);
    run = run_variant (fixture, variant);
    found = describe (run, !variant->moves_lines);
    g_assert_cmpstr (found, ==, expected);
  }
}

static void
test_ambiguous (void)
{
  static const char *const cases[][3] = {
    { "a.ntsn", "{\"entities\": [\n{\"collidable\": {\"radius\": 0,5}}]}",
      "a.ntsn:2: error: Expected a decimal point on line 2, column 28, but found “,5}}]}”" },
    { "b.ntsn", "{\"entities\": [\n{\"transform\": {\"position\": [0,5, 1, 2]}}]}",
      "b.ntsn:2: error: Expected an array of three numbers for “position”" },
    { "c.ntsn", "{\"entities\": [\r{},\r{},]}", "c.ntsn:3: error: Expected valid JSON on line 3" },
    { "d.ntsn", "{\"entities\": [\n{\"renderable\": {\"modelPath\": \"assets\\a.ntmd\"}}]}",
      "d.ntsn:2: error: Expected valid JSON on line 2, column 37" },
    { "a.ntmh", "{\"vertices\": [\n{\"position\": [0, 2,5, 0]}]}",
      "a.ntmh:2: error: Expected an array of three numbers for “position”" },
    { "a.scn.ron", "(entities: {1: (components: {\n\"ColliderConstructor\": Sphere(radius: 0,5)})})",
      "a.scn.ron:2: error: Expected a decimal point on line 2" },
    { "b.scn.ron", "(entities: {1: (components: {\n\"Transform\": (translation: (0,5, 1, 2))})})",
      "b.scn.ron:2: error: Expected three numbers for “translation”, but found “(0,5, 1, 2)”" },
    { "a.col", "\n" UPRIGHT "1,000.5 0 0 1 1 1",
      "a.col:2: error: Expected a number as field 12, but found “1,000.5”" },
    { "b.dat", TRIANGLE "3\u00a016 0 0 0 1 0 0 0 1 0",
      "b.dat:2: error: Expected a line type from 0 to 5, but found “3<U+00A0>16”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Run) run = run_cli ("check", put_file (cases[i][0], cases[i][1]));

    assert_contains (run->out, cases[i][2]);
    g_assert_cmpint (run->status, ==, 1);
  }
}

/* The text in a zip goes through the readers above, so this is about the names. */
static void
test_binary_formats (void)
{
  g_autoptr (Run) studio =
    run_cli ("info", "--json", put_zip ("Ma château.IO", "", "MODEL.LDR", "\ufeff" MODEL, NULL));
  g_autoptr (Run) library = run_cli ("info", "--json", "TÜR", "--library",
                                     put_zip ("Mes pièces.ZIP", "", "LDraw\\PARTS\\Tür.DAT", TRIANGLE,
                                              "LDraw\\Collider\\tür.COL", UPRIGHT "0 0 0 1 1 1", NULL));
  g_autoptr (Run) written = run_cli ("export", put_file ("a.ase", ASE_PYRAMID), "-o", "Botte de blé.3DO");
  g_autoptr (Run) object = run_cli ("info", "--json", "Botte de blé.3DO");

  g_assert_cmpstr (query (studio, "$.actors[*].name"), ==, "['3005.dat','3001.dat']");
  g_assert_cmpstr (query (library, "$.actors[*].triangles"), ==, "[1]");
  g_assert_cmpstr (query (library, "$.actors[*].shapes[*].type"), ==, "['box']");
  g_assert_cmpint (written->status, ==, 0);
  g_assert_cmpstr (query (object, "$.actors[*].triangles"), ==, "[4]");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (const Fixture *fixture = fixtures; fixture < fixtures + G_N_ELEMENTS (fixtures); fixture++) {
    g_autofree char *path =
      g_strdup_printf ("/variants/%s-reads-like-the-clean-file", strchr (fixture->name, '.') + 1);

    test_add_data (path, fixture, test_format);
  }
  test_add ("/variants/what-is-ambiguous-names-its-line-and-cause", test_ambiguous);
  test_add ("/variants/zips-and-3dos-may-have-any-name", test_binary_formats);
  return g_test_run ();
}
