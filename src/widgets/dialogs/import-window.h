/* Shows a mesh as a part beside a 1 x 1 brick, for the user to confirm its unit and its up axis, and writes
 * the part's file.
 *
 * Signals: imported (const char *path) */
#pragma once

#include <adwaita.h>

#define CS_TYPE_IMPORT_WINDOW (cs_import_window_get_type ())
G_DECLARE_FINAL_TYPE (CsImportWindow, cs_import_window, CS, IMPORT_WINDOW, AdwWindow)

CsImportWindow *cs_import_window_new (GtkWindow *parent, GListStore *jobs, const char *mesh);
