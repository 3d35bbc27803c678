/* Editing a model, and keeping its review up to date. */
#include "src/document/drag.h"
#include "src/document/model-commands.h"
#include "tests/document/support.h"
#include "tests/importers/io/support.h"

#include <string.h>

#define HEAD                    \
  "\xef\xbb\xbf"                \
  "0 FILE a\r\n0 // Gr\xfc\xdf" \
  "e\r\n1 2" IN_PLACE "3867.dat\r\n1 16 0 0 0 0 0 1 0 1 0 -1 0 0 post\r\n"
#define SECOND "1 16 80 0 0 0 0 1 0 1 0 -1 0 0 post\r\n"
#define POST(x) "0 FILE post\r\n  1  4\t" x " -24.0 10 1 0 0 0 1 0 0 0 1 3004.dat \r\n"

static const CsFinding *
first_finding (CsDocument *document)
{
  settle_document (document);
  return cs_document_get_review (document)->verdict->findings->len > 0
           ? cs_verdict_get_finding (cs_document_get_review (document)->verdict, 0)
           : NULL;
}

static void
assert_saves_as (CsDocument *document, const char *text)
{
  g_autoptr (GBytes) bytes = document_bytes (document);

  assert_bytes (bytes, text);
}

static void
test_repairs (void)
{
  CsDocument *document = open_document (put_file ("a.mpd", HEAD SECOND SECOND POST ("2")));
  g_autofree char *saved = NULL;

  g_assert_cmpint (first_finding (document)->code, ==, CS_CODE_DUPLICATE_PART);
  cs_edit_repair_finding (document, first_finding (document));
  g_assert_null (cs_document_get_review (document));
  assert_saves_as (document, HEAD SECOND POST ("2"));
  g_assert_cmpuint (scene_in (document)->n_groups, ==, 2);

  cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (2));
  cs_edit_move_part (document, cs_editor_get_scene (cs_document_get_editor (document)), 2,
                     (CsTransform[]){ cs_transform_translation (cs_vec3 (-2, 0, 0)) }, "Move");
  g_assert_null (first_finding (document));
  g_assert_cmpint (cs_document_get_review (document)->health, ==, CS_HEALTH_SOLID);
  cs_save_unref (save_document (document));
  saved = get_file (scratch ("a.mpd"));
  g_assert_cmpstr (saved, ==, HEAD SECOND POST ("0"));

  for (int i = 0; i < 2; i++)
    cs_editor_take_step (cs_document_get_editor (document), FALSE);
  assert_saves_as (document, HEAD SECOND SECOND POST ("2"));
  close_document (document);
}

static void
test_apply_move (void)
{
  CsDocument *document =
    open_document (put_file ("a.mpd", HEAD SECOND POST ("2") "1 4 0 -24 50 1 0 0 0 1 0 0 0 1 3004.dat"));

  cs_edit_repair_finding (document, first_finding (document));
  assert_saves_as (document, HEAD SECOND POST ("0") "1 4 0 -24 50 1 0 0 0 1 0 0 0 1 3004.dat");
  g_assert_null (first_finding (document));
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

static void
test_turn (void)
{
  CsDocument *document = open_document (put_file ("a.mpd", HEAD SECOND POST ("0"))), *again;
  CsDrag *drag;

  cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (1));
  drag = cs_drag_begin (document, CS_TOOL_ROTATE, 1);
  cs_drag_update (drag, 31, 15);
  cs_drag_update (drag, 88, 15);
  cs_drag_end (drag, TRUE);
  assert_saves_as (document,
                   HEAD SECOND "0 FILE post\r\n  1  4\t0 -24.0 10 0 0 1 0 1 0 -1 0 0 3004.dat \r\n");
  cs_save_unref (save_document (document));
  again = open_document (scratch ("a.mpd"));
  for (guint i = 1; i < 3; i++)
    g_assert_true (cs_transform_is_near (&cs_scene_get_actor (scene_in (document), i)->transform,
                                         &cs_scene_get_actor (scene_in (again), i)->transform));
  close_document (again);
  close_document (document);
}

static void
test_recovery (void)
{
  CsDocument *document = open_document (put_file ("a.mpd", HEAD SECOND POST ("0")));

  cs_edit_remove_part (document, 1);
  g_assert_cmpuint (scene_in (document)->actors.len, ==, 1);
  close_document (document);

  document = open_document (NULL);
  cs_document_recover_async (document, cs_recovery_find (), NULL, NULL, NULL);
  settle_document (document);
  g_assert_true (cs_document_is_modified (document));
  assert_saves_as (document, HEAD SECOND "0 FILE post\r\n");
  close_document (document);
}

static void
test_other_files (void)
{
  CsDocument *document =
    open_document (put_zip ("a.io", NULL, "model.ldr", "1 4" IN_PLACE "3005.dat\n", NULL));
  g_autofree char *studio = cs_edit_explain_placement (scene_in (document), 0);
  g_autofree char *elsewhere = NULL;

  close_document (document);
  put_file ("wing.ldr", "1 4" IN_PLACE "3005.dat\n");
  document = open_document (put_file ("a.ldr", "1 4" IN_PLACE "wing.ldr\n"));
  elsewhere = cs_edit_explain_placement (scene_in (document), 0);
  assert_contains (studio, "in Studio");
  assert_contains (elsewhere, "wing.ldr");
  close_document (document);
}

#define IN_AIR(x) "1 4 " x " -90 10 1 0 0 0 1 0 0 0 1 3004.dat\n"

static guint
accept (CsDocument *document, gboolean all_alike, const char *note)
{
  cs_reviewer_accept (cs_document_get_reviewer (document), cs_document_get_review (document), 0, all_alike,
                      note);
  settle_document (document);
  return cs_document_get_review (document)->n_accepted;
}

static void
test_accept (void)
{
  CsDocument *document =
    open_document (put_file ("a.ldr", "1 2" IN_PLACE "3867.dat\n" IN_AIR ("0") IN_AIR ("80")));
  g_autofree char *kept = NULL;

  g_assert_cmpuint (accept (document, TRUE, "It's \"#1\"\nof two"), ==, 2);
  g_assert_cmpstr (cs_document_get_review (document)->notes[1], ==, "It's \"#1\" of two");
  g_assert_cmpuint (accept (document, FALSE, NULL), ==, 1);
  put_file ("a.ldr.accepted", "something else\n");
  accept (document, FALSE, "");
  kept = get_file (scratch ("a.ldr.accepted"));
  g_assert_cmpstr (kept, ==, "something else\n");
  close_document (document);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/model/saving-changes-only-the-edited-lines", test_repairs);
  test_add ("/model/a-move-is-one-step-in-every-placement", test_apply_move);
  test_add ("/model/a-turn-is-saved-as-it-is-shown", test_turn);
  test_add ("/model/edits-are-recovered", test_recovery);
  test_add ("/model/other-files-are-not-changed", test_other_files);
  test_add ("/model/acceptances-are-stored-beside-it", test_accept);
  return g_test_run ();
}
