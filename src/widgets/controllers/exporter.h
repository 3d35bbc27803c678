/* A window's exports: their actions, their questions and their messages. The window disposes of it as it
 * goes.
 */
#pragma once

#include "src/document/export.h"
#include "src/library/library-manager.h"
#include "src/widgets/browser/part-list.h"
#include "src/widgets/common/question.h"
#include "src/widgets/controllers/messenger.h"
#include "src/widgets/viewport/viewport.h"

#define CS_TYPE_EXPORTER (cs_exporter_get_type ())
G_DECLARE_FINAL_TYPE (CsExporter, cs_exporter, CS, EXPORTER, GObject)

/* What it works with. It adds no references, so these must last until it is disposed of. */
typedef struct {
  GtkWindow *window; /* An application window, which gets the actions whose names start with "export-" */
  GListStore *jobs;
  CsDocument *document;
  CsLibraryManager *libraries;
  CsMessenger *messenger;
  CsViewport *viewport;
  CsPartList *parts;
} CsExporterPeers;

CsExporter *cs_exporter_new (CsExporterPeers peers);

/* Enables the actions that have something to export. */
void cs_exporter_update_actions (CsExporter *self);

/* Runs @export, whose path is set. */
void cs_exporter_start (CsExporter *self, CsExport *export);

/* Asks whether to close the window all the same, and gives the answer to @func. Returns FALSE, and asks
 * nothing, if no export is under way. */
gboolean cs_exporter_ask_to_stop (CsExporter *self, CsAnswerFunc func);
