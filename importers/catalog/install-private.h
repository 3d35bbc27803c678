/* What the two halves of planning an install share. */
#pragma once

#include "importers/catalog/install.h"
#include "importers/ldraw/node.h"

typedef struct {
  CsInstall *install;
  CsLibraryIndex *index;  /* Where the part's files are found: its own folder first */
  CsLibrary *destination; /* NULL if there is no such folder yet */
  const CsLedger *ledger;
  const CsProgress *progress;
} CsInstallPlanner;

/* Adds @file, and takes over its fields, but for the part's name, which is filled in. */
gboolean cs_install_add_file (const CsInstallPlanner *planner, CsLedgerFile file, GError **error);

/* Adds the part whose file is at @path, and its subfiles. Returns its node. Sets @text to a reference to its
 * file. */
CsLdrawNode *cs_install_add_geometry (const CsInstallPlanner *planner, const char *path, GBytes **text,
                                      GError **error);

/* Sets @error to say that the part is not installed, and why. Returns FALSE. */
gboolean cs_install_refuse (const CsInstallPlanner *planner, GError **error, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Refuses it if there is an error among @problems, or with @is_strict anything at all. */
gboolean cs_install_check_problems (const CsInstallPlanner *planner, const CsDiagnostics *problems,
                                    gboolean is_strict, GError **error);
