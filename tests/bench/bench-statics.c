/* The masses of bricks, and how the statics scale. */
#include "tests/bench/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A hollow tower of 2 x 4 bricks in bond, with 14 in each layer, on a baseplate. */
static const char *
put_tower (const char *name, int n_layers)
{
  g_autoptr (GString) text = g_string_new ("1 2 0 0 0 1 0 0 0 1 0 0 0 1 4186.dat\n");

  for (int i = 0; i < 14 * n_layers; i++) {
    int place = i % 14, side = place % 2 == 0 ? 140 : -140;
    int along = place < 8 ? 80 * (place / 2) - 120 : 80 * (place / 2 - 5);
    gboolean is_along_x = (place < 8) == (i / 14 % 2 == 0);

    g_string_append_printf (text, "1 4 %d %d %d %s 3001.dat\n", is_along_x ? along : side, -24 * (i / 14 + 1),
                            is_along_x ? side : along,
                            is_along_x ? "1 0 0 0 1 0 0 0 1" : "0 0 1 0 1 0 -1 0 0");
  }
  g_file_set_contents (output_path (name), text->str, -1, NULL);
  return output_path (name);
}

static GPtrArray *
verify_new (const char *variable, const char *model)
{
  return command_new ("env", "XDG_CACHE_HOME=/dev/null", g_getenv (variable), "verify", "--json", "--library",
                      data_path ("ldraw"), model, NULL);
}

static void
bench_masses (void)
{
  static const struct {
    const char *part;
    double grams;
  } published[] = { { "3005", 0.43 }, { "3004", 0.81 }, { "3010", 1.57 }, { "3009", 2.28 },
                    { "3008", 3.03 }, { "3003", 1.15 }, { "3001", 2.16 }, { "2456", 3.23 } };
  double worst = 0;

  for (guint i = 0; i < G_N_ELEMENTS (published); i++) {
    g_autofree char *line = g_strdup_printf ("1 4 0 0 0 1 0 0 0 1 0 0 0 1 %s.dat\n", published[i].part);
    g_autoptr (GPtrArray) command = verify_new ("COLLIDERSCOPE_CLI", output_path ("brick.ldr"));
    g_autofree char *out = NULL;

    g_file_set_contents (output_path ("brick.ldr"), line, -1, NULL);
    g_ptr_array_add (command, NULL);
    if (!g_spawn_sync (NULL, (char **) command->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL,
                       NULL, NULL) ||
        strstr (out, "\"grams\":") == NULL)
      g_error ("%s was not weighed", published[i].part);
    worst = fmax (worst, fabs (g_ascii_strtod (strstr (out, "\"grams\":") + strlen ("\"grams\":"), NULL) /
                                 published[i].grams -
                               1));
  }
  printf ("\nmasses of eight bricks, against those of StableLego\n");
  print_at_most ("the largest difference", 100 * worst, 10, "%");
}

static void
compare (const char *title, const char *model, const char *peer_title, const char *variable,
         const char *peer_model, double goal)
{
  g_autoptr (GPtrArray) ours = verify_new ("COLLIDERSCOPE_CLI", model),
                        peer = verify_new (variable, peer_model);
  Cost costs[2];

  race (ours, peer, 2, costs);
  print_race (title, peer_title, costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, goal, "");
}

int
main (int argc, char **argv)
{
  const char *falcon = data_path ("models/10179-1 - Millennium Falcon - UCS.mpd"),
             *tower = put_tower ("tower.ldr", 275);

  bench_masses ();
  compare ("verify of the Falcon, with no cache", falcon, "the baseline", "COLLIDERSCOPE_BASELINE_CLI",
           falcon, 2);
  compare ("verify of a tower of 3,850 bricks", tower, "the baseline's Falcon", "COLLIDERSCOPE_BASELINE_CLI",
           falcon, 2);
  compare ("verify of a tower of 3,850 bricks", tower, "one of 392", "COLLIDERSCOPE_CLI",
           put_tower ("small.ldr", 28), 20);
  return 0;
}
