/* Two parts to compare, or one part with two colliders, read and measured on a worker. */
#pragma once

#include "importers/library/index.h"
#include "src/jobs/job.h"
#include "src/paint/difference.h"

/* Where one side comes from. */
typedef struct {
  const char *part;   /* A name in the libraries */
  CsScene *given;     /* If not NULL, this scene's part is taken and none is read */
  CsLibrary *library; /* If not NULL, its files come before those of the other libraries */
  gboolean generates; /* Its collider is generated */
} CsPairSource;

typedef struct {
  CsDrawable sides[2];      /* One that could not be read has no analysis */
  char *problems[2];        /* Why not; else NULL */
  CsDifference *difference; /* NULL unless both could be */
} CsPartPair;

void cs_part_pair_free (CsPartPair *pair);

/* The two @sources are copied. A side's own failure is in the pair, so the only error is cancellation. */
void cs_part_pair_load_async (GListStore *jobs, CsLibraryIndex *index, const CsPairSource sources[2],
                              GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
CsPartPair *cs_part_pair_load_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPartPair, cs_part_pair_free)
