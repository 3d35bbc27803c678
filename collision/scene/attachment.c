#include "collision/scene/attachment.h"

CsAttachment
cs_attachment_copy_base (const CsAttachment *attachment)
{
  CsAttachment copy = {
    .kind = attachment->kind,
    .origin = attachment->origin,
    .file = g_strdup (attachment->file),
    .bytes = attachment->bytes != NULL ? g_bytes_ref (attachment->bytes) : NULL,
  };

  cs_diagnostics_extend (&copy.problems, &attachment->problems);
  return copy;
}

void
cs_attachment_clear_base (CsAttachment *attachment)
{
  g_clear_pointer (&attachment->file, g_free);
  cs_diagnostics_clear (&attachment->problems);
  g_clear_pointer (&attachment->bytes, g_bytes_unref);
}

GBytes *
cs_attachment_get_own_bytes (const CsAttachment *attachment)
{
  return attachment != NULL && attachment->origin == CS_ORIGIN_AUTHORED ? attachment->bytes : NULL;
}

const char *
cs_origin_name (CsOrigin origin)
{
  static const char *const names[] = { "authored", "borrowed", "generated" };

  return names[origin];
}
