/* One request to write files, as it goes to a worker and comes back. */
#pragma once

#include "collision/analysis/analysis.h"
#include "collision/verify/review.h"
#include "importers/formats.h"
#include "importers/ldraw/preview.h"
#include "src/document/save.h"
#include "src/render/image.h"

/* Counted by reference. It writes one of: an analysis, a review, a picture, the previews of some parts of an
 * index, or with no parts a report on all of it. */
typedef struct {
  CsAnalysis *analysis;
  CsReview *review;
  CsImage *image;
  CsLibraryIndex *index;
  GStrv parts;

  CsOutput output;    /* Its losses add up over the files */
  char *path;         /* A file, or the folder for the parts */
  const char *suffix; /* Static: what the file's name must end in. NULL for a folder */
  CsOverwriteMode existing;

  /* The results of the last run. */
  GPtrArray *in_the_way; /* The paths that it would replace */
  GPtrArray *failures;   /* Messages */
  guint n_written;
  gboolean has_unread; /* Lines that could not be read were left out */
} CsExport;

/* For the caller to fill. It owns what it is given. */
CsExport *cs_export_new (CsExportFlags flags);
CsExport *cs_export_ref (CsExport *export);
void cs_export_unref (CsExport *export);

/* Writes the files, and sets the results. It waits on the disk. */
void cs_export_run (CsExport *export, CsProgress *progress);

/* Runs @export as a job. The result is a new reference to @export, which tells how far it got, also when
 * cancelled. */
void cs_export_run_async (CsExport *export, GListStore *jobs, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
CsExport *cs_export_run_finish (GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsExport, cs_export_unref)
