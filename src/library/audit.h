/* A library's parts in the classes that its lists, filters and charts share. */
#pragma once

#include "src/library/library-check.h"

/* From best to worst. */
typedef enum {
  CS_STATUS_PENDING,     /* Nothing is known against it, but it has not been through every check */
  CS_STATUS_NO_COLLIDER, /* And nothing else is wrong. That is normal in a library without Studio's */
  CS_STATUS_SOLID,
  CS_STATUS_INACTIVE,
  CS_STATUS_WARNING,
  CS_STATUS_ERROR,
  CS_N_STATUSES,
} CsPartStatus;

/* @part is at @position in the catalog of @check. */
CsPartStatus cs_part_get_status (const CsPart *part, CsLibraryCheck *check, guint position);

/* The name of @status, such as "no-collider", and its translated label. */
const char *cs_part_status_name (CsPartStatus status);
const char *cs_part_status_label (CsPartStatus status);

/* The health whose icon and colour stand for @status. */
CsHealth cs_part_status_health (CsPartStatus status);

/* How much is wrong with a part's collider, from 0 to 1. It is 1 if there is none, and 0 while nothing is
 * known. */
float cs_part_measure_fault (CsPartStatus status, const CsPartReport *report);

/* Scores are counted in bands of equal width. The first few hold the loose fits. */
#define CS_N_FIT_BANDS 10
#define CS_N_LOOSE_BANDS 5
#define CS_BAND_PERCENT (100 / CS_N_FIT_BANDS)

/* CS_N_FIT_BANDS if @report is NULL or has no score. */
guint cs_part_report_get_fit_band (const CsPartReport *report);

/* A newly allocated label such as "30–39%". */
char *cs_fit_band_dup_label (guint band);

typedef struct {
  guint statuses[CS_N_STATUSES];
  guint fit_bands[CS_N_FIT_BANDS + 1];
} CsAuditCounts;

/* Whether LDraw marks @part as a redirect, an alias or a piece of another part. It needs a description. */
gboolean cs_part_is_alias (const CsPart *part);
