#include "importers/parts/attachments.h"

#include "importers/col/col.h"
#include "importers/conn/conn.h"

static CsAttachment *
load_collider (const CsAsset *asset)
{
  return &cs_col_load (asset)->base;
}

static CsAttachment *
parse_collider (GBytes *bytes, const char *path)
{
  return &cs_col_parse (bytes, path)->base;
}

static GBytes *
write_collider (const CsAttachment *attachment)
{
  return cs_col_write ((const CsColliderDesc *) attachment);
}

static CsAttachment *
load_connectors (const CsAsset *asset)
{
  return &cs_conn_load (asset)->base;
}

static CsAttachment *
parse_connectors (GBytes *bytes, const char *path)
{
  return &cs_conn_parse (bytes, path)->base;
}

static GBytes *
write_connectors (const CsAttachment *attachment)
{
  return cs_conn_write ((const CsConnectorSet *) attachment);
}

static const struct {
  CsAttachment *(*load) (const CsAsset *asset);
  CsAttachment *(*parse) (GBytes *bytes, const char *path);
  GBytes *(*write) (const CsAttachment *attachment);
} codecs[CS_N_ATTACHMENT_KINDS] = {
  [CS_ATTACHMENT_COLLIDER] = { load_collider, parse_collider, write_collider },
  [CS_ATTACHMENT_CONNECTORS] = { load_connectors, parse_connectors, write_connectors },
};

CsAttachment *
cs_attachment_load (CsAttachmentKind kind, const CsAsset *asset)
{
  return codecs[kind].load (asset);
}

CsAttachment *
cs_attachment_parse (CsAttachmentKind kind, GBytes *bytes, const char *path)
{
  return codecs[kind].parse (bytes, path);
}

GBytes *
cs_attachment_write (const CsAttachment *attachment)
{
  return codecs[attachment->kind].write (attachment);
}
