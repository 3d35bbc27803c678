/* Running colliderscope-cli as a script would. */
#pragma once

#include "tests/support.h"

#include <json-glib/json-glib.h>

typedef struct {
  int status;
  char *out;
  char *err;
  JsonObject *json; /* If the output is an object */
} Run;

/* Runs a program with no display, in the test's own home folder. */
Run *run_program (const char *const *argv);
void run_free (Run *run);

#define run_cli(...) run_program ((const char *[]){ g_getenv ("COLLIDERSCOPE_CLI"), __VA_ARGS__, NULL })

/* Whether @arguments name a file of NutshellEngine, and the program is a Windows one that was built without
 * those. */
gboolean is_left_out (const char *arguments);

/* The result of a JSONPath query as compact JSON: always an array. It lives until the program ends. */
const char *query (const Run *run, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Run, run_free)
