/* The contents of a recovery file. docs/formats.md describes them. */
#pragma once

#include "src/document/journal.h"

typedef enum {
  CS_JOURNAL_WHOLE,
  CS_JOURNAL_DAMAGED,
  CS_JOURNAL_TOO_NEW, /* A later release wrote it */
} CsJournalState;

/* @save must have been prepared. */
GBytes *cs_journal_format (const char *target, gboolean is_file, CsFormatOptions options, const CsSave *save);

/* Fills in the target, the options and the files of @recovery, as far as @contents has them. */
CsJournalState cs_journal_parse (GBytes *contents, CsRecovery *recovery);
