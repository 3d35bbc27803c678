/* The longest that the window's main loop is held while the user works on something large. */
#include "src/commands/actor-commands.h"
#include "tests/bench/support.h"
#include "tests/widgets/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define FALCON "models/10179-1 - Millennium Falcon - UCS.mpd"
#define N_FALCONS 10
#define N_DIAGNOSTICS 100
#define N_EDITS 30

static double longest, last_poll;

/* Whatever the loop does, it does between two polls. */
static int
timed_poll (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  longest = fmax (longest, now () - last_poll);
  result = g_poll (fds, n_fds, timeout);
  last_poll = now ();
  return result;
}

static void
start_timing (void)
{
  longest = 0;
  last_poll = now ();
}

static void
report (CsWindow *window, const char *what, double goal)
{
  settle (window);
  print_at_most (what, 1000 * longest, goal, "ms");
  start_timing ();
}

static void
work_on_model (CsWindow *window, double goal)
{
  static const char *const modes[] = { "collider", "overlay", "part" };

  start_timing ();
  for (guint i = 0; i < G_N_ELEMENTS (modes); i++) {
    g_autofree char *title = g_strdup_printf ("the %s view, and turning it", modes[i]);

    gtk_widget_activate_action (GTK_WIDGET (window), "view.mode", "s", modes[i]);
    settle (window);
    press ("--delay", "60", "--repeat", "8", "Left");
    report (window, title, goal);
  }
  press ("d");
  settle (window);
  press ("Down");
  report (window, "flying to two clashes", goal);
  press ("ctrl+f", "b", "r");
  report (window, "searching the outline", goal);
}

static void
put (const char *name, const char *text)
{
  if (!g_file_set_contents (output_path (name), text, -1, NULL))
    g_error ("Cannot write %s", output_path (name));
}

/* Falcons side by side. */
static const char *
write_fleet (void)
{
  g_autoptr (GString) text = g_string_new ("0 FILE fleet\n");
  g_autofree char *falcon = get_file (data_path (FALCON));
  const char *name = strstr (falcon, "0 FILE ") + strlen ("0 FILE ");

  for (guint i = 0; i < N_FALCONS; i++)
    g_string_append_printf (text, "1 16 %u 0 %u 1 0 0 0 1 0 0 0 1 %.*s\n", 2400 * (i % 4), 2400 * (i / 4),
                            (int) strcspn (name, "\r\n"), name);
  put ("fleet.mpd", g_string_append (text, name - strlen ("0 FILE "))->str);
  return output_path ("fleet.mpd");
}

static void
bench_model (const char *title, const char *path, double goal)
{
  CsWindow *window =
    open_window ((const char *[]){ data_path ("ldraw-colliders"), data_path ("ldraw"), NULL }, NULL);

  printf ("\nthe main loop's longest hold: %s\n", title);
  start_timing ();
  cs_window_open (window, CS_TARGET_FILE, path);
  report (window, "opening it", goal);
  work_on_model (window, goal);
  printf ("  %-44s%9u\n", "parts", cs_document_get_analysis (window->document)->scene->actors.len);
  close_window (window);
}

/* It comes first, so that the process has held nothing else. */
static void
bench_fleet (void)
{
  struct rusage usage;

  bench_model ("ten Millennium Falcons", write_fleet (), 250);
  getrusage (RUSAGE_SELF, &usage);
  print_at_most ("the most memory at any time", (double) usage.ru_maxrss / 1024, 500, "MB");
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static const char *
write_crates (guint count, gboolean has_floor)
{
  g_autoptr (GString) text = g_string_new ("{\"entities\": [\n");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (
      text, "%s{\"transform\": {\"position\": [%u, %u, %u]}, \"rigidbody\": {\"isStatic\": false}%s}\n",
      i > 0 ? "," : "", 2 * (i % 100), 2 + i % 3, 2 * (i / 100),
      has_floor ? ", \"collidable\": {\"type\": \"Box\", \"halfExtent\": [0.5, 0.5, 0.5]}" : "");
  if (has_floor)
    g_string_append (text, ",{\"rigidbody\": {\"isStatic\": true}, \"collidable\": {\"type\": \"Box\", "
                           "\"halfExtent\": [500, 0.5, 500]}}");
  put ("crates.ntsn", g_string_append (text, "]}\n")->str);
  return output_path ("crates.ntsn");
}

static void
note_time (double *time)
{
  *time = now ();
}

/* An edit's cost is its handlers and the layout that follows, without the wait for the frame to begin. */
static void
bench_edit (void)
{
  CsWindow *window = open_window (NULL, write_crates (N_DIAGNOSTICS, FALSE));
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  double costs[N_EDITS], begun = 0, laid_out = 0;

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (note_time), &begun);
  g_signal_connect_data (clock, "layout", G_CALLBACK (note_time), &laid_out, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  cs_selection_set (cs_document_get_selection (window->document), cs_element_for_actor (0));
  for (int i = 0; i < N_EDITS; i++) {
    double start;

    settle (window);
    start = now ();
    gtk_widget_activate_action (GTK_WIDGET (window), "win.duplicate", NULL);
    costs[i] = now () - start;
    wait_for_frame (GTK_WIDGET (window));
    costs[i] += fmax (laid_out - begun, 0);
  }
  qsort (costs, N_EDITS, sizeof *costs, compare_doubles);
  printf ("\nduplicating an actor, with %u diagnostics showing\n",
          cs_document_get_analysis (window->document)->health->diagnostics->len);
  print_at_most ("to edit and lay out, median", 1000 * costs[N_EDITS / 2], 16, "ms");
  print_at_most ("to edit and lay out, worst", 1000 * costs[N_EDITS - 1], 16, "ms");
  cs_document_abandon (window->document);
  close_window (window);
}

static double
time_drop (guint count)
{
  CsWindow *window = open_window (NULL, write_crates (count, TRUE));
  g_autofree CsElement *crates = g_new (CsElement, count);
  double start, seconds;

  for (guint i = 0; i < count; i++)
    crates[i] = cs_element_for_actor (i);
  cs_selection_set_many (cs_document_get_selection (window->document), crates, count);
  settle (window);
  start = now ();
  gtk_widget_activate_action (GTK_WIDGET (window), "win.drop", NULL);
  seconds = now () - start;
  if (!cs_document_is_modified (window->document))
    g_error ("Nothing was dropped");
  printf ("  %7u %-36s%9.1f ms\n", count, "actors", 1000 * seconds);
  cs_document_abandon (window->document);
  close_window (window);
  return seconds;
}

int
main (int argc, char **argv)
{
  double fewer;

  driver_init (&argc, &argv);
  g_main_context_set_poll_func (NULL, timed_poll);
  bench_fleet ();
  bench_model ("the Millennium Falcon", data_path (FALCON), 100);
  bench_edit ();
  printf ("\ndropping every actor of a level\n");
  fewer = time_drop (10000);
  print_at_most ("times as long", time_drop (20000) / fewer, 2.5, "x");
  return 0;
}
