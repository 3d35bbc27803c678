/* The reviews of one or more models as a file to pass on: a spreadsheet of their findings, or a web page that
 * also has pictures and the lists of parts. */
#pragma once

#include "src/paint/drawable.h"

typedef struct CsBuildReport CsBuildReport;

/* @path must pass cs_report_check_path(). Of each model, the worst @max_pictures findings get a picture. Use
 * it on one thread, which has no OpenGL context. */
CsBuildReport *cs_build_report_new (const char *path, guint max_pictures);
void cs_build_report_free (CsBuildReport *report);

/* Whether the models must have been read in full detail. */
gboolean cs_build_report_has_pictures (const CsBuildReport *report);

void cs_build_report_add (CsBuildReport *report, CsReview *review, CsWork work);

/* Notes that @model could not be opened, for the reason @message. */
void cs_build_report_add_failure (CsBuildReport *report, const char *model, const char *message);

/* Writes the file atomically. Nothing can be added afterwards. */
gboolean cs_build_report_write (CsBuildReport *report, GError **error);

/* Why the pictures are missing, or NULL. */
const char *cs_build_report_get_picture_problem (const CsBuildReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBuildReport, cs_build_report_free)
