/* A file's name and folder, with a button that shows it in the file manager. */
#pragma once

#include <gtk/gtk.h>

#define CS_TYPE_FILE_ROW (cs_file_row_get_type ())
G_DECLARE_FINAL_TYPE (CsFileRow, cs_file_row, CS, FILE_ROW, GtkBox)

/* NULL hides the row. @located marks it as the answer to "Locate asset". */
void cs_file_row_set_path (CsFileRow *self, const char *path, gboolean located);
