/* An attachment is a piece of an actor's data, such as its mesh or its collider. This is what all kinds have
 * in common: the file that it is from, and the problems with reading it. Code that finds, watches, edits or
 * saves files works on this, whatever the kind. */
#pragma once

#include "collision/scene/diagnostic.h"

typedef enum {
  CS_ORIGIN_AUTHORED,
  CS_ORIGIN_BORROWED, /* From the file of a part that this one wraps, renames or prints */
  CS_ORIGIN_GENERATED,
} CsOrigin;

/* The first member, called base, of each kind's own struct: CsMeshSource, CsColliderDesc and CsConnectorSet.
 */
typedef struct {
  CsAttachmentKind kind;
  CsOrigin origin;
  char *file;             /* NULL if it has none, or if that was not found */
  CsDiagnostics problems; /* What its reader could not read */
  GBytes *bytes; /* The file as it was read, for a writer to keep what has not changed; may be NULL */
} CsAttachment;

/* A copy of the common fields, which the caller owns. */
CsAttachment cs_attachment_copy_base (const CsAttachment *attachment);
void cs_attachment_clear_base (CsAttachment *attachment);

/* The bytes of the file that @attachment was read from, which it owns. NULL if @attachment is NULL, borrowed
 * or generated. */
GBytes *cs_attachment_get_own_bytes (const CsAttachment *attachment);

/* The name of @origin as in JSON, such as "generated". */
const char *cs_origin_name (CsOrigin origin);
