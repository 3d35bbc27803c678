/* What one step of a drag costs, in a small scene and in a large one. */
#include "src/commands/drag.h"
#include "tests/bench/support.h"
#include "tests/document/support.h"
#include "tests/widgets/driver.h"

#include <stdio.h>

#define SMALL 1000
#define LARGE 50000
#define N_STEPS 400
#define N_WINDOW_STEPS 20
#define N_RUNS 7

/* Actors stand in rows of this many. */
#define ROW 32

static const char *
write_text (const char *name, const char *text)
{
  const char *path = output_path (name);

  if (!g_file_set_contents (path, text, -1, NULL))
    g_error ("Cannot write %s", path);
  return path;
}

/* Dynamic boxes, a metre apart. */
static const char *
write_level (guint count)
{
  g_autofree char *name = g_strdup_printf ("%u.ntsn", count);
  g_autoptr (GString) text = g_string_new ("{\"entities\": [\n");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text,
                            "%s{\"name\": \"crate %u\", \"transform\": {\"position\": [%u, 0, %u]}, "
                            "\"rigidbody\": {\"isStatic\": false}, \"collidable\": {\"type\": \"Box\", "
                            "\"halfExtent\": [0.5, 0.5, 0.5]}}\n",
                            i > 0 ? "," : "", i, 2 * (i % ROW), 2 * (i / ROW));
  return write_text (name, g_string_append (text, "]}\n")->str);
}

/* Bricks of the sample, and among them in second place one other part, whose box is the one to be dragged. */
static const char *
write_model (guint count)
{
  g_autofree char *name = g_strdup_printf ("%u.ldr", count);
  g_autoptr (GString) text = g_string_new (NULL);

  write_text ("odd.dat", TRIANGLE);
  write_text ("odd.col", UPRIGHT "0 12 0 9 11 9\n");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "1 4 %u 0 %u 1 0 0 0 1 0 0 0 1 %s\n", 40 * (i % ROW), 40 * (i / ROW),
                            i == 1 ? "odd.dat" : "3005.dat");
  return write_text (name, text->str);
}

typedef struct {
  const char *title;
  const char *(*write) (guint count);
  CsTool tool;
  guint shape; /* CS_NO_INDEX to drag the actor */
  float reach; /* Far enough to run into the neighbours */
} Case;

/* The seconds for one step, on average over a drag. */
static double
drag_once (CsDocument *document, const Case *c, int n_steps)
{
  CsDrag *drag;
  double start, seconds;

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (1, c->shape));
  drag = cs_drag_begin (document, c->tool, c->tool == CS_TOOL_RESIZE ? 1 : 0);
  start = now ();
  for (int step = 1; step <= n_steps; step++)
    cs_drag_update (drag, c->reach * (float) step / (float) n_steps, 0);
  seconds = (now () - start) / n_steps;

  if (cs_document_get_analysis (document)->clashes->diagnostics.len == 0)
    g_error ("The drag met nothing");
  cs_drag_end (drag, FALSE);
  return seconds;
}

static void
bench (const Case *c)
{
  /* Both are written before either is opened, which would take the writing for a change. */
  const char *small = c->write (SMALL), *large = c->write (LARGE);
  CsDocument *documents[] = { open_document (small), open_document (large) };
  double best[] = { INFINITY, INFINITY };

  for (int run = 0; run < 2 * N_RUNS; run++)
    best[run % 2] = fmin (best[run % 2], drag_once (documents[run % 2], c, N_STEPS));

  printf ("\none step of a drag: %s\n", c->title);
  for (int i = 0; i < 2; i++) {
    printf ("  %7u %-36s%9.3f ms\n", scene_in (documents[i])->actors.len, "actors", 1000 * best[i]);
    close_document (documents[i]);
  }
  print_at_most ("times as long", best[1] / best[0], 1.5, "x");
}

/* With a window on the document, a step also refills its panels and lists what to draw. Drawing is not
 * counted. */
static void
bench_window (const Case *c)
{
  static const guint counts[] = { SMALL, LARGE };

  printf ("\nthe same with a window's handlers: %s\n", c->title);
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++) {
    CsWindow *window = open_window (NULL, c->write (counts[i]));
    double best = INFINITY;

    for (int run = 0; run < N_RUNS; run++)
      best = fmin (best, drag_once (window->document, c, N_WINDOW_STEPS));
    printf ("  %7u %-36s%9.3f ms\n", counts[i], "actors", 1000 * best);
    close_window (window);
  }
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "moving an actor of a level", write_level, CS_TOOL_MOVE, CS_NO_INDEX, 8 },
    { "resizing a shape in a level", write_level, CS_TOOL_RESIZE, 0, 8 },
    { "resizing a box of a part in a model", write_model, CS_TOOL_RESIZE, 0, 160 },
  };

  driver_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    bench (&cases[i]);
  bench_window (&cases[0]);
  return 0;
}
