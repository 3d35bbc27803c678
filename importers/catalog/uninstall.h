/* Taking back what was installed, generated or saved into a CustomParts folder, by its ledger. */
#pragma once

#include "importers/library/ledger.h"

typedef enum {
  CS_UNINSTALL_REMOVED,
  CS_UNINSTALL_RESTORED,    /* The file that it had replaced is back */
  CS_UNINSTALL_KEPT_SHARED, /* Another part needs it */
  CS_UNINSTALL_KEPT_EDITED, /* It is the user's own work */
  CS_N_UNINSTALL_RESULTS,
} CsUninstallResult;

typedef struct {
  char *path;
  CsUninstallResult result;
} CsUninstalledFile;

typedef enum {
  CS_UNINSTALL_DRY_RUN = 1 << 0,      /* Only say what would be done */
  CS_UNINSTALL_TAKES_EDITED = 1 << 1, /* Take back the files that the user has edited, too */
} CsUninstallFlags;

typedef struct {
  char *root;
  GArray *files; /* CsUninstalledFile */
  guint counts[CS_N_UNINSTALL_RESULTS];
  guint n_parts;       /* That were taken back */
  guint n_unknown;     /* Nothing was ever written for these */
  GPtrArray *refusals; /* A translated sentence for each part that stays as it is, the unknown ones last */
  GArray *changes;     /* CsFileChange; NULL after a dry run */
} CsUninstall;

/* Takes back @parts, which are names or paths, from the folder at the absolute path @root. After an error
 * nothing has changed. */
CsUninstall *cs_uninstall (const char *root, const char *const *parts, CsUninstallFlags flags,
                           CsProgress *progress, GError **error);
void cs_uninstall_free (CsUninstall *uninstall);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsUninstall, cs_uninstall_free)
