/* Reading and writing the files that lie beside a part's geometry, whatever their kind. The geometry itself
 * is read by the loader, which follows its references, and is never written. */
#pragma once

#include "collision/scene/actor.h"
#include "importers/library/library.h"

/* The kinds from this one on are those that the functions here take. */
#define CS_FIRST_SIDE_FILE (CS_ATTACHMENT_GEOMETRY + 1)

/* What cannot be read, the whole file included, is among the result's problems. */
CsAttachment *cs_attachment_load (CsAttachmentKind kind, const CsAsset *asset);

/* The same from a file's bytes, which the result keeps. @path may be NULL. */
CsAttachment *cs_attachment_parse (CsAttachmentKind kind, GBytes *bytes, const char *path);

/* The file for @attachment, which keeps of the one that it was read from all that has not changed. */
GBytes *cs_attachment_write (const CsAttachment *attachment);
