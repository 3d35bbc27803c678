/* Reads a document's target, and watches its files. It runs one load at a time: of a target that has been
 * requested, or of the open one again.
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
 *   failed (const char *message)     A load has failed that no task was waiting for.
 *   password-needed (gboolean was_wrong)
 *       The requested file is encrypted. The request waits for cs_loader_set_password() or
 * cs_loader_cancel(). With no handler, it fails. */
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

/* Nothing loads until an index is set. Setting another reads the target again with its libraries. */
CsLibraryIndex *cs_loader_get_index (CsLoader *self);
void cs_loader_set_index (CsLoader *self, CsLibraryIndex *index);

/* Whether a model's parts that have no collider are given one, as they are by default. */
void cs_loader_set_fills (CsLoader *self, gboolean fills);

/* Whether later loads give connectors to the parts that have no .conn. A probe's parts always get them. */
void cs_loader_set_fills_connectors (CsLoader *self, gboolean fills);

/* Reads the target again with @password, which is also tried on later ones. */
void cs_loader_set_password (CsLoader *self, const char *password);

/* cs_loader_read_with_option() switches a format's option on for the open target alone, and
 * cs_loader_set_option() switches it for later targets too. Each reads the target again, so it must have no
 * unsaved edits. */
void cs_loader_read_with_option (CsLoader *self, const char *name);
void cs_loader_set_option (CsLoader *self, const char *name, gboolean on);

/* Those that cs_loader_set_option() has switched on. */
CsFormatOptions cs_loader_get_options (CsLoader *self);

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

/* cs_loader_get_open() gives the target that has loaded. cs_loader_get_target() gives the requested one, or
 * with no request, the open one. The loader owns the result, whose name is NULL if there is no target. */
const CsTarget *cs_loader_get_open (CsLoader *self);
const CsTarget *cs_loader_get_target (CsLoader *self);

/* Change the probe of what cs_loader_get_open() or cs_loader_get_target() gives. Nothing is read. */
void cs_loader_set_open_probe (CsLoader *self, CsProbeSpec spec);
void cs_loader_set_target_probe (CsLoader *self, CsProbeSpec spec);

/* The name of the part, if that is what is open or about to be, and it comes from the libraries; else NULL.
 */
const char *cs_loader_get_part (CsLoader *self);

/* The path of the file that is open, if it was opened as a file; else NULL. */
const char *cs_loader_get_file (CsLoader *self);

/* Whether something is open or about to be. */
gboolean cs_loader_has_target (CsLoader *self);
