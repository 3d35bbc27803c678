/* How every reader reports what it cannot read. */
#pragma once

#include "collision/base/progress.h"
#include "collision/scene/diagnostic.h"

/* Returns TRUE, and sets G_IO_ERROR_CANCELLED, if @progress has been cancelled. */
gboolean cs_progress_set_error_if_cancelled (const CsProgress *progress, GError **error);

/* Turns an error about the file as a whole into `limit-exceeded` or `parse-error`. */
CsDiagnostic *cs_problem_add_error (CsDiagnostics *problems, const char *path, const GError *error);

/* Counts an unreadable line in @n_bad, and lists it if it is among the first. Returns whether to read on.
 * The reader ends with cs_diagnostics_add_rest(). */
gboolean cs_problem_add_bad_line (CsDiagnostics *problems, guint *n_bad, const char *path, guint line,
                                  const char *message);

/* Whether @diagnostic says that some of what a file holds could not be used. */
gboolean cs_problem_is_loss (const CsDiagnostic *diagnostic);
