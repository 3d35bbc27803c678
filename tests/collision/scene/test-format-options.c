#include "collision/scene/format-options.h"
#include "tests/support.h"

static const CsFormatOptions none = { 0 };

static CsFormatOptions
both (const char *first, const char *second)
{
  return cs_format_options_with (cs_format_options_with (none, first, TRUE), second, TRUE);
}

static void
test_whole_names (void)
{
  CsFormatOptions options = both ("older", "avian");

  g_assert_true (cs_format_options_has (options, "older"));
  g_assert_true (cs_format_options_has (options, "avian"));
  g_assert_false (cs_format_options_has (options, "old"));
  g_assert_false (cs_format_options_has (options, ""));
  g_assert_false (cs_format_options_has (none, "older"));
}

static void
test_equality (void)
{
  g_assert_true (cs_format_options_equal (both ("a", "b"), both ("b", "a")));
  g_assert_true (cs_format_options_equal (both ("a", "a"), cs_format_options_with (none, "a", TRUE)));
  g_assert_false (cs_format_options_equal (both ("a", "b"), both ("a", "c")));
}

static void
test_switching_off (void)
{
  CsFormatOptions rest = cs_format_options_with (both ("a", "b"), "a", FALSE);

  g_assert_cmpstr (cs_format_options_to_string (rest), ==, "b");
  g_assert_true (cs_format_options_equal (cs_format_options_with (rest, "c", FALSE), rest));
  g_assert_true (cs_format_options_equal (cs_format_options_with (rest, "b", FALSE), none));
}

static void
test_union (void)
{
  g_auto (GStrv) names = cs_format_options_list (cs_format_options_union (both ("c", "b"), both ("b", "a")));
  g_auto (GStrv) no_names = cs_format_options_list (cs_format_options_union (none, none));

  g_assert_cmpstrv (names, ((const char *[]){ "a", "b", "c", NULL }));
  g_assert_null (no_names[0]);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/format-options/only-whole-names-match", test_whole_names);
  test_add ("/format-options/order-and-repeats-make-no-difference", test_equality);
  test_add ("/format-options/switching-all-off-gives-the-empty-set", test_switching_off);
  test_add ("/format-options/a-union-lists-each-name-once-and-sorted", test_union);
  return g_test_run ();
}
