/* The preferences window: the libraries and their order, the style, and the cache. */
#pragma once

#include "src/library/library-manager.h"

#include <adwaita.h>

#define CS_TYPE_PREFERENCES (cs_preferences_get_type ())
G_DECLARE_FINAL_TYPE (CsPreferences, cs_preferences, CS, PREFERENCES, AdwPreferencesWindow)

CsPreferences *cs_preferences_new (GtkWindow *parent, CsLibraryManager *libraries, GListStore *jobs);
