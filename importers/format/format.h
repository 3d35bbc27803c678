/* The descriptor of a file format. Each format's folder defines its own, listed in importers/formats.c. */
#pragma once

#include "importers/format/import.h"
#include "importers/format/output.h"

/* What shared code needs to know of a file before it is read. */
typedef enum {
  /* It refers to other files, which are sought beside it and then in the libraries. */
  CS_FORMAT_USES_LIBRARIES = 1 << 0,
  CS_FORMAT_SCENE = 1 << 1, /* It is a whole model or level, and not one part or mesh */
  CS_FORMAT_LEVEL = 1 << 2, /* A game's scene: it spells out each actor, and edits are saved in it */
  CS_FORMAT_MESH = 1 << 3,  /* A game's mesh, which a level may name */
} CsFormatFlags;

#define CS_MAX_SUFFIXES 3

struct CsFormat {
  /* With their dots; NULL-terminated. Exports use only the first. */
  const char *suffixes[CS_MAX_SUFFIXES + 1];
  CsFormatFlags flags;
  const CsFormatCaps *caps; /* The capabilities of its scenes */

  /* Reads the file at @path, which is absolute. What is wrong in the file belongs in the scene's problems; an
   * error is for a file that gives no scene at all. */
  CsScene *(*read) (CsImport import, const char *path, GError **error);

  /* Returns any scene as the contents of a file, and counts in @output what the format cannot hold. May be
   * NULL. */
  GBytes *(*write) (const CsScene *scene, CsOutput *output, GError **error);

  /* Returns the file of an edited scene that it has read, if @write makes something else. May be NULL. */
  GBytes *(*rewrite) (const CsScene *scene);

  /* Reads a mesh file that @level refers to, and adds to @primitives a CsMesh for each of its primitives. May
   * be NULL. */
  gboolean (*read_mesh) (CsImport import, const CsMeshLink *link, CsScene *level, GPtrArray *primitives,
                         GError **error);
};

/* The format that has the suffix of @path, among the NULL-terminated @formats; or NULL. */
const CsFormat *cs_format_find (const CsFormat *const *formats, const char *path);

/* Reads the file at @path as @format. An error's message names the file. */
CsScene *cs_format_read (const CsFormat *format, CsImport import, const char *path, GError **error);
