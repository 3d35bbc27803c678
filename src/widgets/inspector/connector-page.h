/* The inspector's page for a part's connectors: the selected one's numbers, and the list of them all. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_CONNECTOR_PAGE (cs_connector_page_get_type ())
G_DECLARE_FINAL_TYPE (CsConnectorPage, cs_connector_page, CS, CONNECTOR_PAGE, GtkBox)

void cs_connector_page_update (CsConnectorPage *self, CsDocument *document);
