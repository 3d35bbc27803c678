/* Which target a document has, and when it is read. It runs one load at a time, for a request or for the open
 * target again, and watches the files of what was accepted.
 *
 * Properties:
 *   index    CsLibraryIndex, writable
 *   fills    gboolean, writable
 *   part     As by cs_loader_get_part()
 *   file     As by cs_loader_get_file()
 *   loading  gboolean
 *
 * Signals:
 *   loaded (const CsLoaded *loaded, CsLoadRequest *request)
 *       The request is NULL if the open target has been read again. A handler that takes the result calls
 *       cs_loader_accept(), and may take the request's recovery.
 *   file-changed (const char *path)  Something has changed in a folder that the open target was read from.
 *   failed (const char *message)     A load has failed that no task was waiting for. */
#pragma once

#include "src/document/journal.h"
#include "src/document/load.h"

/* A target that has been asked for, and has not loaded yet. */
typedef struct {
  CsTarget target;
  gboolean keeps_edits; /* It is the open target, with another probe */
  CsRecovery *recovery; /* The edits to put into it; may be NULL */
  GTask *task;          /* Gets TRUE or an error at the end; may be NULL */
} CsLoadRequest;

#define CS_TYPE_LOADER (cs_loader_get_type ())
G_DECLARE_FINAL_TYPE (CsLoader, cs_loader, CS, LOADER, GObject)

CsLoader *cs_loader_new (GListStore *jobs);

/* Nothing loads before there are libraries. What is open is read again with the new ones. */
CsLibraryIndex *cs_loader_get_index (CsLoader *self);
void cs_loader_set_index (CsLoader *self, CsLibraryIndex *index);

/* Whether a model's parts that have no collider are given one, as they are by default. */
void cs_loader_set_fills (CsLoader *self, gboolean fills);

/* Both read the open target again, which must have no unsaved edits. The first switches on a format's option
 * for that target alone. The second switches one for later targets too. */
void cs_loader_read_with_option (CsLoader *self, const char *name);
void cs_loader_set_option (CsLoader *self, const char *name, gboolean on);

/* Cancels any earlier request. It copies the target, and takes over the task and the recovery. */
void cs_loader_request (CsLoader *self, CsLoadRequest request);
void cs_loader_cancel (CsLoader *self);
gboolean cs_loader_has_request (CsLoader *self);

/* Starts on the requested target, or else on the open one, in place of any load that is under way. */
void cs_loader_reload (CsLoader *self);

/* Reads the open target again once files have stopped changing, unless another has been requested by then. */
void cs_loader_reload_later (CsLoader *self);

/* Makes the target of @loaded the open one. */
void cs_loader_accept (CsLoader *self, const CsLoaded *loaded);

/* The target that is open; and the requested one if there is any, and else that. A name may be NULL. */
const CsTarget *cs_loader_get_open (CsLoader *self);
const CsTarget *cs_loader_get_target (CsLoader *self);

/* Change the probe of the one and of the other. Nothing is read. */
void cs_loader_set_open_probe (CsLoader *self, CsProbeSpec spec);
void cs_loader_set_target_probe (CsLoader *self, CsProbeSpec spec);

/* The name of the part, if that is what is open or about to be, and it comes from the libraries; else NULL.
 */
const char *cs_loader_get_part (CsLoader *self);

/* The path of the file that is open, if it was opened as a file; else NULL. */
const char *cs_loader_get_file (CsLoader *self);

/* Whether something is open or about to be. */
gboolean cs_loader_has_target (CsLoader *self);
