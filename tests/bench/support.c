#include "tests/bench/support.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

double
now (void)
{
  return (double) g_get_monotonic_time () / G_TIME_SPAN_SECOND;
}

static const char *
path_in (const char *variable, const char *name)
{
  g_autofree char *path = NULL;

  if (g_getenv (variable) == NULL)
    g_error ("%s is not set; run this through ./dev bench", variable);
  path = g_build_filename (g_getenv (variable), name, NULL);
  return g_intern_string (path);
}

const char *
data_path (const char *name)
{
  return path_in ("COLLIDERSCOPE_TEST_DATA", name);
}

const char *
output_path (const char *name)
{
  return path_in ("COLLIDERSCOPE_BENCH_OUTPUT", name);
}

GPtrArray *
command_new (const char *first, ...)
{
  GPtrArray *command = g_ptr_array_new_null_terminated (8, g_free, TRUE);
  va_list args;

  va_start (args, first);
  for (const char *word = first; word != NULL; word = va_arg (args, const char *))
    g_ptr_array_add (command, g_strdup (word));
  va_end (args);
  return command;
}

Cost
run_once (const GPtrArray *command)
{
  const GSpawnFlags flags =
    G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
  g_autoptr (GError) error = NULL;
  double start = now ();
  struct rusage usage;
  int status;
  GPid pid;

  if (!g_spawn_async (NULL, (char **) command->pdata, NULL, flags, NULL, NULL, &pid, &error))
    g_error ("%s", error->message);
  if (wait4 (pid, &status, 0, &usage) != pid || !WIFEXITED (status) || WEXITSTATUS (status) > 1)
    g_error ("%s failed", (const char *) command->pdata[0]);
  return (Cost){ .seconds = now () - start, .megabytes = (double) usage.ru_maxrss / 1024 };
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
percentile (GArray *values, guint percent)
{
  g_array_sort (values, compare_doubles);
  return g_array_index (values, double, (values->len - 1) * percent / 100);
}

void
race (const GPtrArray *ours, const GPtrArray *peer, int n_runs, Cost costs[2])
{
  GArray *times[] = { g_array_new (FALSE, FALSE, sizeof (double)),
                      g_array_new (FALSE, FALSE, sizeof (double)) };

  costs[0] = costs[1] = (Cost){ 0 };
  for (int run = 0; run < 2 * (n_runs + 1); run++) {
    Cost cost = run_once (run % 2 == 0 ? ours : peer);

    if (run < 2)
      continue;
    g_array_append_val (times[run % 2], cost.seconds);
    costs[run % 2].megabytes = fmax (costs[run % 2].megabytes, cost.megabytes);
  }
  for (int i = 0; i < 2; i++) {
    costs[i].seconds = percentile (times[i], 0);
    costs[i].median = percentile (times[i], 50);
    g_array_unref (times[i]);
  }
}

void
print_race (const char *title, const char *peer, const Cost costs[2])
{
  printf ("\n%s\n", title);
  for (int i = 0; i < 2; i++)
    printf ("  %-44s%9.1f ms%7.0f MB\n", i == 0 ? "Colliderscope" : peer, 1000 * costs[i].seconds,
            costs[i].megabytes);
}

static void
print_goal (const char *what, double value, const char *bound, double goal, const char *unit, gboolean met)
{
  printf ("  %-44s%9.2f %-3s  goal: %s %g, %s\n", what, value, unit, bound, goal, met ? "met" : "MISSED");
  fflush (stdout);
}

void
print_at_most (const char *what, double value, double goal, const char *unit)
{
  print_goal (what, value, "at most", goal, unit, value <= goal);
}

void
print_at_least (const char *what, double value, double goal, const char *unit)
{
  print_goal (what, value, "at least", goal, unit, value >= goal);
}
