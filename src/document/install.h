/* Installing a part for Studio, and taking writes back, on a worker. g_task_propagate_pointer() has each
 * result. */
#pragma once

#include "importers/catalog/install.h"
#include "importers/catalog/uninstall.h"
#include "src/jobs/job.h"

/* Files that have been written together, and that can be taken back together. Counted by reference. */
typedef struct {
  char *root;      /* The folder that they are in */
  GArray *changes; /* CsFileChange */
} CsWrite;

/* It adds a reference to @changes. */
CsWrite *cs_write_new (const char *root, GArray *changes);
CsWrite *cs_write_ref (CsWrite *write);
void cs_write_unref (CsWrite *write);

/* Puts every file back as it was before @write, unless one has changed since. The result is a CsWrite. */
void cs_write_undo_async (CsWrite *write, GListStore *jobs, GAsyncReadyCallback callback, gpointer user_data);

/* The result is a CsInstall for @part as it is now, with any unsaved edits. */
void cs_install_plan_async (GListStore *jobs, CsLibraryIndex *index, const CsActor *part, const char *folder,
                            GAsyncReadyCallback callback, gpointer user_data);

/* The result is a CsWrite. */
void cs_install_run_async (CsInstall *install, GListStore *jobs, GAsyncReadyCallback callback,
                           gpointer user_data);

/* Takes back @parts in the first folder whose ledger knows one of them: CustomParts, or else a library of
 * @index. The result is a CsUninstall. */
void cs_uninstall_async (GListStore *jobs, CsLibraryIndex *index, const char *const *parts,
                         CsUninstallFlags flags, GAsyncReadyCallback callback, gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWrite, cs_write_unref)
