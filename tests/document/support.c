#include "tests/document/support.h"

#include "src/commands/drag.h"

void
settle_document (CsDocument *document)
{
  wait_until (g_list_model_get_n_items (G_LIST_MODEL (cs_document_get_jobs (document))) == 0);
}

CsDocument *
open_document (const char *path)
{
  g_autoptr (GListStore) jobs = g_list_store_new (CS_TYPE_JOB);
  g_autoptr (CsLibraryIndex) index = open_sample ();
  CsDocument *document = cs_document_new (jobs);

  cs_loader_set_index (cs_document_get_loader (document), index);
  if (path != NULL)
    cs_document_open_async (document, CS_TARGET_EITHER, path, NULL, NULL, NULL);
  settle_document (document);
  g_assert_true (path == NULL || cs_document_get_analysis (document) != NULL);
  return document;
}

void
close_document (CsDocument *document)
{
  settle_document (document);
  g_object_unref (document);
}

const CsScene *
scene_in (CsDocument *document)
{
  return cs_document_get_analysis (document)->scene;
}

CsSave *
save_document (CsDocument *document)
{
  CsSave *save = cs_document_list_unsaved (document);

  cs_document_save_async (document, save, NULL, NULL, NULL);
  settle_document (document);
  return save;
}

GBytes *
document_bytes (CsDocument *document)
{
  g_autofree char *path = g_strconcat (scene_in (document)->file, scene_in (document)->caps.suffix, NULL);

  return cs_save_bytes (scene_in (document), &(CsOutput){ .path = path }, NULL);
}

static void
drag_at_random (CsDocument *document, GRand *rand)
{
  CsTool tool = g_rand_int_range (rand, 0, 3);
  CsDrag *drag;
  CsBox box;

  if (!cs_drag_find_handles (document, tool, &box))
    return;
  drag = cs_drag_begin (document, tool, g_rand_int_range (rand, 0, tool == CS_TOOL_RESIZE ? 6 : 3));
  for (int i = 0; i < 3; i++)
    cs_drag_update (drag, random_float (rand, -40, 40), g_rand_boolean (rand) ? 0.5f : 0);
  cs_drag_end (drag, g_rand_int_range (rand, 0, 5) > 0);
}

void
edit_shapes_at_random (CsDocument *document, GRand *rand)
{
  guint actor = cs_selection_get_subject (cs_document_get_selection (document));
  const CsColliderDesc *desc = cs_scene_get_actor (scene_in (document), actor)->collider;
  int choice = desc != NULL && desc->n_shapes > 0 ? g_rand_int_range (rand, 0, 9) : 0;

  if (choice == 0) {
    cs_edit_add_shape (document);
    return;
  }
  cs_selection_set (cs_document_get_selection (document),
                    cs_element_for_shape (actor, g_rand_int_range (rand, 0, desc->n_shapes)));
  if (choice == 1) {
    cs_edit_repair (document, cs_selection_get_main (cs_document_get_selection (document)),
                    g_rand_int_range (rand, CS_REPAIR_DUPLICATES, CS_REPAIR_RESET + 1));
    return;
  }
  if (choice == 2 && scene_in (document)->caps.stores & CS_STORES_ROUND) {
    cs_edit_convert_shape (document, g_rand_int_range (rand, 0, 3));
    return;
  }
  if (g_rand_boolean (rand))
    cs_selection_toggle (cs_document_get_selection (document),
                         cs_element_for_shape (actor, g_rand_int_range (rand, 0, desc->n_shapes)));
  if (cs_selection_get_subject (cs_document_get_selection (document)) == CS_NO_INDEX)
    return;
  if (choice == 3)
    cs_edit_duplicate_shapes (document);
  else if (choice == 4)
    cs_edit_delete_shapes (document);
  else if (choice == 5)
    cs_edit_mirror_shapes (document, g_rand_int_range (rand, 0, 3));
  else
    drag_at_random (document, rand);
}

static void
assert_state (CsDocument *document, GBytes *expected)
{
  g_autoptr (GBytes) bytes = document_bytes (document);

  g_assert_true (g_bytes_equal (bytes, expected));
}

void
assert_history_holds (CsDocument *document, GRand *rand, void (*edit) (CsDocument *document, GRand *rand))
{
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  g_ptr_array_add (states, document_bytes (document));
  for (int i = 0; i < 30; i++) {
    g_autoptr (GBytes) bytes = NULL;

    edit (document, rand);
    bytes = document_bytes (document);
    if (!g_bytes_equal (bytes, g_ptr_array_index (states, states->len - 1)))
      g_ptr_array_add (states, g_steal_pointer (&bytes));
  }
  g_assert_cmpuint (states->len, >, 8);
  for (guint i = states->len - 1; i-- > 0;) {
    cs_editor_take_step (cs_document_get_editor (document), FALSE);
    assert_state (document, g_ptr_array_index (states, i));
  }
  g_assert_null (cs_editor_peek_step (cs_document_get_editor (document), FALSE));
  g_assert_false (cs_document_is_modified (document));
  for (guint i = 1; i < states->len; i++) {
    cs_editor_take_step (cs_document_get_editor (document), TRUE);
    assert_state (document, g_ptr_array_index (states, i));
  }
  g_assert_null (cs_editor_peek_step (cs_document_get_editor (document), TRUE));
}
