#include "tests/cli/support.h"

#include <sys/wait.h>

Run *
run_program (const char *const *argv)
{
  Run *run = g_new0 (Run, 1);
  g_auto (GStrv) env = g_environ_unsetenv (g_get_environ (), "DISPLAY");
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = NULL;
  int status;

  /* tests/meson.build gives the reasons. The program may draw, so it does without exact stacks. */
  env = g_environ_setenv (env, "ASAN_OPTIONS", "exitcode=99:intercept_tls_get_addr=0", TRUE);
  g_spawn_sync (scratch (""), (char **) argv, env, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->out, &run->err,
                &status, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (status) || WEXITSTATUS (status) > 2)
    g_error ("%s crashed: %s", argv[0], run->err);
  run->status = WEXITSTATUS (status);

  if (run->out[0] == '{') {
    root = json_from_string (run->out, &error);
    g_assert_no_error (error);
    run->json = json_node_dup_object (root);
  }
  return run;
}

void
run_free (Run *run)
{
  g_free (run->out);
  g_free (run->err);
  g_clear_pointer (&run->json, json_object_unref);
  g_free (run);
}

gboolean
is_left_out (const char *arguments)
{
  return g_getenv ("WINDOWS_TEST_LACKS_JSON") != NULL &&
         g_regex_match_simple ("\\.nt(sn|md|mh)\\b", arguments, 0, 0);
}

const char *
query (const Run *run, const char *path)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), run->json);
  g_autoptr (JsonNode) result = json_path_query (path, root, NULL);
  g_autofree char *text = json_to_string (result, FALSE);

  return g_intern_string (g_strdelimit (text, "\"", '\''));
}
