/* The window that compares two parts, or two colliders of one part. */
#pragma once

#include "src/library/part-pair.h"

#include <adwaita.h>

#define CS_TYPE_COMPARE_WINDOW (cs_compare_window_get_type ())
G_DECLARE_FINAL_TYPE (CsCompareWindow, cs_compare_window, CS, COMPARE_WINDOW, AdwWindow)

/* With no @second part, it starts with two colliders of @first. @open is a single part as the main window has
 * it, with any edits, and may be NULL. */
CsCompareWindow *cs_compare_window_new (GtkWindow *parent, GListStore *jobs, CsLibraryIndex *index,
                                        CsScene *open, const char *first, const char *second);
