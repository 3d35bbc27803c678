/* The steps that can be undone and redone. */
#pragma once

#include "src/document/revision.h"

/* The state before or after a step. */
typedef struct {
  CsRevision revision;
  CsElement selected;
} CsSnapshot;

typedef struct {
  const char *label; /* Static, and translated */
  CsSnapshot before;
  CsSnapshot after;
  gsize size; /* In bytes, as estimated by cs_history_add() */
} CsHistoryStep;

/* Starts out as all zeros. */
typedef struct {
  GQueue done; /* The latest at the head */
  GQueue undone;
} CsHistory;

void cs_history_step_clear (CsHistoryStep *edit);

/* Takes over what @edit holds, and forgets what was undone. The oldest steps go once they take much memory.
 */
void cs_history_add (CsHistory *history, const CsHistoryStep *edit);

/* The step that would be undone, or with @redo, redone; NULL if there is none. */
const CsHistoryStep *cs_history_peek (const CsHistory *history, gboolean redo);

/* Marks the step that cs_history_peek() gives as undone, or with @redo, as done again. */
void cs_history_move (CsHistory *history, gboolean redo);

/* Pointers to every CsRevision of every step, for the caller to change. */
GPtrArray *cs_history_list_revisions (CsHistory *history);

void cs_history_clear (CsHistory *history);
