#include "importers/nutshell/json.h"
#include "importers/syntax/json-outline.h"
#include "importers/syntax/patch.h"
#include "tests/support.h"

static void
parse (CsJsonFile *file, const char *text)
{
  g_autoptr (GError) error = NULL;

  cs_json_file_parse (file, cs_text_from_string (text), &(guint){ 0 }, &error);
  g_assert_no_error (error);
}

static void
test_lines (void)
{
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  static const char *lines[] = { "",  "{\"s\": \"{\", \"a\": {},", "\"a\": [", "{", "", "\"b\":", "{", "}}]}",
                                 NULL };

  for (guint i = 0; i < G_N_ELEMENTS (line_ends); i++) {
    g_autofree char *text = g_strjoinv (line_ends[i], (GStrv) lines);
    g_auto (CsJsonFile) file = { 0 };
    JsonObject *item;

    parse (&file, text);
    item = json_array_get_object_element (json_object_get_array_member (file.root, "a"), 0);
    g_assert_cmpuint (cs_json_file_get_line (&file, file.root), ==, 2);
    g_assert_cmpuint (cs_json_file_get_line (&file, item), ==, 4);
    g_assert_cmpuint (cs_json_file_get_line (&file, json_object_get_object_member (item, "b")), ==, 7);
  }
}

static void
test_strings (void)
{
  g_auto (CsJsonFile) file = { 0 };

  parse (&file, "{\"latin\": \"T\xfcr\", \"pair\": \"\\ud83e\\uddf1\\/\"}");
  g_assert_cmpstr (json_object_get_string_member (file.root, "latin"), ==, "Tür");
  g_assert_cmpstr (json_object_get_string_member (file.root, "pair"), ==, "🧱/");
}

/* json-glib alone would accept or abort on several of these. */
static void
test_refusals (void)
{
  static const char *const texts[] = {
    "{\n/* note */}",        "{\n'a': 1}",      "{\"a\":\n\"b\\c\"}", "{\"a\":\n\"\\ud83e\"}",
    "{\"a\":\n\"\\u0000\"}", "{\"a\": [1\n2]}", "{\"a\": [\n1-2]}",   "{\"a\": [\n1,]}",
    "{\"a\":\ntru}",         "{}\n{}",          "\nvar a = {};",      "{\"a\":\n",
    "{\"a\":\n\"b\\",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_auto (CsJsonFile) file = { 0 };
    g_autoptr (GError) error = NULL;
    guint line = 0;

    g_assert_false (cs_json_file_parse (&file, cs_text_from_string (texts[i]), &line, &error));
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
    assert_contains (error->message, "on line 2, column");
    g_assert_cmpuint (line, ==, 2);
  }
}

static void
test_second_point (void)
{
  g_auto (CsJsonFile) file = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_false (cs_json_file_parse (&file, cs_text_from_string ("{\"a\": 1.0.0}"), &(guint){ 0 }, &error));
  g_assert_cmpstr (error->message, ==, "Expected the number to end on line 1, column 10, but found “.0}”");
}

static void
test_depth (void)
{
  g_autofree char *text = g_strnfill (1000000, '[');
  g_auto (CsJsonFile) file = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_false (cs_json_file_parse (&file, cs_text_from_string (text), &(guint){ 0 }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE);
}

static void
test_patch (void)
{
  CsText text = cs_text_from_string ("{\"a\": 1, \"s\": \"]\\\"\", \"\\u0061\": 2, \"v\": [1e0, 2, null]}");
  g_autofree CsRon *root = cs_json_outline (text, &(guint){ 0 }, NULL);
  g_autoptr (CsPatch) patch = cs_patch_new_with_formatter (text, "\t", cs_json_format_floats);
  g_autofree char *result = NULL;

  cs_patch_set_floats (patch, root, "a", -1, &(float){ 3 }, 1);
  cs_patch_set_vector (patch, root, "v", -1, cs_vec3 (1, INFINITY, 0.5f));
  result = cs_patch_render (patch, root);
  g_assert_cmpstr (result, ==, "{\"a\": 1, \"s\": \"]\\\"\", \"\\u0061\": 3.0, \"v\": [1.0, 0.0, 0.5]}");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/json/an-object-is-on-the-line-of-its-brace", test_lines);
  test_add ("/json/strings-come-out-as-utf-8", test_strings);
  test_add ("/json/what-is-not-json-is-refused-on-its-line", test_refusals);
  test_add ("/json/a-second-decimal-point-is-pointed-out", test_second_point);
  test_add ("/json/deep-nesting-is-refused-before-it-overflows-the-stack", test_depth);
  test_add ("/json/a-patch-changes-the-last-of-repeated-keys-and-writes-json", test_patch);
  return g_test_run ();
}
