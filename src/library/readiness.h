/* How far a part is on its way into Studio: the trial of its connectors, and whether it is installed. */
#pragma once

#include "importers/catalog/mates.h"
#include "src/jobs/job.h"

typedef struct {
  GArray *matings;       /* CsMating, for each connector */
  gboolean is_installed; /* All its files are in the folder just as they are now */
} CsReadiness;

void cs_readiness_free (CsReadiness *readiness);

/* For the one part of @scene. @folder is a CustomParts, or NULL for Studio's. g_task_propagate_pointer() has
 * the result. */
void cs_readiness_check_async (GListStore *jobs, CsLibraryIndex *index, CsScene *scene, const char *folder,
                               GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsReadiness, cs_readiness_free)
