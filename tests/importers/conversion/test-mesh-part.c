#include "collision/detect/detect.h"
#include "importers/conversion/mesh-part.h"
#include "tests/collision/parts.h"
#include "tests/importers/support.h"

#include <string.h>

/* In millimetres with Z up, and off the origin. It is split into 4 to the power of @n_splits. */
static void
append_triangle (GByteArray *file, CsVec3 a, CsVec3 b, CsVec3 c, int n_splits)
{
  CsVec3 x = cs_vec3_scale (cs_vec3_add (a, b), 0.5f), y = cs_vec3_scale (cs_vec3_add (b, c), 0.5f),
         z = cs_vec3_scale (cs_vec3_add (c, a), 0.5f);
  CsVec3 record[5] = { { 0 }, a, b, c };

  if (n_splits > 0) {
    append_triangle (file, a, x, z, n_splits - 1);
    append_triangle (file, x, b, y, n_splits - 1);
    append_triangle (file, z, y, c, n_splits - 1);
    append_triangle (file, x, y, z, n_splits - 1);
    return;
  }
  for (int i = 1; i <= 3; i++)
    record[i] = cs_vec3 (0.4f * record[i].x + 31.7f, 0.4f * record[i].z - 12.3f, 5.1f - 0.4f * record[i].y);
  g_byte_array_append (file, (const guint8 *) record, 50);
}

static const char *
put_stl (const CsMesh *mesh, int n_splits)
{
  g_autoptr (GByteArray) file = g_byte_array_new_take (g_malloc0 (84), 84);
  guint32 count = mesh->n_faces << 2 * n_splits;

  memcpy (file->data, "solid", 5);
  memcpy (file->data + 80, &count, 4);
  for (guint i = 0; i < mesh->n_faces; i++)
    append_triangle (file, mesh->faces[i].points[0], mesh->faces[i].points[1], mesh->faces[i].points[2],
                     n_splits);
  return put_bytes ("a.stl", file->data, file->len);
}

static CsMeshPart *
import (const char *path)
{
  g_autoptr (GError) error = NULL;
  CsMeshPart *part = cs_mesh_part_new (path, cs_mesh_reading_default (path), NULL, &error);

  g_assert_no_error (error);
  return part;
}

static void
assert_connectors (const CsConnectorSet *set, const char *expected)
{
  g_autofree char *summary = cs_connector_set_summarize (set);

  g_assert_cmpstr (summary, ==, expected);
}

static void
test_brick (void)
{
  g_autoptr (CsMesh) brick = brick_new (2, 1);
  g_autoptr (CsMeshPart) part = import (put_stl (brick, 0));
  g_autoptr (GBytes) text = cs_mesh_part_write (part, "a.dat");
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsScene) scene =
    load (index, put_bytes ("a.dat", g_bytes_get_data (text, NULL), g_bytes_get_size (text)));
  const CsMesh *mesh = cs_scene_get_actor (scene, 0)->mesh;

  assert_connectors (part->connectors, "Stud × 2, Socket × 2, Post × 1");
  assert_vec3 (mesh->bounds.min, -20, -4, -10, 0.01);
  assert_vec3 (mesh->bounds.max, 20, 24, 10, 0.01);
  g_assert_cmpuint (mesh->source->base.problems.len, ==, 0);
  g_assert_cmpuint (mesh->n_edges, >, 12);
  g_assert_cmpuint (mesh->n_contours, >=, 32);
  g_assert_false (mesh->faces[0].two_sided);
}

/* The mesh is a tetrahedron with legs of 4, 8 and 12 mm, two of whose faces run the wrong way. */
static void
test_axes_and_winding (void)
{
  const char *path =
    put_file ("a.obj", "v 0 0 0\nv 4 0 0\nv 0 8 0\nv 0 0 12\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n");

  for (CsMeshUp up = 0; up < CS_N_UPS; up++) {
    g_autoptr (CsMeshPart) part = cs_mesh_part_new (path, (CsMeshReading){ CS_UNIT_MM, up }, NULL, NULL);
    float volume = 0;

    for (guint i = 0; i < 4; i++)
      volume += cs_vec3_dot (part->mesh->faces[i].points[0], cs_face_cross (&part->mesh->faces[i])) / 6;
    g_assert_cmpfloat_with_epsilon (volume, 1000, 0.1);
    g_assert_cmpfloat_with_epsilon (part->mesh->bounds.max.y, 10 * (up % 3 + 1), 0.01);
    g_assert_cmpuint (part->mesh->n_edges, ==, 6);
  }
}

static void
test_reducing (void)
{
  g_autoptr (CsMesh) sheet = cs_mesh_new ();
  g_autoptr (CsMeshPart) part = NULL;

  add_turned (sheet, cs_vec3_splat (0), (const float[][2]){ { 6.2f, 0 }, { 15, 0 }, { 15, 5 }, { 6.2f, 5 } },
              4, 16);
  part = import (put_stl (sheet, 5));
  g_assert_cmpuint (part->n_read, >, 100000);
  g_assert_cmpuint (part->mesh->n_faces, <=, 20000);
  assert_connectors (part->connectors, "Rod hole × 1");
}

#define FACET(last)                                                               \
  "FACET NORMAL 0 0 1\r\n OUTER LOOP\r\n VERTEX 0 0 0\r\n VERTEX 8 0 0\r\n " last \
  "\r\n ENDLOOP\r\nENDFACET\r\n"

static void
test_text_and_faults (void)
{
  static const char *const cases[][2] = {
    { "solid a\n" FACET ("VERTEX 0 8 0"), "b.stl: Line 8: The file ends before" },
    { "solid a\n" FACET ("VERTEX 0 8") "endsolid", "Line 6: A vertex needs three" },
    { "solid a\n" FACET ("") "endsolid", "Line 8: A facet needs three" },
    { "solid a\n" FACET ("VERTEX 0 1e9 0") "endsolid", "choose another unit" },
    { "", "too short" },
    { FACET ("") FACET (""), "it announces" },
  };
  g_autoptr (CsMeshPart) part =
    import (put_file ("a.STL", "\xef\xbb\xbfSOLID a\r\n" FACET ("VERTEX 0 8,0 0") "ENDSOLID a"));

  g_assert_cmpuint (part->mesh->n_faces, ==, 1);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (cs_mesh_part_new (put_file ("b.stl", cases[i][0]), (CsMeshReading){ 0 }, NULL, &error));
    assert_contains (error->message, cases[i][1]);
  }
}

#define RELATIONSHIPS                                               \
  "<Relationships><Relationship Target='/3D/3dmodel.model' Id='a' " \
  "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>"

static const char *
put_3mf (const char *unit, int item)
{
  g_autofree char *model = g_strdup_printf (
    "<model unit='%s'><resources><object id='1' type='model'><mesh><vertices>"
    "<vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/></vertices><triangles>"
    "<triangle v1='0' v2='1' v3='2'/><triangle v1='1' v2='2' v3='0'/></triangles></mesh></object></resources>"
    "<build><item objectid='%d'/></build></model>",
    unit, item);

  return put_zip ("a.3mf", "", "3D/3dmodel.model", model, "_rels/.rels", RELATIONSHIPS, NULL);
}

static void
test_3mf (void)
{
  g_autoptr (CsMeshPart) part = import (put_3mf ("inch", 1));
  g_autoptr (GError) error = NULL;

  assert_vec3 (cs_aabb_half (part->mesh->bounds), 31.75, 0, 31.75, 0.01);
  g_assert_cmpuint (part->mesh->n_faces, ==, 1);
  g_assert_null (cs_mesh_part_new (put_3mf ("inch", 7), (CsMeshReading){ 0 }, NULL, &error));
  assert_contains (error->message, "the object “7”");
}

#define OBJECT(attributes, last)                                                                  \
  "<object " attributes "><mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='4' y='0' z='0'/>" \
  "<vertex x='0' y='8' z='0'/></vertices><triangles><triangle v1='0' v2='1' v3='" last            \
  "'/></triangles></mesh></object>"

/* The root turns and repeats an object that is in another file, and has a support far from it. */
static const char *
put_sliced_3mf (const char *objects, const char *settings)
{
  return put_zip (
    "a.3mf", "", "_rels/.rels", RELATIONSHIPS, "3D/3dmodel.model",
    "<model><resources>" OBJECT (
      "id='1' type='support'",
      "2") "<object id='2'><components>"
           "<component p:path='/3D/Objects/a.model' objectid='1' transform='0 1 0 -1 0 0 0 0 1 0 0 0'/>"
           "</components></object></resources><build><item objectid='2'/>"
           "<item objectid='2' transform='1 0 0 0 1 0 0 0 1 0 0 12'/>"
           "<item objectid='1' transform='1 0 0 0 1 0 0 0 1 90 0 0'/></build></model>",
    "3D/Objects/a.model", objects, "Metadata/model_settings.config", settings, NULL);
}

static void
test_sliced_3mf (void)
{
  static const char *const cases[][3] = {
    { OBJECT ("id='1'", "2"), "<part subtype='negative_part'/>", "a negative volume" },
    { OBJECT ("id='1'", "2"), "<metadata key='volume_type' value='NegativeVolume'/>", "a negative volume" },
    { OBJECT ("id='1'", "3"), "<config/>", "a.model: Error on line 1" },
    { OBJECT ("id='1'", "2") OBJECT ("id='1'", "2"), "<config/>", "Two objects have one id" },
    { "<object id='1'><component objectid='1'/></object>", "<config/>", "the object “1”" },
    { "<object id='1'><vertex x='0' y='one' z='0'/></object>", "<config/>", "“y” cannot be read" },
  };
  g_autoptr (CsMeshPart) part =
    import (put_sliced_3mf (OBJECT ("id='1'", "2"), "<part subtype='normal_part'/>"));

  g_assert_cmpuint (part->mesh->n_faces, ==, 2);
  assert_vec3 (cs_aabb_half (part->mesh->bounds), 10, 15, 5, 0.01);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (
      cs_mesh_part_new (put_sliced_3mf (cases[i][0], cases[i][1]), (CsMeshReading){ 0 }, NULL, &error));
    assert_contains (error->message, cases[i][2]);
  }
}

static void
test_real_parts (void)
{
  static const char *const names[] = { "3001", "3024",  "3069b", "3039",  "3701", "32523", "3673",
                                       "4519", "30374", "2540",  "4085c", "3937", "3614a", "87087" };
  const char *ldraw = real_data ("ldraw");
  g_autoptr (CsLibrary) library = ldraw != NULL ? cs_import_library (ldraw, NULL) : NULL;
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();

  if (library == NULL)
    return;
  cs_library_index_add (index, library);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (CsScene) scene = load (index, names[i]);
    const CsMesh *mesh = cs_scene_get_actor (scene, 0)->mesh;
    g_autoptr (GArray) found = cs_detect_connectors (mesh);
    g_autoptr (CsConnectorSet) set = cs_connector_set_new_filled (found);
    g_autofree char *expected = cs_connector_set_summarize (set);
    g_autoptr (CsMeshPart) part = import (put_stl (mesh, 0));
    CsVec3 half = cs_aabb_half (mesh->bounds);

    g_test_message ("%s: origin moved by %g %g %g", names[i], part->mesh->bounds.min.x - mesh->bounds.min.x,
                    part->mesh->bounds.min.y - mesh->bounds.min.y,
                    part->mesh->bounds.min.z - mesh->bounds.min.z);
    assert_vec3 (cs_aabb_half (part->mesh->bounds), half.x, half.y, half.z, 0.01);
    assert_connectors (part->connectors, expected);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/import/a-brick-comes-back-on-the-grid", test_brick);
  test_add ("/import/any-axis-may-be-up-and-faces-look-outwards", test_axes_and_winding);
  test_add ("/import/a-dense-mesh-is-reduced-and-keeps-its-hole", test_reducing);
  test_add ("/import/text-is-read-and-faults-are-named", test_text_and_faults);
  test_add ("/import/a-3mf-has-its-own-unit-and-must-be-whole", test_3mf);
  test_add ("/import/a-slicers-3mf-has-several-files-and-more-than-plastic", test_sliced_3mf);
  test_add ("/import/real-parts-keep-their-size-and-connectors", test_real_parts);
  return g_test_run ();
}
