#include "importers/syntax/patch.h"
#include "tests/support.h"

typedef struct {
  CsRon *root;
  CsPatch *patch;
} Edit;

static Edit
begin (const char *text)
{
  Edit edit = { cs_ron_parse (cs_text_from_string (text), &(guint){ 0 }, NULL),
                cs_patch_new (cs_text_from_string (text), "  ") };

  g_assert_nonnull (edit.root);
  return edit;
}

/* Frees @edit. */
static void
assert_result (Edit edit, const char *expected)
{
  g_autoptr (GBytes) bytes = cs_patch_finish (edit.patch, edit.root, NULL);
  g_autofree char *text = g_strndup (cs_text_from_bytes (bytes).data, g_bytes_get_size (bytes));

  g_assert_cmpstr (text, ==, expected);
  cs_patch_free (edit.patch);
  g_free (edit.root);
}

static void
test_untouched (void)
{
  const char *text = "// Before\r\n( a : 1_0 , /* b */ b: [ 1,2, ],\t)\r\n// After";

  assert_result (begin (text), text);
}

static void
test_replace (void)
{
  Edit edit = begin ("(a: /* old */ 1, // one\n b: 2)");

  cs_patch_set (edit.patch, edit.root, "a", g_strdup ("5"));
  assert_result (edit, "(a: /* old */ 5, // one\n b: 2)");
}

static void
test_equal_numbers (void)
{
  Edit edit = begin ("(at: (1e0, 2.000, 0x3))");

  cs_patch_set_vector (edit.patch, edit.root, "at", -1, cs_vec3 (1, 2.5f, 3));
  assert_result (edit, "(at: (1e0, 2.5, 0x3))");
}

static void
test_missing_key (void)
{
  Edit edit = begin ("[(a: 1), {\"a\": 1}]");

  cs_patch_set_vector (edit.patch, cs_ron_get (edit.root, NULL, 0), "at", -1, cs_vec3 (1, 2, 3));
  cs_patch_set (edit.patch, cs_ron_get (edit.root, NULL, 1), "b", g_strdup ("2"));
  assert_result (edit, "[(a: 1, at: (1.0, 2.0, 3.0)), {\"a\": 1, \"b\": 2}]");
}

static void
test_append (void)
{
  static const char *const cases[][2] = {
    { "[1, 2]", "[1, 2, 9]" },
    { "[\n\t1,\n]", "[\n\t1,\n\t9,\n]" },
    { "[\r\n    1\r\n]", "[\r\n    1,\r\n    9\r\n]" },
    { "[]", "[\n  9\n]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    Edit edit = begin (cases[i][0]);

    cs_patch_append (edit.patch, edit.root, g_strdup ("9"));
    assert_result (edit, cases[i][1]);
  }
}

static void
test_remove (void)
{
  static const char *const cases[][2] = {
    { "(a: 1, b: 2, c: 3)", "(a: 1, c: 3)" },
    { "(a: 1, b: 2)", "(a: 1)" },
    { "(\n  a: 1,\n  b: 2,\n)", "(\n  a: 1,\n)" },
    { "(a: 1, // one\nb: 2)", "(a: 1 // one\n)" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    Edit edit = begin (cases[i][0]);

    cs_patch_remove (edit.patch, cs_ron_get (edit.root, "b", -1));
    assert_result (edit, cases[i][1]);
  }
}

static void
test_render (void)
{
  Edit edit = begin ("[(a: 1)]");
  const CsRon *original = cs_ron_get (edit.root, NULL, 0);

  cs_patch_set (edit.patch, original, "a", g_strdup ("2"));
  cs_patch_append (edit.patch, edit.root, cs_patch_render (edit.patch, original));
  assert_result (edit, "[(a: 1), (a: 2)]");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/patch/no-change-gives-the-same-text", test_untouched);
  test_add ("/patch/a-new-value-keeps-the-comments-around-it", test_replace);
  test_add ("/patch/equal-numbers-keep-their-spelling", test_equal_numbers);
  test_add ("/patch/a-missing-key-is-added", test_missing_key);
  test_add ("/patch/a-new-item-is-laid-out-like-the-last", test_append);
  test_add ("/patch/a-removed-item-takes-one-comma-with-it", test_remove);
  test_add ("/patch/rendering-a-copy-leaves-the-original", test_render);
  return g_test_run ();
}
