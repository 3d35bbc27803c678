/* Where a user's own colliders go: a folder like Studio's CustomParts. Every function looks on disk. */
#pragma once

#include "importers/library/index.h"
#include "importers/library/layout.h"

typedef struct {
  char *root;          /* It need not exist yet */
  gboolean is_studios; /* Studio reads it */
} CsCustomParts;

/* Where CustomParts is: Studio's, also in a Studio that has none yet. Without a Studio it is the first
 * library of @index that is writable and is no full LDraw or shadow library, or else one in the user's data
 * folder.
 * @index may be NULL. */
CsCustomParts cs_custom_parts_find (const CsLibraryIndex *index);
void cs_custom_parts_clear (CsCustomParts *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsCustomParts, cs_custom_parts_clear)

/* Fails if the folder that the user has named, at the absolute path @root, is no place to install parts: one
 * of the folders in a CustomParts, the one above it, or Studio's own library. */
gboolean cs_custom_parts_check_root (const char *root, GError **error);

/* Fails if links lead from @path, which need not exist, into Studio's own library. */
gboolean cs_custom_parts_check_path (const char *path, GError **error);

/* Translated lines on whether Studio uses a file in CustomParts for one of its own parts, and how to tell. */
const char *cs_custom_parts_describe_doubt (void);

/* Whether it is the library that comes with Studio. */
gboolean cs_library_is_studios (const CsLibrary *library);

/* The path for one attachment of @part in the library whose root is @root. @library is that library, or NULL
 * if there is none yet. A file or folder that is there already keeps its letter case. */
char *cs_custom_parts_locate (const char *root, const CsLibrary *library, const char *part,
                              CsAttachmentKind kind);

/* Likewise for any file: @name, which may have a subfolder, in the folder @place, such as "parts". */
char *cs_custom_parts_locate_file (const char *root, const CsLibrary *library, const char *place,
                                   const char *name);

/* Whether @error, from opening the library at @path, says only that it is a CustomParts folder with no part
 * yet. That is how Studio's starts out, so it is not worth a message. */
gboolean cs_custom_parts_is_unused (const char *path, const GError *error);

/* Whether the file at @path is not ours to change: in a zip, the sample or Studio's install, or read-only. */
gboolean cs_path_is_protected (const char *path);

/* Whether a folder above @path has been removed or renamed. A zip or the sample that holds it does not count.
 */
gboolean cs_path_has_lost_folder (const char *path);

/* The path for an attachment of the part whose geometry is at @geometry, where opening that file finds it.
 * NULL if a library of @index has a part of that name, or if the place is protected. */
char *cs_loose_part_locate (const CsLibraryIndex *index, const char *geometry, CsAttachmentKind kind);
