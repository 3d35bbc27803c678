/* Changes to several files that are made together or not at all, and that can be undone. */
#pragma once

#include "collision/base/progress.h"
#include "importers/io/file.h"

typedef struct {
  char *path;
  GBytes *before; /* NULL if there is no such file */
  GBytes *after;  /* NULL if it is to be removed */
} CsFileChange;

/* An empty array of CsFileChange. */
GArray *cs_file_changes_new (void);

/* Sets @contents to those of the file at @path, or to NULL if there is none. The error names the file. */
gboolean cs_file_read_if_present (const char *path, GBytes **contents, GError **error);

/* Fails unless the file at @path holds @expected or, for NULL, is not there. */
gboolean cs_file_check_unchanged (const char *path, GBytes *expected, GError **error);

/* Adds the change from what is at @path now to @after, which may be NULL, unless those are the same. */
gboolean cs_file_changes_add (GArray *changes, const char *path, GBytes *after, GError **error);

/* Makes the changes in their order. It fails if a file is no longer what it was when its change was added,
 * and after a failure or a cancellation it puts back what it has changed. Folders are made as needed, and
 * removed when that leaves them empty, as long as they are below @root. */
gboolean cs_file_changes_apply (const GArray *changes, const char *root, CsProgress *progress,
                                GError **error);

/* A new array of the changes that undo @changes. */
GArray *cs_file_changes_invert (const GArray *changes);
