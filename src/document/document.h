/* What the window has open: loaded in the background, watched on disk, with a selection.
 *
 * Signals:
 *   loaded (gboolean fresh)  There is a new stage: of something else, or of the same thing read again.
 *   changed ()               The stage is another, or its health is. It follows `loaded` too.
 *   selection-changed ()
 *   failed (const char *message) */
#pragma once

#include "importers/index.h"
#include "src/document/job.h"
#include "src/render/pick.h"

typedef enum {
  CS_TARGET_PART,
  CS_TARGET_FILE,
  CS_TARGET_EITHER, /* As typed on a command line */
} CsTargetKind;

#define CS_TYPE_DOCUMENT (cs_document_get_type ())
G_DECLARE_FINAL_TYPE (CsDocument, cs_document, CS, DOCUMENT, GObject)

CsDocument *cs_document_new (GListStore *jobs);

/* Nothing loads before this is set. What is open is read again with the new libraries. */
void cs_document_set_index (CsDocument *self, CsIndex *index);

/* What is open stays so until the new target has loaded, and also if it fails to. */
void cs_document_open (CsDocument *self, CsTargetKind kind, const char *target);

/* NULL until something has loaded. */
CsStage *cs_document_get_stage (CsDocument *self);

/* The name of the part, if that is what is open or about to be, and it comes from the libraries. */
const char *cs_document_get_part (CsDocument *self);

/* Whether something is open or about to be. */
gboolean cs_document_has_target (CsDocument *self);
gboolean cs_document_is_loading (CsDocument *self);

CsSelection cs_document_get_selection (CsDocument *self);

/* What the scene does not have is left out of the selection. */
void cs_document_select (CsDocument *self, CsSelection selection);
