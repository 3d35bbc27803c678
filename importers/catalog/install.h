/* Putting a custom part into a CustomParts folder: its geometry, the subfiles that Studio lacks, its collider
 * and its connectors. It is installed whole or not at all. */
#pragma once

#include "collision/scene/actor.h"
#include "importers/library/index.h"
#include "importers/library/ledger.h"

/* What installing one part would do. Counted by reference. */
typedef struct {
  char *name; /* That it gets: "my-part.dat" */
  char *root;
  GArray *files;         /* CsLedgerFile, the part's own first. Some may be there already */
  GPtrArray *present;    /* For each of those its GBytes on disk, or NULL */
  GPtrArray *in_the_way; /* The paths of those that would replace something else */
  GPtrArray *notes;      /* Translated sentences on what the user should know */
  gboolean is_official;  /* Studio has a part of this name */
} CsInstall;

/* A new index of the libraries of @index, and after them Studio's own, if that is installed and not among
 * them. */
CsLibraryIndex *cs_install_extend_index (const CsLibraryIndex *index);

/* Works out how to put @part, with its collider and connectors as they are now, into the folder at the
 * absolute path @root. What it lacks is generated. Nothing is written. It fails for a part that would not
 * arrive whole, or would change the shape of another. */
CsInstall *cs_install_new (const CsLibraryIndex *index, const CsActor *part, const char *root,
                           const CsProgress *progress, GError **error);
CsInstall *cs_install_ref (CsInstall *install);
void cs_install_unref (CsInstall *install);

/* Whether the file at @index is there already, just as it would be written. */
static inline gboolean
cs_install_keeps (const CsInstall *install, guint index)
{
  return cs_bytes_equal0 (g_ptr_array_index (install->present, index),
                          g_array_index (install->files, CsLedgerFile, index).contents);
}

/* Writes it all, and returns the array of CsFileChange. It fails if a file has changed since it was planned.
 */
GArray *cs_install_run (const CsInstall *install, CsProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsInstall, cs_install_unref)
