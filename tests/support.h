/* What tests of every layer share. It needs only GLib. */
#pragma once

#include "collision/math/aabb.h"

#include <glib.h>

/* The start of a .col line for a box that is not rotated. */
#define UPRIGHT "9 0 1 0 0 0 1 0 0 0 1 "

/* The numbers of a type 1 line that changes nothing. */
#define IN_PLACE " 0 0 0 1 0 0 0 1 0 0 0 1 "

#define assert_vec3(actual, want_x, want_y, want_z, tolerance) \
  G_STMT_START                                                 \
  {                                                            \
    CsVec3 got = (actual);                                     \
    g_assert_cmpfloat_with_epsilon (got.x, want_x, tolerance); \
    g_assert_cmpfloat_with_epsilon (got.y, want_y, tolerance); \
    g_assert_cmpfloat_with_epsilon (got.z, want_z, tolerance); \
  }                                                            \
  G_STMT_END

#define assert_contains(text, part) g_assert_cmpstr (find_or_whole (text, part), ==, part)

/* @part if @text contains it, else @text, so that a failed assertion shows it. */
const char *find_or_whole (const char *text, const char *part);

/* Starts GLib's tests with a home folder of their own for each, and no library in sight. */
void test_init (int *argc, char ***argv);

/* Instead of that, for tests that draw: one new home folder for them all, which the second removes. They need
 * the system's icons, schemas and drivers. */
void test_init_with_home (int *argc, char ***argv);
void test_remove_home (void);

/* Runs the tests, and then test_remove_home(). */
int test_run_with_home (void);

/* A path in the test's own folder. The string lives until the program ends. */
const char *scratch (const char *name);

/* Writes a file there, with its folders, and returns its path. */
const char *put_file (const char *name, const char *text);
const char *put_bytes (const char *name, const void *data, gsize len);
char *get_file (const char *path);

#define GERMAN "de_DE.UTF-8"

/* Builds that locale in the home folder, for this program and those that it runs to choose. */
void build_german_locale (void);

/* What the program has allocated and not freed. */
gsize count_heap_bytes (void);

/* A path in COLLIDERSCOPE_TEST_DATA. Without that it marks the test as skipped, and returns NULL. */
const char *real_data (const char *name);

float random_float (GRand *rand, float low, float high);
CsVec3 random_point (GRand *rand, float reach);

/* A rotation, and a translation of up to @reach along each axis. */
CsTransform random_motion (GRand *rand, float reach);
