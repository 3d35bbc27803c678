/* Timing, and printing a figure beside its goal. A missed goal is reported, and fails nothing. */
#pragma once

#include <glib.h>

typedef struct {
  double seconds; /* The best of the runs */
  double megabytes;
  double median; /* Of the runs of a race */
} Cost;

double now (void);

/* A path in COLLIDERSCOPE_TEST_DATA. Like the next, it lives until the program ends. */
const char *data_path (const char *name);

/* A path in COLLIDERSCOPE_BENCH_OUTPUT, a folder that `./dev bench` removes afterwards. */
const char *output_path (const char *name);

/* A command line, from words up to a NULL. */
GPtrArray *command_new (const char *first, ...) G_GNUC_NULL_TERMINATED;

Cost run_once (const GPtrArray *command);

/* It sorts @values, an array of double. */
double percentile (GArray *values, guint percent);

/* Runs the two in turns, after one run each to warm the caches, so that both meet the same machine. */
void race (const GPtrArray *ours, const GPtrArray *peer, int n_runs, Cost costs[2]);

void print_race (const char *title, const char *peer, const Cost costs[2]);
void print_at_most (const char *what, double value, double goal, const char *unit);
void print_at_least (const char *what, double value, double goal, const char *unit);
