#include "tests/support.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <string.h>

const char *
find_or_whole (const char *text, const char *part)
{
  return text != NULL && strstr (text, part) != NULL ? part : text;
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
