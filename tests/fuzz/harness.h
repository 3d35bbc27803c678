/* Takes any bytes through a reader and on through the writers, and aborts if a promise is broken. */
#pragma once

#include "importers/formats.h"

typedef struct {
  const char *name;       /* Also that of its corpus and its dictionary */
  const char *inputs[4];  /* The bytes are read under each of these names, in turn */
  const char *exports[4]; /* What they give is converted to each of these */
  gboolean keeps_bytes;   /* Saving what was not edited must give the same bytes */
} FuzzTarget;

/* It ends with one that has no name. */
extern const FuzzTarget fuzz_targets[];

typedef struct Harness Harness;

/* It keeps its files in @folder. */
Harness *harness_new (const FuzzTarget *target, const char *folder);
void harness_free (Harness *harness);

/* Returns whether the bytes gave any shape or triangle. */
gboolean harness_run (Harness *harness, const void *data, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Harness, harness_free)
