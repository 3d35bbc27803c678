/* Libraries made on the spot. */
#pragma once

#include "importers/formats.h"
#include "tests/collision/scene/support.h"
#include "tests/importers/io/support.h"

#define TRIANGLE "3 16 0 0 0 1 0 0 0 1 0\n"

/* A closed block, 13 LDU wide, which a box with half extents of 5 fits snugly. */
#define SMALL_SOLID                                                \
  "4 16 6.5 6.5 6.5 6.5 6.5 -6.5 -6.5 6.5 -6.5 -6.5 6.5 6.5\n"     \
  "4 16 6.5 -6.5 6.5 6.5 -6.5 -6.5 -6.5 -6.5 -6.5 -6.5 -6.5 6.5\n" \
  "4 16 6.5 6.5 6.5 6.5 6.5 -6.5 6.5 -6.5 -6.5 6.5 -6.5 6.5\n"     \
  "4 16 -6.5 6.5 6.5 -6.5 6.5 -6.5 -6.5 -6.5 -6.5 -6.5 -6.5 6.5\n" \
  "4 16 6.5 6.5 6.5 6.5 -6.5 6.5 -6.5 -6.5 6.5 -6.5 6.5 6.5\n"     \
  "4 16 6.5 6.5 -6.5 6.5 -6.5 -6.5 -6.5 -6.5 -6.5 -6.5 6.5 -6.5\n"

/* It needs the box.dat of put_audit_library(). */
#define AUDIT_CUBE "1 16 0 0 0 20 0 0 0 20 0 0 0 20 box.dat\n"

/* The libraries at these scratch paths, up to a NULL. */
CsLibraryIndex *open_index (const char *first, ...) G_GNUC_NULL_TERMINATED;

CsLibraryIndex *open_sample (void);

/* A part's name or a file's path, which must load. */
CsScene *load (CsLibraryIndex *index, const char *target);

/* As by summarize(), for the health of @scene. */
const char *diagnose (const CsScene *scene);

/* Writes a library of parts named 1.dat and up, each with a collider of one box, and returns its path. */
const char *put_library (const char *name, guint n_parts);

/* Writes a library of cubes, 40 LDU wide, and returns its path. The collider of 1.dat is snug, that of 2.dat
 * reaches nothing, and that of 3.dat 38% of the surface. 4.dat is two posts with a third box between them.
 * 5.dat has no collider, and 6.dat redirects to it. */
const char *put_audit_library (const char *name);
