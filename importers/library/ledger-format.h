/* The text of a ledger. */
#pragma once

#include "importers/library/ledger.h"

/* An entry with nothing but its path. */
CsLedgerEntry *cs_ledger_entry_new (const char *path);
void cs_ledger_entry_free (CsLedgerEntry *entry);

/* Adds to @entries a new CsLedgerEntry for each file of the library @root that @text lists. */
gboolean cs_ledger_parse (GBytes *text, const char *root, GPtrArray *entries, GError **error);

GBytes *cs_ledger_format (const GPtrArray *entries, const char *root);
