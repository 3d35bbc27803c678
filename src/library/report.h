/* The health of a library as a file to pass on: a spreadsheet, or a web page with pictures. */
#pragma once

#include "importers/catalog/check.h"
#include "importers/catalog/usage.h"

#define CS_DEFAULT_REPORT_PICTURES 500

typedef struct {
  const char *path;      /* Ends in .csv or .html, which picks the format */
  guint max_pictures;    /* How many of the worst parts get a picture */
  const CsUsage *usage;  /* If it is not NULL, a page keeps the parts of each section in the given order */
  guint n_parts;         /* Result: how many parts were checked */
  guint n_errors;        /* Result: how many diagnostics are errors */
  char *picture_problem; /* Result: why there are no pictures, or NULL. The caller frees it */
} CsReport;

/* Whether a report of this name is a web page. */
gboolean cs_report_is_html (const char *path);

/* Whether a report can have this name. If not, it sets @error. */
gboolean cs_report_check_path (const char *path, GError **error);

/* Checks the parts of a described @catalog at the positions in @parts, or all if that is NULL, and writes the
 * file atomically. The thread must have no OpenGL context. */
gboolean cs_report_write (CsReport *report, const CsCatalog *catalog, const GArray *parts, CsWork work,
                          GError **error);
