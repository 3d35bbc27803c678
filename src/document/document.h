/* What the window has open: loaded in the background, watched on disk, with a selection.
 *
 * Signals:
 *   loaded (gboolean fresh)  There is a new analysis: of something else, or of the same thing read again.
 *   changed ()               The analysis is another, or its health, its clashes or an actor's place is; or
 *                            there is something else to undo or to save.
 *   selection-changed ()
 *   failed (const char *message) */
#pragma once

#include "importers/library/index.h"
#include "src/document/probe-scene.h"
#include "src/jobs/job.h"
#include "src/render/pick.h"

typedef enum {
  CS_TARGET_PART,
  CS_TARGET_FILE,
  CS_TARGET_EITHER, /* As typed on a command line */
} CsTargetKind;

#define CS_TYPE_DOCUMENT (cs_document_get_type ())
G_DECLARE_FINAL_TYPE (CsDocument, cs_document, CS, DOCUMENT, GObject)

CsDocument *cs_document_new (GListStore *jobs);

GListStore *cs_document_get_jobs (CsDocument *self);

/* Nothing loads before this is set. What is open is read again with the new libraries. */
void cs_document_set_index (CsDocument *self, CsLibraryIndex *index);

/* What is open stays so until the new target has loaded, and also if it fails to. Then its unsaved edits
 * are gone, so ask first. */
void cs_document_open (CsDocument *self, CsTargetKind kind, const char *target);

/* NULL until something has loaded. */
CsAnalysis *cs_document_get_analysis (CsDocument *self);

CsSceneSurfaces *cs_document_get_surfaces (CsDocument *self);

/* The name of the part, if that is what is open or about to be, and it comes from the libraries. */
const char *cs_document_get_part (CsDocument *self);

/* The path of the file that is open, if it was opened as a file; else NULL. */
const char *cs_document_get_file (CsDocument *self);

/* Whether something is open or about to be. */
gboolean cs_document_has_target (CsDocument *self);

/* A selection is some shapes of one actor, or some actors. This is the main one. */
CsElement cs_document_get_selection (CsDocument *self);

/* All of them, as an array of CsElement with the main one last. */
const GArray *cs_document_get_selected (CsDocument *self);

/* The actor that the inspector is about: the one part, or the selected actor. May be CS_NO_INDEX. */
guint cs_document_get_subject (CsDocument *self);

/* What the scene does not have is left out of the selection. */
void cs_document_select (CsDocument *self, CsElement selection);
void cs_document_select_many (CsDocument *self, const CsElement *selections, guint count);

/* Adds to the selection, or takes away. One that does not go with the others replaces them. */
void cs_document_toggle_selected (CsDocument *self, CsElement selection);

/* The selected plane of the one selected volume, or CS_NO_INDEX. Any other selection ends it. */
guint cs_document_get_plane (CsDocument *self);
void cs_document_select_plane (CsDocument *self, guint plane);

/* Clashes that are less deep than this are not shown. It is in the scene's units. */
float cs_document_get_tolerance (CsDocument *self);
void cs_document_set_tolerance (CsDocument *self, float tolerance);

/* Whether a model's parts that have no collider are given one, as they are at first. */
void cs_document_set_fills (CsDocument *self, gboolean fills);

/* Reads the open .ntsn again as an older engine did, until something else is opened. It must have no unsaved
 * edits. */
void cs_document_read_with_option (CsDocument *self, const char *name);

/* Likewise for an .ase, whose tree is then built with these planes. So are those that are opened later. */
void cs_document_set_option (CsDocument *self, const char *name, gboolean on);

/* Adds the clashes that reach the tolerance, then all else that is wrong. */
void cs_document_list_diagnostics (CsDocument *self, CsDiagnostics *diagnostics);

/* Sets something beside the open part, or with CS_PROBE_NONE takes it away. Opening another target does too.
 */
void cs_document_set_probe (CsDocument *self, CsProbeSpec spec);
CsProbeSpec cs_document_get_probe (CsDocument *self);

/* Moves one of the probe's two actors. */
void cs_document_move (CsDocument *self, guint actor, const CsTransform *transform);
