/* Libraries made on the spot. */
#pragma once

#include "importers/formats.h"
#include "tests/collision/scene/support.h"
#include "tests/importers/io/support.h"

#define TRIANGLE "3 16 0 0 0 1 0 0 0 1 0\n"

/* The libraries at these scratch paths, up to a NULL. */
CsLibraryIndex *open_index (const char *first, ...) G_GNUC_NULL_TERMINATED;

/* Only for programs that have the sample compiled in. */
CsLibraryIndex *open_sample (void);

/* A part's name or a file's path, which must load. */
CsScene *load (CsLibraryIndex *index, const char *target);

/* As by summarize(), for the health of @scene. */
const char *diagnose (const CsScene *scene);

/* Writes a library of parts named 1.dat and up, each with a collider of one box, and returns its path. */
const char *put_library (const char *name, guint n_parts);
