/* The connectors of a part, as one of its attachments. */
#pragma once

#include "collision/joints/connector.h"
#include "collision/scene/attachment.h"

/* Counted by reference, and not changed once it is shared: an edit makes a new one. Its origin is
 * CS_ORIGIN_AUTHORED if it is what Studio would read, and CS_ORIGIN_GENERATED if it was filled in. */
typedef struct {
  CsAttachment base;
  CsConnector *items;
  guint len;
} CsConnectorSet;

/* An empty set. @file may be NULL. */
CsConnectorSet *cs_connector_set_new (const char *file);

/* A set that is filled in with @connectors, an array of CsConnector. */
CsConnectorSet *cs_connector_set_new_filled (const GArray *connectors);

/* A set like @set, for the caller to change. */
CsConnectorSet *cs_connector_set_copy (const CsConnectorSet *set);
CsConnectorSet *cs_connector_set_ref (CsConnectorSet *set);
void cs_connector_set_unref (CsConnectorSet *set);

void cs_connector_set_add (CsConnectorSet *set, CsConnector connector);

/* The connectors of @set, which may be NULL. */
static inline CsConnectors
cs_connector_set_get_all (const CsConnectorSet *set)
{
  return set != NULL ? (CsConnectors){ set->items, set->len } : (CsConnectors){ 0 };
}

/* The translated name of a kind, of one connector, and of where one is from. */
const char *cs_connector_kind_label (CsConnectorKind kind);
const char *cs_connector_label (const CsConnector *connector);
const char *cs_connector_source_label (CsConnectorSource source);

/* How many of each kind @set has, translated and newly allocated: "Stud × 8, Socket × 11". */
char *cs_connector_set_summarize (const CsConnectorSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsConnectorSet, cs_connector_set_unref)
