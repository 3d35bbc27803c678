/* Starts a test program in tests/sandbox, and gives each of its cases empty folders. Nothing is deleted here:
 * the sandbox removes all of it at the end. */
#include "tests/support.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define SANDBOX_VARIABLE "COLLIDERSCOPE_SANDBOX"

static char *sandbox;

/* GLib reads the paths of the user's folders once, so this is moved aside after each case. */
static char *home;

static void
restart_in_sandbox (const char *option, char **argv)
{
#ifdef G_OS_UNIX
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, SANDBOX_SCRIPT, option, NULL);
  g_strv_builder_addv (builder, (const char **) argv);
  execv (SANDBOX_SCRIPT, g_strv_builder_end (builder));
#endif
  g_error ("A test runs only through %s", SANDBOX_SCRIPT);
}

static void
set_folder (const char *variable, const char *parent, const char *name)
{
  g_autofree char *path = g_build_filename (parent, name, NULL);

  g_setenv (variable, path, TRUE);
}

static void
init (int *argc, char ***argv, const char *option)
{
  sandbox = g_strdup (g_getenv (SANDBOX_VARIABLE));
  if (sandbox == NULL)
    restart_in_sandbox (option, *argv);

  /* A test program that this one starts gets a sandbox of its own. */
  g_unsetenv (SANDBOX_VARIABLE);
  home = g_build_filename (sandbox, "home", NULL);
  g_setenv ("HOME", home, TRUE);
  set_folder ("XDG_CONFIG_HOME", home, ".config");
  set_folder ("XDG_CACHE_HOME", home, ".cache");
  set_folder ("XDG_DATA_HOME", home, ".local/share");
  set_folder ("XDG_STATE_HOME", home, ".local/state");
  set_folder ("MESA_SHADER_CACHE_DIR", sandbox, "shaders");
  g_test_init (argc, argv, NULL);
}

void
test_init (int *argc, char ***argv)
{
  init (argc, argv, NULL);
}

void
test_init_with_display (int *argc, char ***argv)
{
  init (argc, argv, "--display");
}

static void
put_folders_aside (void)
{
  static guint n_cases;
  g_autofree char *aside = g_strdup_printf ("%s-%u", home, ++n_cases);

  if (g_rename (home, aside) != 0)
    g_error ("Cannot move %s aside: %s", home, g_strerror (errno));
}

static void
run_case (gconstpointer data)
{
  const TestCase *test = data;
  g_autofree gpointer fixture = g_malloc0 (test->fixture_size);

  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
  if (test->plain != NULL) {
    test->plain ();
  } else if (test->with_data != NULL) {
    test->with_data (test->data);
  } else {
    test->set_up (fixture, test->data);
    test->with_fixture (fixture, test->data);
    test->tear_down (fixture, test->data);
  }
  put_folders_aside ();
}

void
test_add_case (const char *path, TestCase test)
{
  /* They stay within reach, since GLib would free only those that it runs. */
  static GSList *cases;

  cases = g_slist_prepend (cases, g_memdup2 (&test, sizeof test));
  g_test_add_data_func (path, cases->data, run_case);
}

void
build_german_locale (void)
{
  g_autofree char *locale = g_build_filename (sandbox, GERMAN, NULL);
  const char *const argv[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", locale, NULL };
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                     NULL) ||
      status != 0)
    g_error ("localedef needs the sources of the locales, which on Debian are in the package locales");
  g_setenv ("LOCPATH", sandbox, TRUE);
}
