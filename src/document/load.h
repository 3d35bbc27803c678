/* Reads and analyses a document's target on a worker. */
#pragma once

#include "src/document/probe-scene.h"
#include "src/jobs/folder-monitor.h"
#include "src/jobs/job.h"
#include "src/paint/drawable.h"

typedef enum {
  CS_TARGET_PART,
  CS_TARGET_FILE,
  CS_TARGET_EITHER, /* A file if it names one, else a part, as on a command line */
} CsTargetKind;

/* What a document has open, or is to open. */
typedef struct {
  CsTargetKind kind;
  char *name; /* NULL for no target */
  CsProbeSpec probe;
  CsFormatOptions options; /* Those that are for this target alone */
} CsTarget;

/* Puts a copy of @source in place of @target. */
void cs_target_set (CsTarget *target, CsTarget source);

typedef struct {
  CsTarget target; /* As it turned out: a part or a file, by its full name, with a probe only if it has one */
  CsScene *scene;  /* The target's scene, also when a probe is shown */
  CsDrawable shown;         /* Made from the probe if there is one, else from @scene */
  CsFolderMonitor *monitor; /* Watches the folders that were read from */
} CsLoaded;

void cs_loaded_free (CsLoaded *loaded);

/* Reads @target as @import says, which is copied. A part's probe is read with it. */
void cs_load_async (GListStore *jobs, CsTarget target, CsImport import, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer user_data);
CsLoaded *cs_load_finish (GAsyncResult *result, GError **error);

/* Whether a change at @path may make a new reading differ from @analysis: it is one of its files, the zip or
 * folder that holds one, or a file that was missing and has turned up. */
gboolean cs_analysis_depends_on (const CsAnalysis *analysis, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLoaded, cs_loaded_free)
