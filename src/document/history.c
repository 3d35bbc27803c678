#include "src/document/history.h"

/* About 250 steps of the largest real collider, and tens of thousands of a usual one. */
#define MAX_BYTES (1u << 30)

void
cs_history_step_clear (CsHistoryStep *edit)
{
  cs_revision_clear (&edit->before.revision);
  cs_revision_clear (&edit->after.revision);
}

static void
free_edit (gpointer data)
{
  cs_history_step_clear (data);
  g_free (data);
}

void
cs_history_add (CsHistory *history, const CsHistoryStep *edit)
{
  CsHistoryStep *added = g_memdup2 (edit, sizeof *edit);
  gsize total = 0;

  g_queue_clear_full (&history->undone, free_edit);
  added->size = cs_revision_measure (&edit->before.revision, &edit->after.revision);
  g_queue_push_head (&history->done, added);
  for (const GList *link = history->done.head; link != NULL; link = link->next)
    total += ((const CsHistoryStep *) link->data)->size;
  while (total > MAX_BYTES && history->done.length > 1) {
    total -= ((const CsHistoryStep *) g_queue_peek_tail (&history->done))->size;
    free_edit (g_queue_pop_tail (&history->done));
  }
}

const CsHistoryStep *
cs_history_peek (const CsHistory *history, gboolean redo)
{
  const GList *head = redo ? history->undone.head : history->done.head;

  return head != NULL ? head->data : NULL;
}

void
cs_history_move (CsHistory *history, gboolean redo)
{
  g_queue_push_head (redo ? &history->done : &history->undone,
                     g_queue_pop_head (redo ? &history->undone : &history->done));
}

GPtrArray *
cs_history_list_revisions (CsHistory *history)
{
  const GQueue *const queues[] = { &history->done, &history->undone };
  GPtrArray *revisions = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (queues); i++) {
    for (const GList *link = queues[i]->head; link != NULL; link = link->next) {
      CsHistoryStep *edit = link->data;

      g_ptr_array_add (revisions, &edit->before.revision);
      g_ptr_array_add (revisions, &edit->after.revision);
    }
  }
  return revisions;
}

void
cs_history_clear (CsHistory *history)
{
  g_queue_clear_full (&history->done, free_edit);
  g_queue_clear_full (&history->undone, free_edit);
}
