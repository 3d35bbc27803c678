/* What test_init() gives each case. test-sandbox starts this with the developer's variables set to the folder
 * that is its argument. */
#include "tests/support.h"

#include <string.h>
#include <unistd.h>

static const char *precious;

static void
test_variables (void)
{
  g_auto (GStrv) environment = g_get_environ ();

  for (guint i = 0; environment[i] != NULL; i++)
    g_assert_null (strstr (environment[i], precious));
  g_assert_null (g_getenv ("DISPLAY"));
  g_assert_cmpstr (g_getenv ("HOME"), ==, g_get_home_dir ());
}

/* It is run twice, and must not find what it left the first time. */
static void
test_folders (void)
{
  const char *const folders[] = { g_get_home_dir (), g_get_user_config_dir (), g_get_user_cache_dir (),
                                  g_get_user_data_dir (), g_get_user_state_dir () };

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *link = g_build_filename (folders[i], "link", NULL);

    g_assert_no_errno (g_mkdir_with_parents (folders[i], 0700));
    g_assert_no_errno (symlink (precious, link));
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  precious = argv[1];
  test_add ("/setup/no-variable-leads-to-the-developers-files", test_variables);
  test_add ("/setup/the-first-case-has-empty-folders", test_folders);
  test_add ("/setup/the-next-case-has-empty-folders", test_folders);
  return g_test_run ();
}
