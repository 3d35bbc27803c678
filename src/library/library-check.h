/* The health and the fit of every part of a catalog, checked in the background and filled in as it arrives.
 *
 * Properties: running, n-parts, and n-due, which is how many are still to be checked.
 *
 * Signals: changed (), a few times a second while reports arrive, and when checking starts or stops. */
#pragma once

#include "importers/catalog/check.h"
#include "src/jobs/job.h"

#define CS_TYPE_LIBRARY_CHECK (cs_library_check_get_type ())
G_DECLARE_FINAL_TYPE (CsLibraryCheck, cs_library_check, CS, LIBRARY_CHECK, GObject)

CsLibraryCheck *cs_library_check_new (GListStore *jobs);

/* Moves on to @catalog and checks it. @previous gives each part's position in the catalog before, or
 * G_MAXUINT; it may be NULL. Such a part keeps its report, and is checked again only if it depends on one of
 * the set of paths @changed. */
void cs_library_check_set_catalog (CsLibraryCheck *self, CsCatalog *catalog, const guint *previous,
                                   GHashTable *changed);

/* Checks what is still due, after a cancelled run. */
void cs_library_check_resume (CsLibraryCheck *self);

/* NULL until the part has been checked. */
const CsPartReport *cs_library_check_get_report (CsLibraryCheck *self, guint part);

/* Whether the part is still to be checked or scored. Its report, if it has one, is not the last word. */
gboolean cs_library_check_is_due (CsLibraryCheck *self, guint part);

/* Has the part checked and scored before the others, if that is still due. The last to be hurried comes
 * first. */
void cs_library_check_hurry (CsLibraryCheck *self, guint part);

guint cs_library_check_count_parts (CsLibraryCheck *self);
guint cs_library_check_count_due (CsLibraryCheck *self);
gboolean cs_library_check_is_running (CsLibraryCheck *self);
