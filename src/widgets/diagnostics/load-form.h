/* Lets the user rest weights on a model's parts, and choose which of its sides is down. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_LOAD_FORM (cs_load_form_get_type ())
G_DECLARE_FINAL_TYPE (CsLoadForm, cs_load_form, CS, LOAD_FORM, GtkBox)

void cs_load_form_set_document (CsLoadForm *self, CsDocument *document);
