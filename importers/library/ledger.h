/* The record, inside a CustomParts folder, of what Colliderscope has written there and of what that replaced.
 * docs/formats.md describes its files. */
#pragma once

#include "importers/io/changes.h"

typedef enum {
  CS_WRITTEN_COPIED,
  CS_WRITTEN_GENERATED,
  CS_WRITTEN_EDITED, /* The user's own work, of which there may be no other copy */
} CsWrittenAs;

/* A file to write. */
typedef struct {
  char *part; /* The name of the part that it is for, such as "3005.dat" */
  char *path;
  GBytes *contents;
  CsWrittenAs written_as;

  /* A hash of what it was made from: of its source's path if it is copied geometry, and else of the part's
   * shape. It is 0 if that is not known. */
  guint64 basis;
} CsLedgerFile;

/* An empty array of CsLedgerFile, which owns their fields. */
GArray *cs_ledger_files_new (void);

/* A file that has been written. */
typedef struct {
  char *path;
  GPtrArray *parts; /* The names of the parts that need it, folded by cs_text_fold_name() */
  char *checksum;   /* Of what was written */
  char *replaced;   /* The checksum of the user's file that was there before; NULL if there was none */
  CsWrittenAs written_as;
  guint64 basis;
} CsLedgerEntry;

/* Whether @present, which may be NULL, is what was written for @entry, which may be NULL, and so can be made
 * again. */
gboolean cs_ledger_entry_is_ours (const CsLedgerEntry *entry, GBytes *present);

typedef struct CsLedger CsLedger;

/* Whether files that are written into a folder of the library @root are to be recorded even if the user has
 * not named @root itself: if it has a record, or is called CustomParts. */
gboolean cs_ledger_is_kept_in (const char *root);

/* Whether the record of @root has each of @paths. It takes no lock, and writes nothing. */
gboolean cs_ledger_covers (const char *root, const GPtrArray *paths);

/* The record of the folder @root, which is empty if there is none. No other ledger can be opened, in any
 * process, until it is freed. It fails for a record that cannot be read, since that must not be replaced. */
CsLedger *cs_ledger_open (const char *root, GError **error);
void cs_ledger_free (CsLedger *ledger);

/* Lets others go on, for a ledger that is only to be looked at. */
void cs_ledger_unlock (CsLedger *ledger);

/* The entry for the file at @path, or NULL. */
const CsLedgerEntry *cs_ledger_find (const CsLedger *ledger, const char *path);

/* A new array of borrowed pointers to all the entries, ordered by their paths. */
GPtrArray *cs_ledger_list (const CsLedger *ledger);

/* The next three only note what is to be done. */

/* Writes @file, and keeps a copy of a user's file that it replaces. If the file is there already, just as it
 * would be written, it does not become ours. */
gboolean cs_ledger_write (CsLedger *ledger, const CsLedgerFile *file, GError **error);

/* Removes the file of @entry, or puts back what it replaced. That frees @entry. */
gboolean cs_ledger_take_back (CsLedger *ledger, const CsLedgerEntry *entry, GError **error);

/* The file of @entry stays, but is no longer for @part. */
void cs_ledger_release (CsLedger *ledger, const CsLedgerEntry *entry, const char *part);

/* Does all of that or none, and returns the array of CsFileChange that it has made, those to the record
 * included. */
GArray *cs_ledger_commit (CsLedger *ledger, CsProgress *progress, GError **error);

/* Opens the ledger of @root, writes @files, an array of CsLedgerFile, and commits. */
GArray *cs_ledger_write_all (const char *root, const GArray *files, CsProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLedger, cs_ledger_free)
