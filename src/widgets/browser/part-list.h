/* The parts that the browser shows: filtered, sorted, and with a selection.
 *
 * Its items stand for positions, not for parts. GtkListView keeps 200 rows, and building them anew for each
 * keystroke would take several frames; this way they stay, and only draw something else.
 *
 * Signals:
 *   refreshed ()         Any position may now hold another part, or a part another health.
 *   chosen (guint part)  The user has selected this part alone. */
#pragma once

#include "importers/catalog/usage.h"
#include "src/library/audit.h"
#include "src/library/library-manager.h"

#include <gtk/gtk.h>

typedef enum {
  CS_COLUMN_NUMBER,
  CS_COLUMN_DESCRIPTION,
  CS_COLUMN_USE,
  CS_COLUMN_BOXES,
  CS_COLUMN_FIT,
  CS_COLUMN_HEALTH,
  CS_COLUMN_COST, /* Use times fault */
  CS_N_COLUMNS,
} CsColumn;

typedef enum {
  CS_WITH_OR_WITHOUT,
  CS_WITH,
  CS_WITHOUT,
} CsPresence;

typedef struct {
  guint folder;            /* In the catalog's folders, or CS_NO_FOLDER for any */
  guint statuses;          /* A bit for each CsPartStatus; 0 for any */
  guint fit_bands;         /* A bit for each band; 0 for any, and for parts that have no score */
  CsPresence connectors;   /* Of a .conn file */
  gboolean lacks_geometry; /* Only colliders that have no part */
  const char *category;    /* Interned; NULL for any */
  gboolean hides_prints;
  gboolean is_used;       /* Only what the models of the usage have, if there is one */
  gboolean shows_aliases; /* Without it, an alias shows only if its number is typed, or it is selected */
} CsPartFilter;

#define CS_TYPE_PART_LIST (cs_part_list_get_type ())
G_DECLARE_FINAL_TYPE (CsPartList, cs_part_list, CS, PART_LIST, GObject)

CsPartList *cs_part_list_new (CsLibraryManager *libraries);

void cs_part_list_set_filter (CsPartList *self, const char *query, CsPartFilter filter);
void cs_part_list_set_sort (CsPartList *self, CsColumn column, gboolean descending);

/* @usage may be NULL. */
void cs_part_list_set_usage (CsPartList *self, CsUsage *usage);
CsUsage *cs_part_list_get_usage (CsPartList *self);

/* How often the models of the usage have the part at @position. */
guint cs_part_list_get_uses (CsPartList *self, guint position);

/* A part that is used, with a fault in its collider. */
typedef struct {
  const CsPart *part;
  const CsPartReport *report;
  CsPartStatus status;
  guint uses;
  float cost; /* Use times fault */
} CsCostlyPart;

/* A new array of up to @count CsCostlyPart, the costliest first, of the parts that cs_part_list_count()
 * counts. */
GArray *cs_part_list_rank (CsPartList *self, guint count);

/* Has the part at @position checked and scored before the others. */
void cs_part_list_hurry (CsPartList *self, guint position);

/* A position beyond the end gives NULL. A part that has not been checked has no report. */
const CsPart *cs_part_list_get_part (CsPartList *self, guint position);
const CsPartReport *cs_part_list_get_report (CsPartList *self, guint position);
CsPartStatus cs_part_list_get_status (CsPartList *self, guint position);

/* Counts the parts that pass the search and the filters, leaving those of status and fit aside. */
CsAuditCounts cs_part_list_count (CsPartList *self);

/* The position of the part with the stem of @name, or GTK_INVALID_LIST_POSITION if it is not shown. */
guint cs_part_list_find (CsPartList *self, const char *name);

/* Selects only the part with the stem of @name, shown or not; or nothing. It does not count as chosen. */
void cs_part_list_select (CsPartList *self, const char *name);

/* While it is held, a view cannot change the selection. */
void cs_part_list_hold_selection (CsPartList *self, gboolean held);

/* One of the selected parts, even if it is filtered out; or NULL. */
const CsPart *cs_part_list_get_chosen (CsPartList *self);

/* The first selected position, or GTK_INVALID_LIST_POSITION. */
guint cs_part_list_get_first_selected (CsPartList *self);

/* Whether there is a selection, and it starts with a part and not with a game's file. */
gboolean cs_part_list_has_selected_part (CsPartList *self);

/* The names of the selected parts that are shown. */
GStrv cs_part_list_dup_selected (CsPartList *self);

/* The names of the parts that are shown, lack a sound collider, and have geometry to generate one for. */
GStrv cs_part_list_dup_generable (CsPartList *self);
guint cs_part_list_count_generable (CsPartList *self);
