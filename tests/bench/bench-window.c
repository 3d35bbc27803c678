/* How quickly the real window answers. */
#include "tests/bench/support.h"
#include "tests/widgets/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* When the frame clock passed each point of the latest frame. */
typedef struct {
  double begun;
  double laid_out;
  double painted;
} Frame;

static void
note_time (double *time)
{
  *time = now ();
}

static void
watch_frames (CsWindow *window, Frame *frame)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (note_time), &frame->begun);
  g_signal_connect_data (clock, "layout", G_CALLBACK (note_time), &frame->laid_out, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (note_time), &frame->painted);
}

/* Types each query letter by letter, then deletes it likewise. A keystroke's cost is its handlers and the
 * layout that follows, leaving out the wait for the frame to begin. */
static void
bench_search (CsWindow *window, Frame *frame)
{
  static const char *const queries[] = { "3005p06", "brick 2 x 4", "minifig torso", "zzz", "technic axle" };
  GtkEditable *entry = find_type (window->browser, GTK_TYPE_SEARCH_ENTRY);
  g_autoptr (GArray) answered = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) painted = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < G_N_ELEMENTS (queries); i++) {
    int len = (int) strlen (queries[i]);

    for (int key = 0; key < 2 * len; key++) {
      double start = now (), handled, cost;
      int position = key;

      if (key < len)
        gtk_editable_insert_text (entry, queries[i] + key, 1, &position);
      else
        gtk_editable_delete_text (entry, 2 * len - key - 1, -1);
      handled = now ();
      wait_until (frame->painted > handled);
      cost = handled - start + MAX (frame->laid_out - frame->begun, 0);
      g_array_append_val (answered, cost);
      cost = handled - start + frame->painted - frame->begun;
      g_array_append_val (painted, cost);
      settle (window);
    }
  }

  printf ("\nwindow: %u search keystrokes among %u parts\n", answered->len,
          cs_library_manager_get_catalog (window->libraries)->catalog->n_parts);
  print_at_most ("to filter and lay out, median", 1000 * percentile (answered, 50), 16, "ms");
  print_at_most ("to filter and lay out, worst", 1000 * percentile (answered, 100), 16, "ms");
  printf ("  %-44s%9.2f ms\n", "with GTK's painting, median", 1000 * percentile (painted, 50));
}

static void
bench_orbit (CsWindow *window, Frame *frame)
{
  CsGlView *view = cs_viewport_get_view (window->viewport);
  g_autoptr (GArray) moving = g_array_new (FALSE, FALSE, sizeof (double));
  double start;

  for (int step = 0; step < 36; step++) {
    CsCamera camera = cs_gl_view_get_camera (view);
    double cost;

    start = now ();
    cs_camera_orbit (&camera, 10, 0);
    cs_gl_view_set_camera (view, camera, FALSE);
    wait_until (frame->painted > start);
    cost = frame->painted - frame->begun;
    g_array_append_val (moving, cost);
  }
  start = now ();
  wait_until (!cs_gl_view_is_drawing (view));

  printf ("\nwindow: orbiting the Millennium Falcon\n");
  printf ("  %-44s%9.2f ms\n", "a whole frame while moving, median", 1000 * percentile (moving, 50));
  printf ("  %-44s%9.2f ms\n", "from then to the refined picture", 1000 * (now () - start));
}

/* As a wheel does that is turned fast. The frame's time includes the rows that the scrolling brings in. */
static void
bench_scroll (CsWindow *window, Frame *frame, GType view, const char *title)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (find_type (window->browser, view));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (double));

  for (int step = 0; step < 200; step++) {
    double start = now (), handled, cost;

    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + 60);
    handled = now ();
    wait_until (frame->painted > handled);
    cost = handled - start + frame->painted - frame->begun;
    g_array_append_val (frames, cost);
  }
  printf ("  %-44s%9.2f ms, 95th percentile %.2f ms\n", title, 1000 * percentile (frames, 50),
          1000 * percentile (frames, 95));
}

/* @start is when this process was started, on the monotonic clock. */
static void
bench_library (const char *path, const char *start)
{
  CsWindow *window = start_window ((const char *[]){ path, NULL }, NULL);
  double begun = g_ascii_strtod (start, NULL) / G_TIME_SPAN_SECOND;
  Frame frame = { 0 };

  watch_frames (window, &frame);
  wait_until (count_rows (window) > 0);
  wait_for_frame (GTK_WIDGET (window));
  printf ("\nwindow: %u parts\n", count_rows (window));
  printf ("  %-44s%9.2f ms\n", "from starting to the first rows, painted", 1000 * (now () - begun));
  bench_scroll (window, &frame, GTK_TYPE_LIST_VIEW, "a frame of the list while it is checked");
  while (cs_library_check_is_running (cs_library_manager_get_check (window->libraries)))
    g_main_context_iteration (NULL, TRUE);
  settle (window);
  bench_scroll (window, &frame, GTK_TYPE_LIST_VIEW, "a frame of the list afterwards");
  bench_search (window, &frame);
  gtk_widget_activate_action (GTK_WIDGET (window), "browser.view", "s", "grid");
  settle (window);
  bench_scroll (window, &frame, GTK_TYPE_GRID_VIEW, "a frame of the grid while it is drawn");
  close_window (window);
}

/* bench-scale runs it with the two arguments of bench_library(). */
int
main (int argc, char **argv)
{
  Frame frame = { 0 };
  CsWindow *window;

  driver_init (&argc, &argv);
  if (argc == 3) {
    bench_library (argv[1], argv[2]);
    return 0;
  }
  window = open_window ((const char *[]){ data_path ("custom-parts"), data_path ("ldraw"), NULL }, NULL);
  watch_frames (window, &frame);
  bench_search (window, &frame);
  close_window (window);

  window = open_window ((const char *[]){ data_path ("ldraw-colliders"), data_path ("ldraw"), NULL },
                        data_path ("models/10179-1 - Millennium Falcon - UCS.mpd"));
  watch_frames (window, &frame);
  bench_orbit (window, &frame);
  close_window (window);
  return 0;
}
