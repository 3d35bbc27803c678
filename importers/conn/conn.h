/* Studio's connectivity/NAME.conn: a run of binary records, each a connector or a grid of them. */
#pragma once

#include "collision/scene/connector-set.h"
#include "importers/library/library.h"

/* Reads every record up to the first that cannot be read, which is among the result's problems. It keeps a
 * reference to @bytes. @path may be NULL. */
CsConnectorSet *cs_conn_parse (GBytes *bytes, const char *path);

/* Likewise, from the file of @asset. It never fails. */
CsConnectorSet *cs_conn_load (const CsAsset *asset);

/* The file for @set. A record whose connectors are as they were read keeps its bytes, and what could not be
 * read stays at the end. A new connector that Studio has no record for is left out. */
GBytes *cs_conn_write (const CsConnectorSet *set);

/* Whether Studio has a record for @connector. It has none for LDCad's groups, or for rods of other sizes. */
gboolean cs_conn_can_hold (const CsConnector *connector);

/* Translated sentences on which of @old, which may be NULL, a file of @found would lack, and on which of
 * @found it cannot hold. NULL if there are none. */
char *cs_conn_describe_loss (const CsConnectorSet *old, const CsConnectorSet *found);
