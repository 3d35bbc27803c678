/* The dialog that generates colliders or connectors, and shows each beside the one that its part has.
 *
 * Signals, each just before it closes:
 *   saved (CsSave *save)
 *   used (CsAttachment *generated) */
#pragma once

#include "src/library/generation.h"

#include <adwaita.h>

#define CS_TYPE_GENERATOR (cs_generator_get_type ())
G_DECLARE_FINAL_TYPE (CsGenerator, cs_generator, CS, GENERATOR, AdwWindow)

/* It starts @generation. */
CsGenerator *cs_generator_new (GtkWindow *parent, GListStore *jobs, CsLibraryIndex *index,
                               CsGeneration *generation);

/* Lets the user take the one result into the open document. With @only, Save is hidden, since the
 * document's unsaved edits would cover what it wrote. */
void cs_generator_offer_use (CsGenerator *self, gboolean only);
