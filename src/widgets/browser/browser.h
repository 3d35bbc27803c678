/* The browser pane: search, filters, the list or the grid of parts, and the files of the selected one.
 *
 * Signals: part-chosen (const char *name) */
#pragma once

#include "src/widgets/browser/part-list.h"

#define CS_TYPE_BROWSER (cs_browser_get_type ())
G_DECLARE_FINAL_TYPE (CsBrowser, cs_browser, CS, BROWSER, GtkBox)

/* Once, before it is shown. */
void cs_browser_set_libraries (CsBrowser *self, CsLibraryManager *libraries, GListStore *jobs);
CsPartList *cs_browser_get_list (CsBrowser *self);

/* Thumbnails in place of rows. */
void cs_browser_set_grid (CsBrowser *self, gboolean grid);

void cs_browser_focus_search (CsBrowser *self);

/* Selects a part, or none, and scrolls to it if the filters let it show. Nothing is opened. */
void cs_browser_show_part (CsBrowser *self, const char *name);

/* Shows the file at @path under the list, and in the list the part @name, which may be NULL. Filters that
 * hide it are cleared. */
void cs_browser_locate (CsBrowser *self, const char *name, const char *path);
