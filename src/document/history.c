#include "src/document/history.h"

/* About 250 steps of the largest real collider, and tens of thousands of a usual one. */
#define MAX_BYTES (1u << 30)

static void
clear_snapshot (CsSnapshot *snapshot)
{
  g_clear_pointer (&snapshot->level, cs_scene_unref);
  g_clear_pointer (&snapshot->collider, cs_collider_desc_unref);
}

void
cs_edit_clear (CsEdit *edit)
{
  clear_snapshot (&edit->before);
  clear_snapshot (&edit->after);
}

static void
free_edit (gpointer data)
{
  cs_edit_clear (data);
  g_free (data);
}

/* A step shares its first side with the step before. */
static gsize
size_of (const CsEdit *edit)
{
  const CsColliderDesc *desc = edit->after.collider;

  if (edit->after.level != NULL)
    return edit->after.level->actors.len * sizeof (CsActor);
  return desc != NULL && desc->base.bytes != NULL
           ? desc->n_shapes * sizeof (CsShape) + g_bytes_get_size (desc->base.bytes)
           : 0;
}

void
cs_history_add (CsHistory *history, const CsEdit *edit)
{
  gsize total = 0;

  g_queue_clear_full (&history->undone, free_edit);
  g_queue_push_head (&history->done, g_memdup2 (edit, sizeof *edit));
  for (const GList *link = history->done.head; link != NULL; link = link->next)
    total += size_of (link->data);
  while (total > MAX_BYTES && history->done.length > 1) {
    total -= size_of (g_queue_peek_tail (&history->done));
    free_edit (g_queue_pop_tail (&history->done));
  }
}

const CsEdit *
cs_history_peek (const CsHistory *history, gboolean redo)
{
  const GList *head = redo ? history->undone.head : history->done.head;

  return head != NULL ? head->data : NULL;
}

void
cs_history_step (CsHistory *history, gboolean redo)
{
  g_queue_push_head (redo ? &history->done : &history->undone,
                     g_queue_pop_head (redo ? &history->undone : &history->done));
}

static void
replace_in (CsSnapshot *snapshot, const CsScene *level, CsScene *again)
{
  if (snapshot->level == level) {
    cs_scene_unref (snapshot->level);
    snapshot->level = cs_scene_ref (again);
  }
}

void
cs_history_replace_level (CsHistory *history, const CsScene *level, CsScene *again)
{
  const GQueue *const queues[] = { &history->done, &history->undone };

  for (guint i = 0; i < G_N_ELEMENTS (queues); i++) {
    for (const GList *link = queues[i]->head; link != NULL; link = link->next) {
      CsEdit *edit = link->data;

      replace_in (&edit->before, level, again);
      replace_in (&edit->after, level, again);
    }
  }
}

void
cs_history_clear (CsHistory *history)
{
  g_queue_clear_full (&history->done, free_edit);
  g_queue_clear_full (&history->undone, free_edit);
}
