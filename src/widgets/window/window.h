/* The main window. */
#pragma once

#include "src/document/document.h"
#include "src/library/library-manager.h"

#include <adwaita.h>

#define CS_TYPE_WINDOW (cs_window_get_type ())
G_DECLARE_FINAL_TYPE (CsWindow, cs_window, CS, WINDOW, AdwApplicationWindow)

/* Its long work is listed in @jobs. With @libraries, only those are used. Both it and @target may be NULL. */
CsWindow *cs_window_new (GtkApplication *application, GListStore *jobs, const char *const *libraries,
                         const char *target);

/* Another window with the libraries of @other, on the part that that has open or had last. */
CsWindow *cs_window_new_beside (CsWindow *other);

/* Opens a file, or adds a folder or a zip as a library. */
void cs_window_open_file (CsWindow *self, GFile *file);

/* Adds the library at @path in the background, or says why it is none. */
void cs_window_add_library (CsWindow *self, const char *path);
