/* What the inspector's actor has apart from its shapes: its name, its pose, its switches and its body. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_ACTOR_CARD (cs_actor_card_get_type ())
G_DECLARE_FINAL_TYPE (CsActorCard, cs_actor_card, CS, ACTOR_CARD, GtkBox)

/* @document must have a subject, and outlive the card. */
void cs_actor_card_update (CsActorCard *self, CsDocument *document);
