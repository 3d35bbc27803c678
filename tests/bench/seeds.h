/* Plants mistakes in a model, one at a time, to see whether they are found and put right. */
#pragma once

#include "importers/check/check.h"
#include "importers/formats.h"

typedef enum {
  DUPLICATE,
  ASIDE,
  SUNK,
  SUNK_A_PLATE,
  HALF_A_STUD, /* Up to here, a repair should undo it exactly */
  FLOATING,
  LIFTED_SUBMODEL,
  SQUASHED,
  MIRRORED_WING,
  PIN_HALF_IN,
  SOFT_PART_BURIED,
  N_MISTAKES
} Mistake;

typedef struct {
  guint n_seeded[N_MISTAKES], n_found[N_MISTAKES], n_undone[N_MISTAKES];
  guint n_repairs, n_worse; /* In the models as they are; and those that have more errors afterwards */
} SeedTally;

/* @review is of a model that was read with @import. */
void seed_mistakes (SeedTally *tally, CsReview *review, CsImport import);
void print_seeds (const SeedTally *tally);
