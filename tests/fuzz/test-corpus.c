/* Every seed, and every input that a fuzzer once found a fault with, through the fuzzers' harness. */
#include "tests/fuzz/harness.h"
#include "tests/support.h"

static void
test_target (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr (Harness) harness = harness_new (target, scratch ("fuzz"));
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "corpus", target->name, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_seeds = 0;

  g_assert_nonnull (dir);
  for (const char *name; (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autoptr (GBytes) bytes = cs_file_read (path, CS_READ_ALL, NULL);
    gboolean has_content;

    g_test_message ("%s", name);
    g_assert_nonnull (bytes);
    has_content = harness_run (harness, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

    /* A seed that no longer opens would leave the fuzzer at the parser's door. */
    if (g_str_has_prefix (name, "seed-")) {
      g_assert_true (has_content);
      n_seeds++;
    }
  }
  g_assert_cmpuint (n_seeds, >, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++) {
    g_autofree char *path = g_strdup_printf ("/corpus/%s-inputs-break-no-promise", target->name);

    test_add_data (path, target, test_target);
  }
  return g_test_run ();
}
