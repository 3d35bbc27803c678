#include "src/commands/drag.h"
#include "src/commands/fit-command.h"
#include "src/commands/volume-commands.h"
#include "tests/document/support.h"
#include "tests/importers/gpl/objects.h"

#include <string.h>

static gboolean
is_inside (CsDocument *document, float x, float y, float z)
{
  CsTransform place = cs_transform_translation (cs_vec3 (x, y, z));

  cs_document_move_probe (document, 1, &place);
  return cs_document_get_analysis (document)->clashes->diagnostics.len > 0;
}

static void
test_hay_bale (void)
{
  CsDocument *document = open_document (put_file ("a.ase", ASE_PYRAMID ASE_BALE ("")));

  cs_document_set_probe (document, (CsProbeSpec){ .kind = CS_PROBE_POINT });
  g_assert_true (is_inside (document, 0.99f, 0.49f, 0.99f));
  g_assert_false (is_inside (document, 0, 0, 1.01f));
  g_assert_false (is_inside (document, 1.01f, 0, 0.5f));
  g_assert_true (is_inside (document, 0, 0, -500));
  g_assert_false (is_inside (document, 0, 0.51f, -500));
  cs_document_set_probe (document, (CsProbeSpec){ .kind = CS_PROBE_NONE });

  /* The probe sees unsaved edits, and they outlive it. */
  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  cs_edit_add_plane (document);
  cs_document_set_probe (document, (CsProbeSpec){ .kind = CS_PROBE_POINT });
  g_assert_false (is_inside (document, 0, 0, -0.01f));
  g_assert_true (cs_document_is_modified (document));
  cs_document_set_probe (document, (CsProbeSpec){ .kind = CS_PROBE_NONE });
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

static void
test_volumes_alone (void)
{
  CsDocument *document = open_document (put_file ("a.ase", ASE_BALE ("")));

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  cs_edit_delete_shapes (document);
  cs_save_unref (save_document (document));
  close_document (document);
  document = open_document (scratch ("a.ase"));
  g_assert_false (scene_in (document)->unreadable);
  g_assert_cmpuint (cs_scene_count_shapes (scene_in (document)), ==, 0);
  close_document (document);
}

static void
test_repair_and_save (void)
{
  CsDocument *document = open_document (put_file ("a.ase", ASE_PYRAMID ASE_BALE ("")));
  g_autofree char *text = NULL;

  cs_edit_repair (document, cs_element_for_shape (0, 0), CS_REPAIR_PLANE_SIGNS);
  cs_save_unref (save_document (document));
  text = get_file (scratch ("a.ase"));
  g_assert_cmpstr (text, ==, ASE_PYRAMID ASE_BALE ("-"));
  close_document (document);
}

static void
test_edit_keeps_sign_and_remarks (void)
{
  CsDocument *document = open_document (put_file ("a.ase", ASE_PYRAMID ASE_BALE ("") "// No bottom\n"));
  g_autofree char *text = NULL;

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  cs_selection_set_plane (cs_document_get_selection (document), 0);
  cs_edit_delete_plane (document);
  cs_save_unref (save_document (document));
  text = get_file (scratch ("a.ase"));
  assert_contains (
    text, "}\n// No bottom\n*COLLISION_VOLUMES 1\n*COLLISION_PLANES 4\n*COLLISION_PLANE 3 -1 0 0 -1\n");
  close_document (document);
}

static void
test_generating (void)
{
  CsDocument *document = open_document (put_file ("a.ase", ASE_PYRAMID));

  g_assert_true (cs_edit_can_fit_mesh (document));
  cs_edit_fit_mesh_async (document, NULL, NULL, NULL);
  settle_document (document);
  cs_save_unref (save_document (document));
  close_document (document);

  document = open_document (scratch ("a.ase"));
  cs_document_set_probe (document, (CsProbeSpec){ .kind = CS_PROBE_POINT });
  g_assert_true (is_inside (document, 0.6f, 0.2f, 0.1f));
  g_assert_true (is_inside (document, 0, 0, 0.8f));
  g_assert_false (is_inside (document, 0.6f, 0.2f, 0.5f));
  close_document (document);
}

static void
test_authoring (void)
{
  CsDocument *document = open_document (put_file ("a.ase", ASE_PYRAMID));
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;
  CsDrag *drag;

  cs_edit_add_volumes_async (document, NULL, NULL, NULL, NULL);
  settle_document (document);
  g_assert_cmpuint (cs_selection_get_volume (cs_document_get_selection (document))->convex.n_planes, ==, 5);
  cs_edit_add_volumes_async (document, put_file ("b.col", UPRIGHT "0 -2500 0 250 500 750\n"), NULL, NULL,
                             NULL);
  settle_document (document);
  assert_vec3 (cs_selection_get_volume (cs_document_get_selection (document))->convex.limit.max, 0.1, 0.3,
               1.2, 0.01);
  cs_edit_add_shape (document);
  cs_selection_set_plane (cs_document_get_selection (document), 5);
  cs_edit_delete_plane (document);
  cs_selection_set_plane (cs_document_get_selection (document), 4);
  drag = cs_drag_begin (document, CS_TOOL_MOVE, 2);
  cs_drag_update (drag, 0.5f, 0);
  cs_drag_end (drag, TRUE);
  cs_edit_set_plane (document,
                     cs_selection_get_volume (cs_document_get_selection (document))->convex.planes[4], 9);

  bytes = document_bytes (document);
  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_assert_true (g_str_has_prefix (text, ASE_PYRAMID "*COLLISION_VOLUMES 3\n"));
  assert_contains (text, "*COLLISION_PLANE 3 0 -1 0 -0.5\n*COLLISION_PLANE 9 0 0 1 -1.5\n");
  for (int step = 0; step < 6; step++)
    cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/volumes/a-hay-bale-has-no-bottom", test_hay_bale);
  test_add ("/volumes/a-repair-rewrites-only-the-block", test_repair_and_save);
  test_add ("/volumes/are-made-changed-and-undone", test_authoring);
  test_add ("/volumes/an-edit-is-saved-as-shown-with-the-remarks", test_edit_keeps_sign_and_remarks);
  test_add ("/volumes/a-file-of-volumes-alone-opens-without-them", test_volumes_alone);
  test_add ("/volumes/generated-ones-follow-the-mesh-and-are-saved", test_generating);
  return g_test_run ();
}
