/* The list of libraries, where they are added, removed and put in order. */
#pragma once

#include "src/document/collection.h"

#include <gtk/gtk.h>

#define CS_TYPE_LIBRARIES_POPOVER (cs_libraries_popover_get_type ())
G_DECLARE_FINAL_TYPE (CsLibrariesPopover, cs_libraries_popover, CS, LIBRARIES_POPOVER, GtkPopover)

/* Once, before it is shown. */
void cs_libraries_popover_set_collection (CsLibrariesPopover *self, CsCollection *collection);
