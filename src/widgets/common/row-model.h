/* A list of rows, for a view that looks up what each is to show by its position. When that changes, the rows
 * stay and are filled again, which is far cheaper than having GTK build 200 new widgets. */
#pragma once

#include <gio/gio.h>

/* The item for one position. It is made when it is first asked for, and is the same until it is removed. */
#define CS_TYPE_ROW (cs_row_get_type ())
G_DECLARE_FINAL_TYPE (CsRow, cs_row, CS, ROW, GObject)

guint cs_row_get_position (CsRow *self);

#define CS_TYPE_ROW_MODEL (cs_row_model_get_type ())
G_DECLARE_FINAL_TYPE (CsRowModel, cs_row_model, CS, ROW_MODEL, GObject)

/* Adds or removes rows at the end. */
void cs_row_model_set_length (CsRowModel *self, guint length);
