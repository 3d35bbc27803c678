/* The lines of one LDraw file, with its references not yet followed. */
#pragma once

#include "importers/format/import.h"
#include "importers/ldraw/color.h"

typedef enum {
  CS_LDRAW_UNTYPED,
  CS_LDRAW_MODEL,
  CS_LDRAW_PART,
  CS_LDRAW_PRIMITIVE, /* Or a subpart */
} CsLdrawType;

/* A file that a block refers to, however many times. */
typedef struct {
  char *spelled; /* As spelled at its first use, in UTF-8 */
  char *key;     /* The name, folded by cs_text_fold_name() */
  guint line;
} CsLdrawName;

/* A type 1 line. */
typedef struct {
  CsTransform transform;
  guint32 color;
  guint name; /* Index in the block's names */
  guint line;
  gboolean invert; /* It follows a BFC INVERTNEXT */
  gboolean cull;   /* Back-face culling is on at this line */
} CsLdrawRef;

/* A plain file, or a "0 FILE" block of an MPD. Its colours are still LDraw's numbers. */
typedef struct {
  char *name; /* NULL for a plain file */
  char *description;
  CsLdrawType type; /* By its !LDRAW_ORG line */
  CsDiagnostics problems;

  /* A block whose name ends in .col is a collider. @collider is its unparsed text, or NULL for any other
   * block, and @collider_line is the number of its "0 FILE" line. */
  GString *collider;
  guint collider_line;

  CsFace *faces;
  CsEdge *edges;
  CsContour *contours;
  CsLdrawRef *refs;
  CsLdrawName *names;
  guint n_faces;
  guint n_edges;
  guint n_contours;
  guint n_refs;
  guint n_names;
  guint n_lines; /* Edges and contours, whether or not they were kept */
} CsLdrawBlock;

/* Counted by reference, and never changed. */
typedef struct {
  char *path;
  CsLdrawBlock *blocks; /* At least one; the first is the main one */
  guint n_blocks;
  /* From a block's folded name to its index plus one. Of two with one name, the first counts. */
  GHashTable *by_key;
  CsPalette palette;
} CsLdrawFile;

/* Reads every line that it can; the others are among the problems of their blocks. */
CsLdrawFile *cs_ldraw_file_read (CsText text, const char *path, CsDetail detail);
CsLdrawFile *cs_ldraw_file_ref (CsLdrawFile *file);
void cs_ldraw_file_unref (CsLdrawFile *file);

/* The title at the top of @text in UTF-8, or an empty string. */
char *cs_ldraw_read_description (CsText text);
