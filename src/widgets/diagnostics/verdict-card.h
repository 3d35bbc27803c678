/* The verdict on a model, above its findings. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_VERDICT_CARD (cs_verdict_card_get_type ())
G_DECLARE_FINAL_TYPE (CsVerdictCard, cs_verdict_card, CS, VERDICT_CARD, GtkBox)

/* Once, before it is shown. */
void cs_verdict_card_set_document (CsVerdictCard *self, CsDocument *document);
