/* The rows of a report, and the writers of its two formats. */
#pragma once

#include "src/library/report.h"

/* From worst to best. Most parts of a library lack a collider, and would bury those that have a bad one. */
typedef enum {
  CS_GRADE_FAULTY,
  CS_GRADE_NO_COLLIDER,
  CS_GRADE_SOUND,
  CS_N_GRADES,
} CsPartGrade;

typedef struct {
  const CsPart *part;
  const CsPartReport *report;
  CsPartGrade grade;
  GBytes *png; /* May be NULL */
} CsReportRow;

void cs_report_append_csv (GString *out, const CsReportRow *rows, guint n_rows);

/* The rows are sorted by their standing. */
void cs_report_append_html (GString *out, const CsLibraryIndex *index, const CsReportRow *rows, guint n_rows);
