/* Changes to the sources of the selected static mesh. Each is one step of the history. */
#pragma once

#include "src/document/editing.h"

/* Reads the file in the background. If that fails, so does the document, and nothing changes. */
void cs_document_add_mesh_source (CsDocument *document, const char *path);
void cs_document_remove_mesh_source (CsDocument *document, guint index);
