/* The numbers of the selected box, as its file has them. It hides while no box is selected. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_BOX_CARD (cs_box_card_get_type ())
G_DECLARE_FINAL_TYPE (CsBoxCard, cs_box_card, CS, BOX_CARD, GtkBox)

void cs_box_card_update (CsBoxCard *self, CsDocument *document);

/* A line that names the box @element and gives its size; NULL if it is no box. */
char *cs_describe_box (const CsScene *scene, CsElement element);
