/* A list of blank items, for a view whose rows are known by their position. When what they show changes, the
 * rows stay and are filled again, which is far cheaper than having GTK build 200 new ones. */
#pragma once

#include <gio/gio.h>

#define CS_TYPE_ROW_MODEL (cs_row_model_get_type ())
G_DECLARE_FINAL_TYPE (CsRowModel, cs_row_model, CS, ROW_MODEL, GObject)

/* Adds or removes rows at the end. */
void cs_row_model_set_length (CsRowModel *self, guint length);
