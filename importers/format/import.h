/* The settings that are passed to every format's reader. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/scene/scene.h"
#include "importers/library/index.h"

typedef enum {
  CS_DETAIL_FULL,
  CS_DETAIL_FACES,   /* Triangles, with no colours and no lines */
  CS_DETAIL_MEASURE, /* Counts, bounds and problems, with nothing to draw */
} CsDetail;

typedef struct CsFormat CsFormat;

typedef struct {
  CsLibraryIndex *index;
  CsDetail detail;
  CsWork work;
  GBytes *contents;         /* If not NULL, a level or a model is read from this and not from its file */
  gboolean fill;            /* Give colliders to a model's parts that have none */
  gboolean fill_part;       /* Likewise to a part that is read by itself */
  gboolean fill_connectors; /* Give connectors to the parts that have no .conn file */
  gboolean to_verify;       /* Likewise, but only in a model */
  gboolean as_part;         /* Read a .dat as one part, even if it looks like a model */
  const char *password;     /* For an encrypted file; may be NULL */
  CsFormatOptions options;

  /* All formats, NULL-terminated, for the files that this one names. The functions of formats.h set it. */
  const CsFormat *const *formats;
} CsImport;
