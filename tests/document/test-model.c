/* Editing a model, and keeping its review up to date. */
#include "collision/verify/repair.h"
#include "src/commands/drag.h"
#include "src/commands/model-commands.h"
#include "tests/document/support.h"
#include "tests/importers/io/support.h"

#include <glib/gstdio.h>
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

static CsScene *
model_in (CsDocument *document)
{
  return cs_editor_get_scene (cs_document_get_editor (document));
}

static void
repair_first (CsDocument *document)
{
  const CsFinding *finding = first_finding (document);
  g_auto (CsRepairPlan) plan = cs_repair_plan_new (cs_document_get_review (document)->verdict, finding);

  g_assert_false (plan.removes_single_parts);
  cs_edit_change_lines (document, model_in (document), plan.lines, "Repair");
}

static void
remove_part (CsDocument *document, guint actor)
{
  g_autoptr (GArray) lines = cs_line_edits_new_one (
    (CsLineEdit){ cs_scene_get_actor (model_in (document), actor)->line, TRUE, CS_TRANSFORM_IDENTITY });

  cs_edit_change_lines (document, model_in (document), lines, "Delete");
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
  repair_first (document);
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

  repair_first (document);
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

  remove_part (document, 1);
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

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name "\n"
#define WALL "0 FILE wall\n" AT ("0 0 0", "3001.dat") AT ("-80 0 0", "3001.dat")

static void
test_copy_in_one_placement (void)
{
  CsDocument *document =
    open_document (put_file ("a.mpd", "0 FILE a\n" AT ("0 0 0", "wall") AT ("80 0 0", "wall") WALL));
  g_auto (CsRepairPlan) plan =
    cs_repair_plan_new (cs_document_get_review (document)->verdict, first_finding (document));
  g_autofree char *reach = cs_model_describe_reach (scene_in (document), plan.lines);

  g_assert_true (plan.removes_single_parts);
  assert_contains (reach, "“wall” is placed 2 times");
  close_document (document);
}

static void
test_original_goes (void)
{
  CsDocument *document = open_document (put_file (
    "a.mpd", "0 FILE a\n" AT ("0 0 0", "3001.dat") AT ("0 0 0", "wall") AT ("0 0 80", "wall") WALL));

  repair_first (document);
  assert_saves_as (document, "0 FILE a\n" AT ("0 0 0", "wall") AT ("0 0 80", "wall") WALL);
  close_document (document);
}

static void
test_other_model_keeps_its_part (void)
{
  CsDocument *document =
    open_document (put_file ("a.mpd", "0 FILE a\n" AT ("0 0 0", "3001.dat") AT ("0 0 0", "wall") WALL
                             "0 FILE b\n" AT ("0 0 0", "wall")));
  g_autoptr (GArray) inner = cs_line_edits_new_one ((CsLineEdit){ 5, TRUE, CS_TRANSFORM_IDENTITY });
  g_autofree char *reach = cs_model_describe_reach (scene_in (document), inner);

  assert_contains (reach, "Another model in this file");
  repair_first (document);
  assert_saves_as (document, "0 FILE a\n" AT ("0 0 0", "wall") WALL "0 FILE b\n" AT ("0 0 0", "wall"));
  close_document (document);
}

/* All that can be judged of the second submodel is a copy, but it has an unknown part too. */
static void
test_copy_with_more (void)
{
  CsDocument *document = open_document (put_file (
    "a.mpd", "0 FILE a\n" AT ("0 0 0", "wall") AT ("0 0 0", "more") WALL
    "0 FILE more\n" AT ("0 0 0", "3001.dat") AT ("-80 0 0", "3001.dat") AT ("0 -24 0", "rare.dat")));
  const CsVerdict *verdict = cs_document_get_review (document)->verdict;
  g_auto (CsRepairPlan) plan = cs_repair_plan_new (verdict, cs_verdict_get_finding (verdict, 1));

  g_assert_cmpint (cs_verdict_get_finding (verdict, 1)->code, ==, CS_CODE_DUPLICATE_PART);
  g_assert_false (plan.removes_single_parts);
  g_assert_cmpuint (plan.lines->len, ==, 1);
  g_assert_cmpuint (g_array_index (plan.lines, CsLineEdit, 0).line, ==, 2);
  close_document (document);
}

/* Lines before the first "0 FILE" are the main model only while they place something. */
static void
test_read_back (void)
{
  const char *text = AT ("0 0 0", "3005.dat") WALL;
  CsDocument *document = open_document (put_file ("a.mpd", text));
  g_autoptr (CsSave) save = NULL;
  g_autofree char *kept = NULL;

  remove_part (document, 0);
  save = save_document (document);
  kept = get_file (scratch ("a.mpd"));
  assert_contains (save->failure, "“a.mpd” was not saved");
  g_assert_cmpstr (kept, ==, text);
  g_assert_true (cs_document_is_modified (document));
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

static void
turn_by_a_quarter (CsDocument *document, guint actor)
{
  cs_edit_move_part (document, model_in (document), actor,
                     (CsTransform[]){ cs_transform_rotation (cs_vec3 (0, 1, 0), 90) }, "Rotate");
  settle_document (document);
}

#define OVERLAP AT ("0 0 0", "3001.dat") AT ("0 0 26", "3004.dat")

static void
test_accepted_turn (void)
{
  CsDocument *document = open_document (put_file ("a.ldr", OVERLAP));

  g_assert_cmpuint (accept (document, FALSE, "Filed down"), ==, 1);
  turn_by_a_quarter (document, 0);
  g_assert_cmpuint (cs_document_get_review (document)->n_accepted, ==, 0);
  g_assert_cmpint (cs_document_get_review (document)->health, ==, CS_HEALTH_ERROR);
  close_document (document);
}

#define SUNK_BRIDGE                                               \
  "0 FILE a\n" AT ("0 0 0", "3001.dat") AT ("0 24 0", "3867.dat") \
    AT ("0 -20 0", "bridge") "0 FILE bridge\n" AT ("-30 0 10", "3005.dat") AT ("0 -24 0", "3001.dat")

static void
test_accepted_overlaps (void)
{
  CsDocument *document = open_document (put_file ("a.mpd", SUNK_BRIDGE));

  g_assert_cmpuint (accept (document, FALSE, ""), ==, 1);
  close_document (document);
  document = open_document (put_file ("a.mpd", SUNK_BRIDGE AT ("30 0 10", "3005.dat")));
  g_assert_cmpuint (first_finding (document)->n_others, ==, 1);
  g_assert_cmpuint (first_finding (document)->n_overlaps, ==, 2);
  g_assert_true (cs_review_is_open (cs_document_get_review (document), 0));
  close_document (document);
}

/* One line of a submodel is one finding, whatever it runs into in each placement. */
static void
test_accepted_places (void)
{
  CsDocument *document = open_document (put_file (
    "a.mpd", "0 FILE a\n" AT ("0 0 -26", "3001.dat") AT ("200 0 -26", "3001.dat") AT ("0 0 0", "post")
               AT ("200 0 0", "post") "0 FILE post\n" AT ("0 0 0", "3004.dat") AT ("0 0 100", "3004.dat")));

  g_assert_cmpuint (first_finding (document)->n_places, ==, 2);
  g_assert_cmpuint (accept (document, FALSE, ""), ==, 1);
  cs_edit_move_part (document, model_in (document), 1,
                     (CsTransform[]){ cs_transform_translation (cs_vec3 (0, 0, 3)) }, "Move");
  g_assert_cmpuint (first_finding (document)->n_places, ==, 2);
  g_assert_true (cs_review_is_open (cs_document_get_review (document), 0));
  close_document (document);
}

#define VERSION_1                                                                            \
  "# Checked with real bricks\r\ncolliderscope-accepted 1\r\n"                               \
  "# code submodel part position other offset others note\r\n\r\n"                           \
  "parts-intersect '' '3004.dat' '0 0 26' '3001.dat' '0 0 -26' 1 'Filed #1' # Ask first\r\n" \
  "floating  ''  '3005.dat' '0 -90 10' '' '0 0 0' 0 ''\r\n"

static void
test_version_1 (void)
{
  const char *list = put_file ("a.ldr.accepted", VERSION_1);
  CsDocument *document = open_document (put_file ("a.ldr", OVERLAP AT ("200 -900 0", "3003.dat")));
  g_autofree char *written = NULL;

  g_assert_cmpuint (cs_document_get_review (document)->n_accepted, ==, 1);
  cs_reviewer_accept (cs_document_get_reviewer (document), cs_document_get_review (document), 1, FALSE,
                      "New");
  settle_document (document);
  written = get_file (list);
  g_assert_cmpstr (written, ==,
                   "# Checked with real bricks\r\ncolliderscope-accepted 2\r\n"
                   "# code submodel part position other offset turn others note\r\n\r\n"
                   "parts-intersect '' '3004.dat' '0 0 26' '3001.dat' '0 0 -26' '1 0 0 0 1 0 0 0 1' 1 'Filed "
                   "#1' # Ask first\r\n"
                   "floating  ''  '3005.dat' '0 -90 10' '' '0 0 0' 0 ''\r\n"
                   "floating '' '3003.dat' '200 -900 0' '' '0 0 0' '1 0 0 0 1 0 0 0 1' 0 'New'\r\n");
  g_assert_cmpuint (accept (document, FALSE, NULL), ==, 1);
  g_free (written);
  written = get_file (list);
  assert_contains (written, "note\r\n\r\n# Ask first\r\nfloating  ");
  close_document (document);
}

static void
test_watched (void)
{
  CsDocument *document = open_document (put_file ("a.ldr", OVERLAP));

  put_file ("a.ldr.accepted", VERSION_1);
  wait_until (cs_document_get_review (document)->n_accepted == 1);
  g_assert_no_errno (g_remove (scratch ("a.ldr.accepted")));
  wait_until (cs_document_get_review (document)->n_accepted == 0);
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
  test_add ("/model/a-copy-in-one-placement-is-not-removed-from-all", test_copy_in_one_placement);
  test_add ("/model/the-original-goes-if-the-copy-cannot", test_original_goes);
  test_add ("/model/another-model-in-the-file-keeps-its-part", test_other_model_keeps_its_part);
  test_add ("/model/a-copied-submodel-with-one-more-part-stays", test_copy_with_more);
  test_add ("/model/bytes-that-give-another-model-are-not-saved", test_read_back);
  test_add ("/model/an-acceptance-ends-with-a-turn", test_accepted_turn);
  test_add ("/model/an-acceptance-ends-with-one-more-overlap", test_accepted_overlaps);
  test_add ("/model/an-acceptance-holds-for-each-place-by-itself", test_accepted_places);
  test_add ("/model/acceptances-of-version-1-gain-a-turn-and-keep-comments", test_version_1);
  test_add ("/model/acceptances-follow-their-file", test_watched);
  return g_test_run ();
}
