#include "tests/support.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <string.h>

const char *
find_or_whole (const char *text, const char *part)
{
  return text != NULL && strstr (text, part) != NULL ? part : text;
}

void
test_init (int *argc, char ***argv)
{
  g_unsetenv ("LDRAWDIR");

  /* No prefix can be made here. One in the test's home would hold a link to /, and GLib follows links when it
   * deletes that home. */
  g_setenv ("WINEPREFIX", "/dev/null/wine", TRUE);
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

static char *shared_home;

void
test_init_with_home (int *argc, char ***argv)
{
  shared_home = g_dir_make_tmp ("colliderscope-XXXXXX", NULL);
  g_assert_nonnull (shared_home);
  g_setenv ("HOME", shared_home, TRUE);
  g_unsetenv ("XDG_CONFIG_HOME");
  g_unsetenv ("XDG_DATA_HOME");
  g_unsetenv ("XDG_CACHE_HOME");
  g_test_init (argc, argv, NULL);
}

void
test_remove_home (void)
{
  g_spawn_sync (NULL, (char *[]){ "rm", "-rf", shared_home, NULL }, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                NULL, NULL, NULL, NULL);
}

int
test_run_with_home (void)
{
  int status = g_test_run ();

  test_remove_home ();
  return status;
}

const char *
scratch (const char *name)
{
  /* Not interned, since GLib leaks its table of those whenever that grows. */
  static GStringChunk *paths;
  g_autofree char *path =
    g_strdelimit (g_build_filename (g_get_home_dir (), name, NULL), G_DIR_SEPARATOR_S, '/');

  if (paths == NULL)
    paths = g_string_chunk_new (4096);
  g_mkdir_with_parents (g_get_home_dir (), 0700);
  return g_string_chunk_insert_const (paths, path);
}

const char *
put_bytes (const char *name, const void *data, gsize len)
{
  g_autofree char *folder = g_path_get_dirname (scratch (name));
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (scratch (name), data, (gssize) len, G_FILE_SET_CONTENTS_CONSISTENT, 0644, &error);
  g_assert_no_error (error);
  return scratch (name);
}

const char *
put_file (const char *name, const char *text)
{
  return put_bytes (name, text, strlen (text));
}

char *
get_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

const char *
real_data (const char *name)
{
  const char *folder = g_getenv ("COLLIDERSCOPE_TEST_DATA");
  g_autofree char *path = NULL;

  if (folder == NULL || *folder == '\0') {
    g_test_skip ("COLLIDERSCOPE_TEST_DATA is not set");
    return NULL;
  }
  path = g_build_filename (folder, name, NULL);
  return g_intern_string (path);
}

float
random_float (GRand *rand, float low, float high)
{
  return (float) g_rand_double_range (rand, low, high);
}

CsVec3
random_point (GRand *rand, float reach)
{
  float x = random_float (rand, -reach, reach);
  float y = random_float (rand, -reach, reach);

  return cs_vec3 (x, y, random_float (rand, -reach, reach));
}

CsTransform
random_motion (GRand *rand, float reach)
{
  CsVec3 axis = cs_vec3_normalize (random_point (rand, 1));
  CsTransform motion = cs_transform_rotation (axis, random_float (rand, 0, 360));

  motion.origin = random_point (rand, reach);
  return motion;
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
size_t __sanitizer_get_current_allocated_bytes (void);

gsize
count_heap_bytes (void)
{
  return __sanitizer_get_current_allocated_bytes ();
}
#elif defined(G_OS_WIN32)
gsize
count_heap_bytes (void)
{
  _HEAPINFO block = { 0 };
  gsize total = 0;

  while (_heapwalk (&block) == _HEAPOK)
    total += block._useflag == _USEDENTRY ? block._size : 0;
  return total;
}
#else
gsize
count_heap_bytes (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return heap.uordblks + heap.hblkhd;
}
#endif

void
build_german_locale (void)
{
  const char *const argv[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", scratch (GERMAN), NULL };
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                     NULL) ||
      status != 0)
    g_error ("localedef needs the sources of the locales, which on Debian are in the package locales");
  g_setenv ("LOCPATH", scratch (""), TRUE);
  g_unsetenv ("LANGUAGE");
}
