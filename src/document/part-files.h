/* The edited files of parts, each with what it holds on disk. They are known by the part's name and the kind
 * of attachment, so they do not depend on any one reading of a scene. */
#pragma once

#include "importers/io/file.h"
#include "src/document/revision.h"

typedef struct {
  const char *part; /* Interned */
  CsAttachmentKind kind;
  char *path;            /* NULL while it has no file */
  CsAttachment *initial; /* What the part had before the first edit. It may be NULL, or filled in */
  GBytes *saved;         /* What the file held when it was last read or written; NULL if there is none */
} CsPartFile;

/* Starts out as all zeros. */
typedef struct {
  CsPartFile *items; /* A revision's attachments run parallel to these */
  guint len;

  /* Where each part is placed in the scene that the files were last applied to: arrays of guint by name. */
  CsScene *indexed;
  GHashTable *placements;
} CsPartFiles;

void cs_part_files_clear (CsPartFiles *files);

/* The index of the file of @part for @kind, or CS_NO_INDEX. */
guint cs_part_files_find (const CsPartFiles *files, const char *part, CsAttachmentKind kind);

/* Adds a file that holds @initial, which may be NULL, and returns its index. */
guint cs_part_files_add (CsPartFiles *files, const char *part, CsAttachmentKind kind, CsAttachment *initial);

/* What the file at @index holds in @revision; may be NULL. */
CsAttachment *cs_part_files_get (const CsPartFiles *files, const CsRevision *revision, guint index);
void cs_part_files_set (const CsPartFiles *files, CsRevision *revision, guint index,
                        CsAttachment *attachment);

/* Whether the file at @index holds something else in @revision than it does on disk. */
gboolean cs_part_files_is_modified (const CsPartFiles *files, const CsRevision *revision, guint index);

/* Notes that the file at @index is at @path and holds @contents. Either may be NULL. */
void cs_part_files_set_saved (CsPartFiles *files, guint index, const char *path, GBytes *contents);

/* A new reference to @scene, or to a copy in which each placement of a part has what @revision has for it. */
CsScene *cs_part_files_apply (CsPartFiles *files, const CsRevision *revision, CsScene *scene);

/* For each file that has no unsaved edits, takes the attachment from @scene, which has just been read. It
 * replaces the earlier one in @current and in @others, the revisions of the history. Returns FALSE if such a
 * file has changed on disk, since the history then no longer leads to what is there. */
gboolean cs_part_files_follow_reading (CsPartFiles *files, CsScene *scene, CsRevision *current,
                                       const GPtrArray *others);
