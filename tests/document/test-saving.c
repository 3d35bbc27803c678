#include "importers/library/custom-parts.h"
#include "tests/document/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define OLD UPRIGHT "1 2 3 4 5 6\n"
#define NEW UPRIGHT "-1 2 3 4 5 6\n"

static CsDocument *
open_and_edit (const char *path)
{
  CsDocument *document = open_document (path);

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  cs_edit_mirror_shapes (document, 0);
  settle_document (document);
  return document;
}

static void
assert_file (const char *path, const char *expected)
{
  g_autofree char *text = get_file (path);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_save (void)
{
  const char *path = put_file ("lib/3005.col", OLD);
  CsDocument *document = open_and_edit (path);

  cs_save_unref (save_document (document));
  assert_file (path, NEW);
  g_assert_false (cs_document_is_modified (document));
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_true (cs_document_is_modified (document));
  cs_save_unref (save_document (document));
  assert_file (path, OLD);
  close_document (document);
  g_assert_null (cs_recovery_find ());
}

static void
test_changed_on_disk (void)
{
  const char *path = put_file ("lib/3005.col", OLD);
  CsDocument *document = open_and_edit (path);
  g_autoptr (CsAnalysis) before = cs_analysis_ref (cs_document_get_analysis (document));
  g_autoptr (CsSave) save = NULL;

  put_file ("lib/3005.col", "theirs");
  wait_until (cs_document_get_analysis (document) != before);
  save = save_document (document);
  g_assert_cmpuint (save->in_the_way->len, ==, 1);
  assert_file (path, "theirs");
  save->existing = CS_OVERWRITE_REPLACE;
  cs_save_run (save, NULL);
  assert_file (path, NEW);
  close_document (document);
}

static void
test_protected (void)
{
  const char *path = put_file ("Studio 2.0/ldraw/collider/3005.col", OLD);
  CsDocument *document = open_and_edit (path);
  g_autoptr (CsSave) save = save_document (document);

  g_assert_nonnull (save->needs_path);
  assert_contains (save->suggestion.root, "CustomParts");
  put_file ("mine/Collider/other.col", "");
  cs_save_redirect (save, scratch ("mine/Collider"));
  cs_save_run (save, NULL);
  assert_file (path, OLD);
  assert_file (scratch ("mine/Collider/3005.col"), NEW);
  put_file ("a.zip", "");
  g_assert_true (cs_path_is_protected (scratch ("a.zip/collider/1.col")));
  close_document (document);
}

typedef enum {
  MISHAP_FULL_DISK,
  MISHAP_READ_ONLY,
  MISHAP_KILL,
} Mishap;

/* A limit on the size of files makes a write fail halfway, or with its signal left alone, kills the writer.
 */
static void
save_with_mishap (CsSave *save, Mishap mishap)
{
  struct rlimit limit = { 10, 10 }, none = { 0, 0 };

  setrlimit (RLIMIT_CORE, &none);
  if (mishap == MISHAP_READ_ONLY && geteuid () == 0 && setuid (65534) != 0)
    _exit (2);
  if (mishap != MISHAP_READ_ONLY) {
    signal (SIGXFSZ, mishap == MISHAP_KILL ? SIG_DFL : SIG_IGN);
    setrlimit (RLIMIT_FSIZE, &limit);
  }
  cs_save_run (save, NULL);
  _exit (save->n_written == 0 && (save->failure != NULL || save->needs_path != NULL) ? 0 : 1);
}

static void
test_mishap (gconstpointer data)
{
  Mishap mishap = GPOINTER_TO_INT (data);
  const char *path = put_file ("lib/3005.col", OLD);
  CsDocument *document = open_and_edit (path);
  g_autoptr (CsSave) save = cs_document_list_unsaved (document);
  int status;

  g_chmod (scratch ("lib"), mishap == MISHAP_READ_ONLY ? 0555 : 0755);
  if (fork () == 0)
    save_with_mishap (save, mishap);
  wait (&status);
  g_chmod (scratch ("lib"), 0755);
  g_assert_cmpint (mishap == MISHAP_KILL ? WTERMSIG (status) : status, ==,
                   mishap == MISHAP_KILL ? SIGXFSZ : 0);
  assert_file (path, OLD);

  g_assert_null (cs_recovery_find ());
  close_document (document);
  document = open_document (NULL);
  cs_document_recover_async (document, cs_recovery_find (), NULL, NULL, NULL);
  settle_document (document);
  g_assert_true (cs_document_is_modified (document));
  cs_save_unref (save_document (document));
  assert_file (path, NEW);
  close_document (document);
  g_assert_null (cs_recovery_find ());
}

static void
test_version_1 (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "colliderscope", "recovery", NULL);
  g_autofree char *path = g_build_filename (folder, "1.edits", NULL);
  CsDocument *document = open_document (NULL);
  g_autoptr (GBytes) bytes = NULL;

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents (
    path,
    "[Recovery]\nversion=1\ntarget=flaw-bare.dat\nis-file=false\n\n[File 1]\nname=flaw-bare.dat\n"
    "contents=OSAwIDEgMCAwIDAgMSAwIDAgMCAxIDEgMiAzIDQgNSA2Cg==\n",
    -1, NULL);
  cs_document_recover_async (document, cs_recovery_find (), NULL, NULL, NULL);
  settle_document (document);
  bytes = document_bytes (document);
  assert_bytes (bytes, OLD);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  close_document (document);
  g_assert_null (cs_recovery_find ());
}

/* The level is {"entities": [{"name": "a", "transform": {"rotation": [0, 3.14159265, 0]}}]}: half a turn, if
 * read as older. */
static void
test_version_1_older (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "colliderscope", "recovery", NULL);
  g_autofree char *path = g_build_filename (folder, "1.edits", NULL);
  g_autofree char *text =
    g_strdup_printf ("[Recovery]\nversion=1\ntarget=%s\nis-file=true\nolder=true\n\n[File 1]\nname=a.ntsn\n"
                     "contents=eyJlbnRpdGllcyI6IFt7Im5hbWUiOiAiYSIsICJ0cmFuc2Zvcm0iOiB7"
                     "InJvdGF0aW9uIjogWzAsIDMuMTQxNTkyNjUsIDBdfX1dfQ==\n",
                     put_file ("a.ntsn", "{}"));
  g_autoptr (CsRecovery) kept = NULL;
  CsDocument *document = open_document (NULL);

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents (path, text, -1, NULL);
  cs_document_recover_async (document, cs_recovery_find (), NULL, NULL, NULL);
  settle_document (document);
  assert_vec3 (cs_scene_get_actor (scene_in (document), 0)->transform.axes[0], -1, 0, 0, 1e-5);
  close_document (document);

  kept = cs_recovery_find ();
  g_assert_true (cs_format_options_has (kept->options, "older"));
}

#define VERSION_2                                                                 \
  "[Recovery]\nversion=2\ntarget=flaw-bare.dat\nis-file=false\n"                  \
  "checksum=c42f7bcabd13cdd91a7a3a7988c5907e5ed4b201b6501ed2bddda07f3dccc312\n\n" \
  "[File 1]\nname=flaw-bare.dat\ncontents=OSAwIDEgMCAwIDAgMSAwIDAgMCAxIDEgMiAzIDQgNSA2Cg==\n"

static CsRecovery *
find_in (const char *text, gsize len)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "colliderscope", "recovery", NULL);
  g_autofree char *path = g_build_filename (folder, "1.edits", NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents_full (path, text, (gssize) len, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return cs_recovery_find ();
}

static void
assert_damaged (const char *text, gsize len)
{
  g_autoptr (CsRecovery) recovery = find_in (text, len);
  g_autofree char *kept = get_file (recovery->path);

  g_assert_true (recovery->is_damaged);
  g_assert_cmpmem (kept, strlen (kept), text, len);
  g_assert_null (cs_recovery_find ());
}

static void
test_version_2 (void)
{
  g_autoptr (CsRecovery) recovery = find_in (VERSION_2, strlen (VERSION_2));

  g_assert_false (recovery->is_damaged);
  assert_bytes (g_array_index (recovery->save->files, CsSaveFile, 0).contents, OLD);
}

static void
test_damaged (void)
{
  static const char first[] = "[Recovery]\nversion=1\ntarget=a\n\n[File 1]\nname=a\ncontents=OSAwIDEg";
  g_autoptr (GString) altered = g_string_new (VERSION_2);

  for (gsize len = 0; len < strlen (VERSION_2) - 1; len++)
    assert_damaged (VERSION_2, len);
  g_string_replace (altered, "IDEgMiAz", "IDEgMiAy", 1);
  assert_damaged (altered->str, altered->len);
  assert_damaged (first, strlen (first));
  g_assert_null (find_in ("[Recovery]\nversion=3\n", 21));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/saving/writes-the-file-and-undo-goes-on-working", test_save);
  test_add ("/saving/a-file-that-changed-on-disk-is-asked-about", test_changed_on_disk);
  test_add ("/saving/studio-and-zips-are-left-alone", test_protected);
  test_add_data ("/saving/a-full-disk-loses-nothing", GINT_TO_POINTER (MISHAP_FULL_DISK), test_mishap);
  test_add_data ("/saving/a-read-only-folder-loses-nothing", GINT_TO_POINTER (MISHAP_READ_ONLY), test_mishap);
  test_add_data ("/saving/a-kill-loses-nothing", GINT_TO_POINTER (MISHAP_KILL), test_mishap);
  test_add ("/saving/recovery-format-1-is-read", test_version_1);
  test_add ("/saving/recovery-format-1-keeps-the-older-reading", test_version_1_older);
  test_add ("/saving/recovery-format-2-is-read", test_version_2);
  test_add ("/saving/a-recovery-file-that-is-not-whole-is-noticed", test_damaged);
  return g_test_run ();
}
