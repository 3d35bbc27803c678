#include "importers/library/layout.h"

#include "importers/io/text.h"

static const struct {
  const char *suffix;
  const char *folder;
} layouts[CS_N_ATTACHMENT_KINDS] = {
  [CS_ATTACHMENT_GEOMETRY] = { ".dat", "parts" },
  [CS_ATTACHMENT_COLLIDER] = { ".col", "collider" },
  [CS_ATTACHMENT_CONNECTORS] = { ".conn", "connectivity" },
};

const char *
cs_attachment_suffix (CsAttachmentKind kind)
{
  return layouts[kind].suffix;
}

const char *
cs_attachment_folder (CsAttachmentKind kind)
{
  return layouts[kind].folder;
}

gboolean
cs_name_is_attachment (const char *name)
{
  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    if (cs_name_has_suffix (name, layouts[kind].suffix))
      return TRUE;
  }
  return FALSE;
}
