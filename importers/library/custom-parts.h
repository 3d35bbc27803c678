/* Where a user's own colliders go: a folder like Studio's CustomParts. Every function looks on disk. */
#pragma once

#include "importers/library/index.h"
#include "importers/library/layout.h"

/* The folder to offer for a user's colliders: the root of the first library of @index that is writable and is
 * no full LDraw library, else Studio's CustomParts, else one in the user's data folder, which need not exist
 * yet. */
char *cs_custom_parts_suggest (const CsLibraryIndex *index);

/* The path for one attachment of @part in the library whose root is @root. @library is that library, or NULL
 * if there is none yet. A file or folder that is there already keeps its letter case. */
char *cs_custom_parts_locate (const char *root, const CsLibrary *library, const char *part,
                              CsAttachmentKind kind);

/* Whether the file at @path is not ours to change: in a zip, the sample or Studio's install, or read-only. */
gboolean cs_path_is_protected (const char *path);
