/* Carrying boxes and connectors from one part to another. Each command is one step of the history. */
#pragma once

#include "src/commands/edit.h"

/* Boxes and connectors that belong to no part. Counted by reference. */
typedef struct {
  GArray *boxes;      /* CsBox */
  GArray *connectors; /* CsConnector */
} CsClipping;

#define CS_TYPE_CLIPPING (cs_clipping_get_type ())
GType cs_clipping_get_type (void);

CsClipping *cs_clipping_ref (CsClipping *clipping);
void cs_clipping_unref (CsClipping *clipping);

/* A new clipping of the selected boxes and connectors of the subject, or of all that it has if none is
 * selected. */
CsClipping *cs_edit_copy (CsDocument *document);

/* Adds them to the subject, which must be a part that can be changed. */
void cs_edit_paste (CsDocument *document, const CsClipping *clipping);

/* Gives the subject the collider and the connectors of @lender in place of its own. If the two are of one
 * size, they are shifted to where the subject is. */
void cs_edit_borrow (CsDocument *document, const CsActor *lender);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsClipping, cs_clipping_unref)
