/* glTF and OBJ: how their primitives are numbered, and what a damaged one gives. */
#include "tests/cli/support.h"

#include <string.h>

/* Two triangles, whose legs are 1 and 10 long. */
static const float corners[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 10, 0, 0, 0, 10, 0 };

#define GLTF(nodes, count, length, uri)                                                                  \
  "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [" nodes \
  "],\n"                                                                                                 \
  "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}, {\"primitives\": "              \
  "[{\"attributes\": {\"POSITION\": 1}}]}],\n"                                                           \
  "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}, "     \
  "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": " count                   \
  ", \"type\": \"VEC3\"}],\n"                                                                            \
  "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 72}], \"buffers\": [{\"byteLength\": " length uri "}]}"
#define BESIDE ", \"uri\": \"two%20triangles.bin\""
#define NODES "{\"mesh\": 1, \"children\": [1, 2]}, {\"mesh\": 0}, {\"mesh\": 1}"
#define VERTICES "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static gboolean
lacks_assimp (void)
{
  g_autoptr (Run) run = run_cli ("check", put_file ("probe.obj", VERTICES "f 1 2 3\n"));

  if (strstr (run->out, "needs Assimp") != NULL)
    g_test_skip ("Assimp is not there");
  return strstr (run->out, "needs Assimp") != NULL;
}

static const char *
ask_primitives (const char *mesh, const char *question)
{
  g_autoptr (GString) text = g_string_new ("{\"entities\": [");
  g_autoptr (Run) run = NULL;

  for (int i = 0; i < 3; i++)
    g_string_append_printf (text, "{\"renderable\": {\"modelPath\": \"%s\", \"primitiveIndex\": %d}}%s", mesh,
                            i, i < 2 ? "," : "]}");
  run = run_cli ("info", "--json", put_file ("a.ntsn", text->str));
  g_assert_cmpstr (query (run, "$.diagnostics[*].message"), ==, "[]");
  return query (run, question);
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (Run) run = run_cli ("check", path);

  assert_contains (run->out, cause);
  assert_contains (run->out, path);
  g_assert_cmpint (run->status, ==, 1);
}

static GByteArray *
make_glb (void)
{
  static const char json[] = GLTF (NODES, "3", "72", "") "   ";
  guint32 length = (sizeof json - 1) / 4 * 4;
  const guint32 header[] = { GUINT32_TO_LE (0x46546c67), GUINT32_TO_LE (2),
                             GUINT32_TO_LE (28 + length + sizeof corners), GUINT32_TO_LE (length),
                             GUINT32_TO_LE (0x4e4f534a) };
  const guint32 chunk[] = { GUINT32_TO_LE (sizeof corners), GUINT32_TO_LE (0x004e4942) };
  GByteArray *glb = g_byte_array_new ();

  g_byte_array_append (glb, (const guint8 *) header, sizeof header);
  g_byte_array_append (glb, (const guint8 *) json, length);
  g_byte_array_append (glb, (const guint8 *) chunk, sizeof chunk);
  return g_byte_array_append (glb, (const guint8 *) corners, sizeof corners);
}

static void
test_gltf_order (void)
{
  g_autoptr (GByteArray) glb = make_glb ();

  if (lacks_assimp ())
    return;
  put_bytes ("two triangles.bin", corners, sizeof corners);
  put_file ("a.gltf", GLTF (NODES, "3", "72", BESIDE));
  put_bytes ("a.glb", glb->data, glb->len);
  g_assert_cmpstr (ask_primitives ("a.gltf", "$.actors[*].bounds.max[0]"), ==, "[10,1,10]");
  g_assert_cmpstr (ask_primitives ("a.glb", "$.actors[*].bounds.max[0]"), ==, "[10,1,10]");
}

static void
test_obj_order (void)
{
  if (lacks_assimp ())
    return;
  put_file ("a.obj", "mtllib gone.mtl\no Hut\n" VERTICES
                     "usemtl Wood\ng door\nf 1 2 3\ng wall\nf 1/1/1 2/2/2 \\\n 3/3/3\nusemtl Stone\nf -3 -2 "
                     "-1\no Hut\nf 1 2 3\nf 1 3 2\nf 2 3 1 # roof\n");
  g_assert_cmpstr (ask_primitives ("a.obj", "$.actors[*].triangles"), ==, "[2,1,3]");
}

static void
test_cut_short (void)
{
  static const char whole[] = GLTF (NODES, "3", "72", BESIDE);
  g_autoptr (GByteArray) glb = make_glb ();

  if (lacks_assimp ())
    return;
  assert_refused (put_file ("a.gltf", whole), "two%20triangles.bin” was not found");
  put_bytes ("two triangles.bin", corners, 40);
  assert_refused (put_file ("a.gltf", whole), "is cut short: it has 40 of 72 bytes");
  assert_refused (put_bytes ("b.gltf", whole, 200), "line 2");
  assert_refused (put_bytes ("c.glb", glb->data, glb->len - 8), "is cut short");
  assert_refused (put_bytes ("d.glb", glb->data, 10), "header");
  assert_refused (put_file ("e.obj", VERTICES "f 1 2 3\nf 1 2"), "Line 5: Expected a face");
  assert_refused (put_file ("f.obj", VERTICES "v 1."), "Line 4: Expected the three numbers");
  assert_refused (put_file ("g.obj", VERTICES), "ends before any face");
}

static void
test_absurd (void)
{
  g_autoptr (GString) polygon = g_string_new (VERTICES "f");

  if (lacks_assimp ())
    return;
  for (int i = 0; i < 100000; i++)
    g_string_append (polygon, " 1 2 3");
  put_bytes ("two triangles.bin", corners, sizeof corners);
  assert_refused (put_file ("a.gltf", GLTF (NODES, "4000000000", "72", BESIDE)), "which is the limit");
  assert_refused (put_file ("b.gltf", GLTF (NODES, "3", "1e15", BESIDE)), "which is the limit");
  assert_refused (put_file ("c.gltf", GLTF ("{\"children\": [1, 1]}, {}", "3", "72", BESIDE)),
                  "another parent");
  assert_refused (put_file ("d.gltf", GLTF ("{\"children\": [1]}, {\"children\": [0]}", "3", "72", BESIDE)),
                  "form a loop");
  assert_refused (put_file ("e.obj", VERTICES "f 1 2 99999999999\n"),
                  "Line 4: The face uses a vertex beyond the 3");
  assert_refused (put_file ("f.obj", polygon->str), "it has 300000");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/meshes/gltf-primitives-go-node-by-node", test_gltf_order);
  test_add ("/meshes/an-obj-splits-at-objects-and-materials", test_obj_order);
  test_add ("/meshes/one-that-is-cut-short-says-so", test_cut_short);
  test_add ("/meshes/absurd-sizes-are-refused", test_absurd);
  return g_test_run ();
}
