/* A file format, as one descriptor. Each format's folder defines its own, and importers/formats.c lists them.
 */
#pragma once

#include "importers/format/import.h"
#include "importers/format/output.h"

/* What shared code needs to know of a file before it is read. */
typedef enum {
  CS_FORMAT_USES_LIBRARIES =
    1 << 0,                 /* It names files, which are sought beside it and then in the libraries */
  CS_FORMAT_SCENE = 1 << 1, /* It is a whole model or level, and not one part or mesh */
  CS_FORMAT_LEVEL = 1 << 2, /* A game's scene: it spells out each actor, and edits are saved in it */
  CS_FORMAT_MESH = 1 << 3,  /* A game's mesh, which a level may name */
} CsFormatFlags;

#define CS_MAX_SUFFIXES 3

struct CsFormat {
  const char *suffixes[CS_MAX_SUFFIXES + 1]; /* With their dots, up to a NULL. Only the first is written */
  CsFormatFlags flags;
  const CsFormatCaps *caps; /* What its scenes carry with them */

  /* @path is absolute. What is wrong in the file belongs in the scene's problems; an error is for a file that
   * gives no scene at all. */
  CsScene *(*read) (CsImport import, const char *path, GError **error);

  /* The contents of a file for any scene, with what it cannot hold counted in @output. May be NULL. */
  GBytes *(*write) (const CsScene *scene, CsOutput *output, GError **error);

  /* For a file that @level names: adds a CsMesh for each of its primitives. May be NULL. */
  gboolean (*read_mesh) (CsImport import, const CsMeshLink *link, CsScene *level, GPtrArray *primitives,
                         GError **error);
};

/* The one of @formats, up to a NULL, that has the suffix of @path; or NULL. */
const CsFormat *cs_format_find (const CsFormat *const *formats, const char *path);

/* The scene of the file at @path. An error names the file. */
CsScene *cs_format_read (const CsFormat *format, CsImport import, const char *path, GError **error);
