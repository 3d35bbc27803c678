/* The steps that can be undone and redone. */
#pragma once

#include "src/render/pick.h"

/* One side of a step. It holds a reference to whichever it has. */
typedef struct {
  CsScene *level;           /* All of it; or else */
  CsColliderDesc *collider; /* that of the step's part, which may be NULL */
  CsElement selection;
} CsSnapshot;

typedef struct {
  const char *label; /* Static, and translated */
  const char *part;  /* Interned; NULL in a level */
  CsSnapshot before;
  CsSnapshot after;
} CsEdit;

/* Starts out as all zeros. */
typedef struct {
  GQueue done; /* The latest at the head */
  GQueue undone;
} CsHistory;

void cs_edit_clear (CsEdit *edit);

/* Takes over what @edit holds, and forgets what was undone. The oldest steps go once they take much memory.
 */
void cs_history_add (CsHistory *history, const CsEdit *edit);

/* The step that would be undone, or with @redo, redone; NULL if there is none. */
const CsEdit *cs_history_peek (const CsHistory *history, gboolean redo);

/* Moves over that step. */
void cs_history_step (CsHistory *history, gboolean redo);

/* Puts @again wherever a step has @level, for which it stands from now on. */
void cs_history_replace_level (CsHistory *history, const CsScene *level, CsScene *again);
void cs_history_clear (CsHistory *history);
