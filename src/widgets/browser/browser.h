/* The browser pane: search, filters, the list or the grid of parts, and the files of the selected one.
 *
 * Signals: part-chosen (const char *name, gboolean is_step), where a step is made with the arrow keys. */
#pragma once

#include "src/widgets/browser/part-list.h"

#define CS_TYPE_BROWSER (cs_browser_get_type ())
G_DECLARE_FINAL_TYPE (CsBrowser, cs_browser, CS, BROWSER, GtkBox)

/* Once, before it is shown. */
void cs_browser_set_libraries (CsBrowser *self, CsLibraryManager *libraries, GListStore *jobs);
CsPartList *cs_browser_get_list (CsBrowser *self);

/* For the window to offer as "browser". All but the last have a state:
 *   view     "list" or "grid"
 *   sort     "number", "description", "boxes", "fit" or "health". Activating the same again reverses it
 *   status   "any", "problem", "no-part", or a name from cs_part_status_name()
 *   fit      "any", "loose", "close", or the number of a band
 *   folder   The title of a folder, or "" for any
 *   aliases  A boolean
 *   clear    Empties the search, and the filters of status, fit and folder */
GActionGroup *cs_browser_get_actions (CsBrowser *self);

void cs_browser_focus_search (CsBrowser *self);

/* Selects a part, or none, and scrolls to it if the filters let it show. Nothing is opened. */
void cs_browser_show_part (CsBrowser *self, const char *name);

/* Shows the file at @path under the list, and in the list the part @name, which may be NULL. Filters that
 * hide it are cleared. */
void cs_browser_locate (CsBrowser *self, const char *name, const char *path);

/* Reads the model or the folder of models at @path, and then lists their parts, the most used first. If any
 * cannot be read, the signal "failed" has a message. */
void cs_browser_use_models (CsBrowser *self, const char *path);
