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

/* Starts GLib's tests. A program that is not in tests/sandbox yet is started again there, so call it first.
 * With the second, the sandbox has an X server. */
void test_init (int *argc, char ***argv);
void test_init_with_display (int *argc, char ***argv);

/* It has one of the three kinds of function. */
typedef struct {
  GTestFunc plain;
  GTestDataFunc with_data;
  GTestFixtureFunc set_up;
  GTestFixtureFunc with_fixture;
  GTestFixtureFunc tear_down;
  gsize fixture_size;
  gconstpointer data;
} TestCase;

/* Adds a case that starts with an empty home folder, and no settings, caches or libraries. */
void test_add_case (const char *path, TestCase test);

/* In place of g_test_add_func(), g_test_add_data_func() and g_test_add(). */
#define test_add(path, func) test_add_case (path, (TestCase){ .plain = (func) })
#define test_add_data(path, value, func) \
  test_add_case (path, (TestCase){ .with_data = (func), .data = (value) })
#define test_add_fixture(path, Fixture, value, before, func, after)           \
  test_add_case (path, (TestCase){ .set_up = (GTestFixtureFunc) (before),     \
                                   .with_fixture = (GTestFixtureFunc) (func), \
                                   .tear_down = (GTestFixtureFunc) (after),   \
                                   .fixture_size = sizeof (Fixture),          \
                                   .data = (value) })

/* A path in the test's own folder. The string lives until the program ends. */
const char *scratch (const char *name);

/* Writes a file there, with its folders, and returns its path. */
const char *put_file (const char *name, const char *text);
const char *put_bytes (const char *name, const void *data, gsize len);
char *get_file (const char *path);

#define GERMAN "de_DE.UTF-8"

/* Builds that locale in the sandbox, for this program and those that it runs to choose. */
void build_german_locale (void);

/* What the program has allocated and not freed. */
gsize count_heap_bytes (void);

/* A path in COLLIDERSCOPE_TEST_DATA. Without that it marks the test as skipped, and returns NULL. */
const char *real_data (const char *name);

float random_float (GRand *rand, float low, float high);
CsVec3 random_point (GRand *rand, float reach);

/* A rotation, and a translation of up to @reach along each axis. */
CsTransform random_motion (GRand *rand, float reach);
