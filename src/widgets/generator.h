/* The dialog that generates colliders, and shows each beside the one that its part has.
 *
 * Signals: saved (CsSave *save), just before it closes. */
#pragma once

#include "src/document/generation.h"

#include <gtk/gtk.h>

#define CS_TYPE_GENERATOR (cs_generator_get_type ())
G_DECLARE_FINAL_TYPE (CsGenerator, cs_generator, CS, GENERATOR, GtkWindow)

/* It starts @generation. */
CsGenerator *cs_generator_new (GtkWindow *parent, GListStore *jobs, CsIndex *index, CsGeneration *generation);
