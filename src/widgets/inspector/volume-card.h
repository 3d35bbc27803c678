/* The inspector's card for the collision volumes of an object: their planes, and ways to add more. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_VOLUME_CARD (cs_volume_card_get_type ())
G_DECLARE_FINAL_TYPE (CsVolumeCard, cs_volume_card, CS, VOLUME_CARD, GtkBox)

void cs_volume_card_update (CsVolumeCard *self, CsDocument *document);
