/* How quickly the real window answers. */
#include "tests/bench/support.h"
#include "tests/ui/driver.h"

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

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
percentile (GArray *values, double share)
{
  g_array_sort (values, compare_doubles);
  return 1000 * g_array_index (values, double, (guint) (share * (values->len - 1)));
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
          cs_collection_get_listing (window->collection)->catalog->n_parts);
  print_at_most ("to filter and lay out, median", percentile (answered, 0.5), 16, "ms");
  print_at_most ("to filter and lay out, worst", percentile (answered, 1), 16, "ms");
  printf ("  %-44s%9.2f ms\n", "with GTK's painting, median", percentile (painted, 0.5));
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
  wait_until (!cs_gl_view_get_frame (view)->draft);
  start = now ();
  gtk_gl_area_queue_render (GTK_GL_AREA (view));
  wait_until (frame->painted > start);

  printf ("\nwindow: orbiting the Millennium Falcon\n");
  printf ("  %-44s%9.2f ms\n", "a whole frame while moving, median", percentile (moving, 0.5));
  printf ("  %-44s%9.2f ms\n", "the frame at rest", 1000 * (frame->painted - frame->begun));
}

int
main (int argc, char **argv)
{
  Frame frame = { 0 };
  CsWindow *window;

  driver_init (&argc, &argv);
  window = open_window ((const char *[]){ data_path ("custom-parts"), data_path ("ldraw"), NULL }, NULL);
  watch_frames (window, &frame);
  bench_search (window, &frame);
  close_window (window);

  window = open_window ((const char *[]){ data_path ("ldraw-colliders"), data_path ("ldraw"), NULL },
                        data_path ("models/10179-1 - Millennium Falcon - UCS.mpd"));
  watch_frames (window, &frame);
  bench_orbit (window, &frame);
  close_window (window);
  test_remove_home ();
  return 0;
}
