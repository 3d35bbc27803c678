#include "importers/syntax/ron.h"
#include "tests/support.h"

static CsRon *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  CsRon *root = cs_ron_parse (cs_text_from_string (text), &(guint){ 0 }, &error);

  g_assert_no_error (error);
  return root;
}

static float
to_float (const CsRon *node)
{
  float value = 0;

  g_assert_true (cs_ron_to_float (node, &value));
  return value;
}

static void
test_kinds (void)
{
  static const CsRonKind kinds[] = { CS_RON_NUMBER, CS_RON_STRING, CS_RON_CHAR, CS_RON_WORD,
                                     CS_RON_TUPLE,  CS_RON_STRUCT, CS_RON_LIST, CS_RON_MAP };
  g_autofree CsRon *root = parse ("[1, \"a\", 'a', None, Pair(1, 2), Point(x: 1), [], {1: 2},]");

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_assert_cmpint (cs_ron_get (root, NULL, (int) i)->kind, ==, kinds[i]);
  g_assert_null (cs_ron_get (root, NULL, G_N_ELEMENTS (kinds)));
  g_assert_true (cs_ron_is (cs_ron_get (root, NULL, 4), "Pair"));
  g_assert_false (cs_ron_is (cs_ron_get (root, NULL, 4), "Pai"));
}

static void
test_numbers (void)
{
  static const float expected[] = { -1.5f, 0.5f, 1000, 255, 8, 5, 0.25f, 2, 3 };
  g_autofree CsRon *root = parse ("[-1.5, .5, 1_000, 0xff, 0o10, 0b101, 2.5e-1, 2f32, Some((3))]");

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat (to_float (cs_ron_get (root, NULL, (int) i)), ==, expected[i]);
}

static void
test_ids (void)
{
  g_autofree CsRon *root = parse ("[18446744073709551615, 1.5]");
  guint64 id = 0;

  g_assert_true (cs_ron_to_id (cs_ron_get (root, NULL, 0), &id));
  g_assert_cmpuint (id, ==, G_MAXUINT64);
  g_assert_false (cs_ron_to_id (cs_ron_get (root, NULL, 1), &id));
}

static void
test_strings (void)
{
  static const char *const cases[][2] = {
    { "\"a\\\"b\\n\"", "a\"b\n" },
    { "\"\\u{1f9f1}\\x41\"", "🧱A" },
    { "r#\"a\\n\"b\"#", "a\\n\"b" },
    { "\"T\xfcr\"", "Tür" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree CsRon *root = parse (cases[i][0]);
    g_autofree char *text = cs_ron_to_string (root);

    g_assert_cmpstr (text, ==, cases[i][1]);
  }
}

static void
test_vectors (void)
{
  g_autofree CsRon *root = parse ("[(1, 2, 3), (z: 3, x: 1, y: 2), (1, 2), (1, 2, 3, 4)]");

  for (int i = 0; i < 4; i++) {
    float v[3];

    g_assert_cmpint (cs_ron_to_floats (cs_ron_get (root, NULL, i), v, 3), ==, i < 2);
    if (i < 2)
      assert_vec3 (cs_vec3 (v[0], v[1], v[2]), 1, 2, 3, 1e-6);
  }
}

static void
test_comments (void)
{
  g_autofree CsRon *root = parse ("#![enable(implicit_some)]\n( // a: 1\n/* a: 2 /* nested */ */ a: 3)");

  g_assert_cmpfloat (to_float (cs_ron_get (root, "a", -1)), ==, 3);
}

static void
test_errors (void)
{
  static const char *const cases[][2] = {
    { "[1,\n2 3]", "Expected “,” or “]” on line 2, column 3, but found “3]”" },
    { "(a:\r0,5)", "Expected a decimal point on line 2, column 2, but found “,5)”" },
    { "[\r\n\"é\", ", "Expected a value on line 2, column 6, but the file ends" },
    { "[\n\"a]", "Expected a closing quote for this text on line 2, column 1, but found “\"a]”" },
    { "()\n()", "Expected the end of the file on line 2, column 1, but found “()”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    guint line = 0;

    g_assert_null (cs_ron_parse (cs_text_from_string (cases[i][0]), &line, &error));
    g_assert_cmpstr (error->message, ==, cases[i][1]);
    g_assert_cmpuint (line, ==, 2);
  }
}

static void
test_depth (void)
{
  g_autofree char *opening = g_strnfill (128, '['), *closing = g_strnfill (128, ']');
  g_autofree char *deepest = g_strconcat (opening, closing, NULL);
  g_autofree char *deeper = g_strconcat ("[", deepest, "]", NULL);
  g_autoptr (GError) error = NULL;

  g_free (parse (deepest));
  g_assert_null (cs_ron_parse (cs_text_from_string (deeper), &(guint){ 0 }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/ron/each-kind-of-value-is-told-apart", test_kinds);
  test_add ("/ron/numbers-are-spelled-as-in-rust", test_numbers);
  test_add ("/ron/ids-keep-all-64-bits", test_ids);
  test_add ("/ron/strings-are-unescaped-unless-raw", test_strings);
  test_add ("/ron/a-vector-has-exactly-its-count", test_vectors);
  test_add ("/ron/comments-and-attributes-are-skipped", test_comments);
  test_add ("/ron/errors-give-line-and-column", test_errors);
  test_add ("/ron/nesting-stops-at-128", test_depth);
  return g_test_run ();
}
