/* The commands that change the connectors of the inspector's part. Each is one step of the history.
 * Connectors that were only filled in become the part's own .conn with the first change. */
#pragma once

#include "src/commands/edit.h"

/* Whether the inspector has a part whose connectors can be changed. */
gboolean cs_edit_can_change_connectors (CsDocument *document);

/* The connector that was selected last, or NULL. It is in its part's space. */
const CsConnector *cs_edit_get_connector (CsDocument *document);

/* A translated phrase on where that one is from. */
const char *cs_edit_describe_connector_source (CsDocument *document);

/* Whether that one can be changed. Studio has no record for some of LDCad's. */
gboolean cs_edit_can_change_selected_connector (CsDocument *document);

/* Adds one of @kind on top of the part, or below it for a socket or a post, and selects it. Only a hinge and
 * the later kinds use @key. */
void cs_edit_add_connector (CsDocument *document, CsConnectorKind kind, int key);

/* Adds those of @added that the part lacks, and selects the last. */
void cs_edit_add_connectors (CsDocument *document, CsConnectors added, const char *label);

/* Makes a grid of the selected ones, with so many along each axis, @steps apart. */
void cs_edit_repeat_connectors (CsDocument *document, const guint counts[3], CsVec3 steps);
void cs_edit_set_connector_kind (CsDocument *document, CsConnectorKind kind, int key);

/* Adds a copy of the selected one, a stud further along X. */
void cs_edit_duplicate_connector (CsDocument *document);
void cs_edit_delete_connectors (CsDocument *document);

/* Puts @connector in place of the selected one. The step is called @label. */
void cs_edit_set_connector (CsDocument *document, CsConnector connector, const char *label);

void cs_edit_replace_connectors (CsDocument *document, CsConnectors connectors, const char *label);

/* Selects the connector that is where @like is. A step puts them in the order of their file as it ends. */
void cs_edit_select_connector (CsDocument *document, const CsConnector *like);
