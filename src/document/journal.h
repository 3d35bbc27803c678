/* A copy of the unsaved edits on disk, for after a crash. docs/formats.md describes the file. */
#pragma once

#include "src/document/save.h"

/* What a program that has ended left unsaved. While it exists, no other program is offered it. */
typedef struct {
  char *target;
  gboolean is_file;        /* Else the target is a part in the libraries */
  CsFormatOptions options; /* The options that the target was read with */
  CsSave *save;            /* Only its files are of use */
  gboolean is_damaged;     /* The file is not whole. Only @path is of use, and @target unless that is NULL */
  char *path;
  int lock;
} CsRecovery;

/* The most recent recovery, for the caller to free, or NULL. It waits on the disk. */
CsRecovery *cs_recovery_find (void);

/* Runs cs_recovery_find() as a job. The result is NULL with no error if there is none. */
void cs_recovery_find_async (GListStore *jobs, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
CsRecovery *cs_recovery_find_finish (GAsyncResult *result, GError **error);

void cs_recovery_free (CsRecovery *recovery);

/* Signals: failed (const char *message) */
#define CS_TYPE_JOURNAL (cs_journal_get_type ())
G_DECLARE_FINAL_TYPE (CsJournal, cs_journal, CS, JOURNAL, GObject)

CsJournal *cs_journal_new (GListStore *jobs);

/* Writes @save in the background, in place of what was there; or, if it has no files, removes the copy. It
 * must not be changed afterwards. */
void cs_journal_keep (CsJournal *self, const char *target, gboolean is_file, CsFormatOptions options,
                      CsSave *save);

/* Takes over @recovery, and removes its file once the next copy is safe. */
void cs_journal_retire (CsJournal *self, CsRecovery *recovery);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRecovery, cs_recovery_free)
