#include "collision/base/progress.h"

void
cs_progress_start (CsProgress *progress, guint total)
{
  if (progress == NULL)
    return;
  g_atomic_int_set (&progress->done, 0);
  g_atomic_int_set (&progress->total, (int) total);
}

void
cs_progress_advance (CsProgress *progress, guint steps)
{
  if (progress != NULL)
    g_atomic_int_add (&progress->done, (int) steps);
}

double
cs_progress_fraction (const CsProgress *progress)
{
  int total = progress != NULL ? g_atomic_int_get (&progress->total) : 0;

  return total > 0 ? (double) g_atomic_int_get (&progress->done) / total : -1;
}

void
cs_progress_cancel (CsProgress *progress)
{
  if (progress != NULL)
    g_atomic_int_set (&progress->cancelled, TRUE);
}

gboolean
cs_progress_is_cancelled (const CsProgress *progress)
{
  return progress != NULL && g_atomic_int_get (&progress->cancelled);
}
