/* The health of every part of a catalog, checked in the background and filled in as it arrives.
 *
 * Signals: changed (), a few times a second while reports arrive, and when checking starts or stops. */
#pragma once

#include "importers/catalog/check.h"
#include "src/jobs/job.h"

#define CS_TYPE_SURVEY (cs_survey_get_type ())
G_DECLARE_FINAL_TYPE (CsSurvey, cs_survey, CS, SURVEY, GObject)

CsSurvey *cs_survey_new (GListStore *jobs);

/* Moves on to @catalog and checks it. @previous gives each part's position in the catalog before, or
 * G_MAXUINT; it may be NULL. Such a part keeps its report, and is checked again only if it depends on one of
 * the set of paths @changed. */
void cs_survey_set_catalog (CsSurvey *self, CsCatalog *catalog, const guint *previous, GHashTable *changed);

/* Checks what is still due, after a cancelled run. */
void cs_survey_resume (CsSurvey *self);

/* NULL until the part has been checked. */
const CsPartReport *cs_survey_get_report (CsSurvey *self, guint part);

guint cs_survey_count_parts (CsSurvey *self);
guint cs_survey_count_due (CsSurvey *self);
gboolean cs_survey_is_running (CsSurvey *self);
