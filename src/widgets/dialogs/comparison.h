/* A part with its existing collider and with the generated one, side by side under one camera. */
#pragma once

#include "src/library/generation.h"
#include "src/render/paint.h"

#include <gtk/gtk.h>

#define CS_TYPE_COMPARISON (cs_comparison_get_type ())
G_DECLARE_FINAL_TYPE (CsComparison, cs_comparison, CS, COMPARISON, GtkBox)

/* Once. It shows that generation's previews from then on. */
void cs_comparison_set_generation (CsComparison *self, CsGeneration *generation);
void cs_comparison_set_mode (CsComparison *self, CsViewMode mode);

/* The scores are known before the pictures are. */
void cs_comparison_set_proposal (CsComparison *self, const CsProposal *proposal);
