/* Where a library keeps each kind of a part's attachments. */
#pragma once

#include "collision/scene/element.h"

/* The file suffix for @kind, with its dot, such as ".col". */
const char *cs_attachment_suffix (CsAttachmentKind kind);

/* The folder below a library's root that new files go to: "collider". */
const char *cs_attachment_folder (CsAttachmentKind kind);

/* Whether a file of this name is an attachment of some kind. */
gboolean cs_name_is_attachment (const char *name);
