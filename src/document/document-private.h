#pragma once

#include "src/document/editing.h"
#include "src/document/history.h"
#include "src/document/part-files.h"
#include "src/jobs/folder-monitor.h"

typedef struct {
  CsTargetKind kind;
  char *name; /* NULL for no target */
  CsProbeSpec probe;
} CsTarget;

struct _CsDocument {
  GObject parent_instance;

  GListStore *jobs;
  CsLibraryIndex *index;
  CsTarget open;
  CsTarget next;         /* Asked for, and not yet loaded */
  gboolean next_is_same; /* It only has another probe */
  CsRecovery *recovery;  /* To be put into that */
  CsJob *job;

  CsAnalysis *analysis;
  CsSceneSurfaces *surfaces;
  GArray *selected;   /* CsElement; the main one last */
  guint plane;        /* Of the volume that is selected */
  CsAnalysis *probed; /* An object, with its edits, while the analysis is of its probe */
  CsProbeSpec object_probe;
  CsFormatOptions options;
  float tolerance;
  gboolean fills;
  CsFormatOptions own_options;
  CsFolderMonitor *monitor;
  guint reload_source;

  CsHistory history;
  CsEdit edit;      /* The one under way, */
  guint edit_depth; /* while this is not 0 */
  GHashTable *drafts;
  CsScene *saved_level;  /* NULL if there is no such state, after a recovery */
  GBytes *level_on_disk; /* As it was read or last saved */
  GHashTable *written;   /* The paths that were saved to, whose change is no news */
  CsJournal *journal;
};

/* document.c */
void cs_document_reload (CsDocument *self);

/* Takes over @analysis. */
void cs_document_set_analysis (CsDocument *self, CsAnalysis *analysis);

/* Drops what is being loaded in place of the open target. */
void cs_document_cancel_open (CsDocument *self);

/* document-selection.c: leaves out what the scene no longer has. It emits nothing. */
void cs_document_clamp_selection (CsDocument *self);

static inline gboolean
cs_document_shows_level (const CsDocument *self)
{
  return self->analysis != NULL && cs_scene_has (self->analysis->scene, CS_TRAIT_ENTITIES);
}

/* editing.c: these two put an edit on the analysis, and emit nothing. The first takes over @scene. */
void cs_document_show_scene (CsDocument *self, CsScene *scene);
void cs_document_show_draft (CsDocument *self, const char *part, CsColliderDesc *desc);

/* After a step or a save: keeps the journal, and tells the widgets. */
void cs_document_conclude (CsDocument *self);

/* unsaved.c */
void cs_document_keep_journal (CsDocument *self);

/* Whether @analysis, which is the open target read again, should take the place of the present one. */
gboolean cs_document_accepts_reload (CsDocument *self, const CsAnalysis *analysis);

/* Takes @analysis as the document's. If it is of the @same target, parts keep their edits, and a level keeps
 * its steps unless something else has changed it. */
void cs_document_adopt_analysis (CsDocument *self, CsAnalysis *analysis, gboolean same);
void cs_document_clear_edits (CsDocument *self);
