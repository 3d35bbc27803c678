/* Chooses one side of a comparison: a part by its number, and which of its colliders.
 *
 * Signals: changed () */
#pragma once

#include "src/library/part-pair.h"

#include <gtk/gtk.h>

#define CS_TYPE_SOURCE_PICKER (cs_source_picker_get_type ())
G_DECLARE_FINAL_TYPE (CsSourcePicker, cs_source_picker, CS, SOURCE_PICKER, GtkBox)

/* Once. @open is the part as the window has it, and may be NULL. It is what its name then stands for. */
void cs_source_picker_set_libraries (CsSourcePicker *self, CsLibraryIndex *index, CsScene *open);

/* Chooses the collider that @part uses; or with @alternative, the next library's, or else a generated one. */
void cs_source_picker_set_part (CsSourcePicker *self, const char *part, gboolean alternative);

/* It borrows from the picker. */
CsPairSource cs_source_picker_get_source (CsSourcePicker *self);

/* What the chosen collider is called. */
const char *cs_source_picker_get_label (CsSourcePicker *self);
