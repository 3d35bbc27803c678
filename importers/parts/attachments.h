/* Reading and writing the files that lie beside a part's geometry, whatever their kind. The geometry itself
 * is read by the loader, which follows its references, and is never written. */
#pragma once

#include "collision/scene/actor.h"
#include "importers/library/library.h"

/* The first CsAttachmentKind that the functions here accept; they accept all later ones too. */
#define CS_FIRST_SIDE_FILE (CS_ATTACHMENT_GEOMETRY + 1)

/* Reads a new attachment from @asset. It never fails: even an unreadable file is only among the result's
 * problems. */
CsAttachment *cs_attachment_load (CsAttachmentKind kind, const CsAsset *asset);

/* Reads a new attachment from a file's bytes, to which it keeps a reference. @path may be NULL. */
CsAttachment *cs_attachment_parse (CsAttachmentKind kind, GBytes *bytes, const char *path);

/* The file contents for @attachment. What has not changed since it was read is kept byte for byte. */
GBytes *cs_attachment_write (const CsAttachment *attachment);
