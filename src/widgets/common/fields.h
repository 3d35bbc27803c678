/* Rows of number fields. A field shows whatever a file has, even what is not finite, and reports only what
 * the user has typed or stepped to.
 *
 * Signals: edited (guint row, int axis, float value) */
#pragma once

#include "collision/math/vec3.h"

#include <gtk/gtk.h>

#define CS_TYPE_FIELDS (cs_fields_get_type ())
G_DECLARE_FINAL_TYPE (CsFields, cs_fields, CS, FIELDS, GtkBox)

typedef struct {
  const char *label; /* Untranslated */
  int n_values;      /* 1 or 3 */
  float least;       /* What is typed is clamped to this */
} CsFieldRow;

/* Creates the rows. Call it once. */
void cs_fields_set_rows (CsFields *self, const CsFieldRow *rows, guint n_rows);

/* NULL for an axis that the row lacks. */
GtkEditable *cs_fields_get_entry (CsFields *self, guint row, int axis);

/* Shows a row. Up and Down change a value by @step. */
void cs_fields_show (CsFields *self, guint row, CsVec3 values, const char *unit, float step);
void cs_fields_hide (CsFields *self, guint row);

/* Empties every field, until its row is shown again. */
void cs_fields_blank (CsFields *self);
