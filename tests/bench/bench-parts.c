/* Whole commands against their peers. LeoCAD needs a display, whose start is not counted. */
#include "tests/bench/support.h"

#include <unistd.h>

static const char *cli;

static guint
add_files (GPtrArray *command, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (data_path (folder), 0, NULL);
  guint count = 0;

  /* Relative names keep the command line short, and spare the peer some path lookups. */
  for (const char *name; (name = g_dir_read_name (dir)) != NULL;) {
    if (g_str_has_suffix (name, ".dat") || g_str_has_suffix (name, ".col")) {
      g_ptr_array_add (command, g_build_filename (folder, name, NULL));
      count++;
    }
  }
  return count;
}

static void
bench_list (void)
{
  g_autoptr (GPtrArray) ours = command_new (cli, "list", "--library", "ldraw", NULL);
  g_autoptr (GPtrArray) peer = command_new ("head", "-qc", "512", NULL);
  g_autofree char *title = g_strdup_printf ("list: %u parts", add_files (peer, "ldraw/parts"));
  Cost costs[2];

  race (ours, peer, 9, costs);
  print_race (title, "head -qc 512", costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, 1.5, "");
}

/* The peer is spared the subfiles in ldraw/, which we also read. */
static void
bench_check (void)
{
  g_autoptr (GPtrArray) ours = command_new (cli, "check", "--library", "custom-parts", "--library", "ldraw",
                                            "custom-parts/collider", NULL);
  g_autoptr (GPtrArray) peer = command_new ("env", "LC_ALL=C", "wc", "-w", NULL);
  g_autofree char *title =
    g_strdup_printf ("check: %u colliders and their parts", add_files (peer, "custom-parts/collider"));
  Cost costs[2];

  add_files (peer, "custom-parts/parts");
  race (ours, peer, 3, costs);
  print_race (title, "LC_ALL=C wc -w", costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, 1, "");
  print_at_most ("memory", costs[0].megabytes, 300, "MB");
}

static void
race_leocad (const char *title, const char *colliders, const char *file, Cost costs[2])
{
  g_autoptr (GPtrArray) ours = command_new (cli, "render", "--library", colliders, "--library", "ldraw",
                                            "--size", "1280x800", "-o", output_path ("ours.png"), file, NULL);
  g_autoptr (GPtrArray) peer = command_new ("leocad", "-l", data_path ("ldraw"), "-w", "1280", "-h", "800",
                                            "-i", output_path ("peer.png"), data_path (file), NULL);

  race (ours, peer, 5, costs);
  print_race (title, "LeoCAD", costs);
}

static void
bench_render (void)
{
  Cost costs[2];

  race_leocad ("render: 3005p06 with its collider, 1280x800", "custom-parts",
               "custom-parts/parts/3005p06.dat", costs);
  print_at_least ("times as fast", costs[1].seconds / costs[0].seconds, 3, "");

  race_leocad ("render: the Millennium Falcon, 1280x800", "ldraw-colliders",
               "models/10179-1 - Millennium Falcon - UCS.mpd", costs);
  print_at_least ("times as fast, by the medians", costs[1].median / costs[0].median, 4, "");
  print_at_most ("memory over the peer's", costs[0].megabytes / costs[1].megabytes, 1, "");
}

int
main (int argc, char **argv)
{
  cli = g_getenv ("COLLIDERSCOPE_CLI");
  if (cli == NULL || chdir (data_path ("")) != 0)
    g_error ("Run this through ./dev bench");
  bench_list ();
  bench_check ();
  bench_render ();
  return 0;
}
