/* One drag of a handle: what it takes hold of, and the one step of history that it makes. */
#pragma once

#include "src/commands/edit.h"
#include "src/paint/frames.h"
#include "src/paint/handles.h"

typedef struct CsDrag CsDrag;

/* Sets @box to where the handles of @tool belong in the world. Returns FALSE if the selection has none. */
gboolean cs_drag_find_handles (CsDocument *document, CsTool tool, CsBox *box);

/* Begins a step in the editor. The selection must have handles for @tool. */
CsDrag *cs_drag_begin (CsDocument *document, CsTool tool, int handle);

/* @amount is measured from the start, as by cs_handles_measure(). It snaps to @step, in the file's units or
 * in degrees, unless that is 0. */
void cs_drag_update (CsDrag *drag, float amount, float step);

/* Ends the step, or without @keep cancels it, and frees @drag. */
void cs_drag_end (CsDrag *drag, gboolean keep);
