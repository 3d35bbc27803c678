#include "importers/io/problem.h"

#include "importers/io/limits.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

CsDiagnostic *
cs_problem_add_error (CsDiagnostics *problems, const char *path, const GError *error)
{
  gboolean too_large = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE);

  return cs_diagnostics_add (problems, too_large ? CS_CODE_LIMIT_EXCEEDED : CS_CODE_PARSE_ERROR, path, 0,
                             "%s", error->message);
}

gboolean
cs_problem_add_bad_line (CsDiagnostics *problems, guint *n_bad, const char *path, guint line,
                         const char *message)
{
  if (++*n_bad <= CS_MAX_REPEATS)
    cs_diagnostics_add (problems, CS_CODE_PARSE_ERROR, path, line, "%s", message);
  if (*n_bad < CS_MAX_BAD_LINES)
    return TRUE;
  cs_diagnostics_add (problems, CS_CODE_LIMIT_EXCEEDED, path, line,
                      _ ("%u lines could not be read; the rest of the file is left out"), CS_MAX_BAD_LINES);
  return FALSE;
}

gboolean
cs_problem_is_loss (const CsDiagnostic *diagnostic)
{
  return diagnostic->severity == CS_SEVERITY_ERROR && diagnostic->code != CS_CODE_COLLIDER_MISSING &&
         diagnostic->code != CS_CODE_CLASH && diagnostic->code != CS_CODE_BSP_DEPTH &&
         diagnostic->code != CS_CODE_NOTHING_CHECKED;
}

gboolean
cs_progress_set_error_if_cancelled (const CsProgress *progress, GError **error)
{
  if (!cs_progress_is_cancelled (progress))
    return FALSE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Cancelled"));
  return TRUE;
}
