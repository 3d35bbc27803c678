#include "tests/api/support.h"

/* g_intern_string() leaks its table each time that grows, and these strings are thousands. */
static const char *
keep (const char *text)
{
  static GStringChunk *strings;
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (strings == NULL)
    strings = g_string_chunk_new (4096);
  return text != NULL ? g_string_chunk_insert_const (strings, text) : NULL;
}

static void
assert_no_failure (const ColliderscopeError *error)
{
  g_assert_cmpstr (error != NULL ? error->message : NULL, ==, NULL);
}

ColliderscopeParts *
open_parts (const char *library)
{
  ColliderscopeError *error = NULL;
  ColliderscopeParts *parts = colliderscope_parts_open ((const char *[]){ library, NULL }, &error);

  assert_no_failure (error);
  return parts;
}

ColliderscopeBuild *
load_text (ColliderscopeParts *parts, const char *text)
{
  ColliderscopeError *error = NULL;
  ColliderscopeBuild *build = colliderscope_build_load_text (parts, text, strlen (text), NULL, &error);

  assert_no_failure (error);
  return build;
}

const char *
list_ids (ColliderscopeIds ids)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (size_t i = 0; i < ids.count; i++)
    g_string_append_printf (text, "%s%d", i > 0 ? " " : "", (int) ids.items[i]);
  return keep (text->str);
}

const char *
get_text (ColliderscopeBuild *build)
{
  ColliderscopeError *error = NULL;
  char *text = colliderscope_build_write_text (build, &error);
  const char *kept = keep (text);

  assert_no_failure (error);
  colliderscope_free (text);
  return kept;
}

const char *
get_json (ColliderscopeBuild *build)
{
  g_autoptr (GRegex) varying = g_regex_new ("\"file\": \"[^\"]*\"|\"seconds\": [0-9.]+", 0, 0, NULL);
  ColliderscopeError *error = NULL;
  g_autoptr (ColliderscopeVerdict) verdict = colliderscope_build_verify (build, NULL, 0, NULL, &error);
  char *json = colliderscope_verdict_write_json (verdict);
  g_autofree char *steady = NULL;

  assert_no_failure (error);
  steady = g_regex_replace_literal (varying, json, -1, 0, "", 0, NULL);
  colliderscope_free (json);
  return keep (steady);
}

const char *
try_part (ColliderscopeBuild *build, const char *name, const double *position, const double *rotation)
{
  ColliderscopeError *error = NULL;
  g_autoptr (ColliderscopeFit) fit = colliderscope_build_test (build, name, position, rotation, &error);
  g_autofree char *text = NULL;

  assert_no_failure (error);
  text = g_strdup_printf ("collides %s; joins %s", list_ids (fit->collides), list_ids (fit->joins));
  return keep (text);
}

void
take_error (ColliderscopeError **error, ColliderscopeErrorCode code, const char *words)
{
  g_assert_nonnull (*error);
  assert_contains ((*error)->message, words);
  g_assert_cmpint ((*error)->code, ==, code);
  g_clear_pointer (error, colliderscope_free);
}
