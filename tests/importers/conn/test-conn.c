#include "importers/conn/conn.h"
#include "importers/conn/record.h"
#include "tests/importers/support.h"

/* A grid of two studs, 116 bytes, and then a hinge with limits, 69. */
static GByteArray *
file_new (void)
{
  GByteArray *file = g_byte_array_new ();
  CsTransform frame = cs_transform_translation (cs_vec3 (-20, 0, 10));
  guint8 *record = cs_record_append (file, CS_RECORD_STUD_GRID, 23, &frame, 116);

  record[52] = 2;
  record[54] = 4;
  record[56 + 4 * 6] = 10;
  record[56 + 4 * 8] = 20;
  record = cs_record_append (file, CS_RECORD_HINGE, -175, &frame, 69);
  cs_put_f32 (record + 60, 1.5f);
  return file;
}

static CsConnectorSet *
parse (const GByteArray *file, guint len)
{
  g_autoptr (GBytes) bytes = g_bytes_new (file->data, len);

  return cs_conn_parse (bytes, "a.conn");
}

static void
assert_saves_unchanged (const CsConnectorSet *set)
{
  g_autoptr (GBytes) written = cs_conn_write (set);

  g_assert_true (g_bytes_equal (written, set->base.bytes));
}

static void
test_reading (void)
{
  g_autoptr (GByteArray) file = file_new ();
  g_autoptr (CsConnectorSet) set = parse (file, file->len);

  g_assert_cmpuint (set->len, ==, 3);
  assert_vec3 (set->items[0].frame.origin, -10, 0, 0, 1e-6);
  assert_vec3 (set->items[1].frame.origin, 10, 0, 0, 1e-6);
  g_assert_cmpint (set->items[1].flags, ==, CS_CONNECTOR_HOLLOW);
  g_assert_cmpint (set->items[2].key, ==, -175);
  assert_saves_unchanged (set);
}

static void
test_every_cut (void)
{
  g_autoptr (GByteArray) file = file_new ();

  for (guint len = 0; len < file->len; len++) {
    g_autoptr (CsConnectorSet) set = parse (file, len);

    g_assert_cmpuint (set->len, ==, len < 116 ? 0 : 2);
    g_assert_cmpuint (set->base.problems.len, ==, len != 0 && len != 116);
    if (set->base.problems.len > 0)
      assert_contains (set->base.problems.items[0]->message, len < 116 ? "at byte 0 " : "at byte 116 ");
    assert_saves_unchanged (set);
  }
}

static void
assert_refused (guint offset, const char *patch, const char *message)
{
  g_autoptr (GByteArray) file = file_new ();
  g_autoptr (CsConnectorSet) set = NULL;
  gsize before = count_heap_bytes ();

  for (guint i = 0; patch[i] != '\0'; i++)
    file->data[offset + i] = (guint8) patch[i];
  set = parse (file, file->len);
  g_assert_cmpuint (count_heap_bytes (), <, before + 100000);
  assert_contains (set->base.problems.items[0]->message, message);
  assert_saves_unchanged (set);
}

static void
test_refusals (void)
{
  assert_refused (116, "\x05", "byte 116 is of the unknown kind 5");
  assert_refused (52, "\xff\x7f\xff\x7f", "needs 4294967352 bytes");
  assert_refused (52, "\xff\xff", "negative size");
  assert_refused (116 + 40, "\xff\xff\xff\x7f", "byte 116 has no usable place");
  assert_refused (0, "!!HS", "versioned form");
}

static void
test_editing (void)
{
  g_autoptr (GByteArray) file = file_new ();
  g_autoptr (CsConnectorSet) set = parse (file, file->len);
  g_autoptr (CsConnectorSet) again = NULL;
  g_autoptr (GBytes) written = NULL;

  set->items[0].frame.origin.y = -8;
  set->items[2].frame.origin.x = 7;
  written = cs_conn_write (set);
  again = cs_conn_parse (written, NULL);
  g_assert_cmpuint (again->len, ==, 3);
  assert_vec3 (again->items[2].frame.origin, -10, -8, 0, 1e-6);

  file->data[56 + 4 * 6] = 0;
  cs_put_f32 (file->data + 116 + 40, 7);
  g_assert_cmpmem (g_bytes_get_data (written, NULL), file->len, file->data, file->len);
}

static void
assert_nodes (const guint8 *grid, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < 15; i++)
    g_string_append_printf (text, "%s%d:%d",
                            i == 0       ? ""
                            : i % 5 == 0 ? " / "
                                         : " ",
                            cs_get_i16 (grid + 56 + 4 * i), cs_get_i16 (grid + 58 + 4 * i));
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_node_codes (void)
{
  g_autoptr (CsConnectorSet) set = cs_connector_set_new (NULL);
  g_autoptr (GBytes) written = NULL;
  const guint8 *data;

  for (int i = 0; i < 4; i++) {
    CsConnector connector =
      cs_connector_new (i < 2 ? CS_CONNECTOR_STUD : CS_CONNECTOR_SOCKET, CS_SOURCE_GEOMETRY,
                        cs_vec3 (i % 2 ? 10 : -10, i < 2 ? 0 : 24, 0), cs_vec3 (0, -1, 0));

    connector.flags = CS_CONNECTOR_ON_SQUARE;
    cs_connector_set_add (set, connector);
  }
  cs_connector_set_add (
    set, cs_connector_new (CS_CONNECTOR_POST, CS_SOURCE_GEOMETRY, cs_vec3 (0, 24, 0), cs_vec3 (0, -1, 0)));
  written = cs_conn_write (set);
  data = g_bytes_get_data (written, NULL);

  g_assert_cmpuint (g_bytes_get_size (written), ==, 232);
  assert_vec3 (cs_record_get_frame (data + 116).origin, -20, 24, 10, 1e-6);
  assert_nodes (data, "3:1 0:4 3:2 0:4 3:1 / 0:4 10:4 0:4 10:4 0:4 / 3:1 0:4 3:2 0:4 3:1");
  assert_nodes (data + 116, "0:1 0:2 0:2 0:2 0:1 / 0:2 10:4 30:4 10:4 0:2 / 0:1 0:2 0:2 0:2 0:1");
}

static void
test_real_files (void)
{
  const char *folder = real_data ("custom-connectors");
  g_autoptr (CsLibrary) library = folder != NULL ? cs_import_library (folder, NULL) : NULL;

  if (folder == NULL)
    return;
  g_assert_cmpuint (library->n_assets, ==, 3161);
  for (guint i = 0; i < library->n_assets; i++) {
    g_autoptr (CsConnectorSet) set = cs_conn_load (&library->assets[i]);

    g_assert_cmpuint (set->base.problems.len, ==, 0);
    assert_saves_unchanged (set);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/conn/grids-and-records-are-read", test_reading);
  test_add ("/conn/a-cut-is-reported-with-its-byte", test_every_cut);
  test_add ("/conn/bad-records-are-refused-and-kept", test_refusals);
  test_add ("/conn/an-edit-changes-only-its-own-bytes", test_editing);
  test_add ("/conn/a-brick-gets-studios-node-codes", test_node_codes);
  test_add ("/conn/real-files-save-byte-for-byte", test_real_files);
  return g_test_run ();
}
