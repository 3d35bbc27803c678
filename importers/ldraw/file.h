/* The lines of one LDraw file, with its references not yet followed. */
#pragma once

#include "importers/format/import.h"
#include "importers/ldraw/color.h"
#include "importers/ldraw/places.h"

typedef enum {
  CS_LDRAW_UNTYPED,
  CS_LDRAW_MODEL,
  CS_LDRAW_PART,
  CS_LDRAW_PRIMITIVE, /* Or a subpart */
} CsLdrawType;

/* What a block's meta lines say about it as a whole. */
typedef enum {
  CS_MARK_PART = 1 << 0,     /* A program wrote it as a part, though perhaps without a type */
  CS_MARK_HELPER = 1 << 1,   /* An arrow or a marker, which is no plastic */
  CS_MARK_FLEXIBLE = 1 << 2, /* All that it places is one flexible part */
  CS_MARK_SECTION = 1 << 3,  /* It is meant as one of the many segments of a flexible part */
  CS_MARK_STUDIO = 1 << 4,   /* Studio wrote it */
  CS_MARK_TEXTURED = 1 << 5, /* It has a !TEXMAP */
} CsLdrawMarks;

/* A file that a block refers to in one spelling, however many times. */
typedef struct {
  char *spelled; /* In UTF-8 */
  char *key;     /* The name, folded by cs_text_fold_name() */
  guint line;    /* Of its first use */
  guint n_refs;  /* 0 if the finished model has none of them left */

  /* For a format that wraps LDraw to set. Each is a block's index plus one, or 0. */
  guint companion_block; /* A block of the companion file, which is preferred to the libraries */
  guint fallback_block;  /* A block of this file, for when no library has the name */
} CsLdrawName;

/* Consecutive type 1 lines that are marked as one flexible part. */
typedef struct {
  char *name;
  guint line;

  /* LeoCAD bends one ordinary part through some control points, and the file does not have the shape that
   * results. These are their bounds, in the part's space. They are empty for any other run. */
  CsAabb bend;

  gboolean is_unmade; /* LSynth has not been run for it, so it has no lines */
} CsLdrawRun;

/* A type 1 line. */
typedef struct {
  CsTransform transform;
  guint32 color;
  guint name; /* Index in the block's names */
  guint line;
  guint step;      /* From 1 */
  guint run;       /* Index in the block's runs plus one, or 0 */
  gboolean invert; /* It follows a BFC INVERTNEXT */
  gboolean cull;   /* Back-face culling is on at this line */
} CsLdrawRef;

/* A plain file, or a "0 FILE" block of an MPD, with the lines that are left in the finished model. Its
 * colours are still LDraw's numbers. */
typedef struct {
  char *name;     /* NULL for a plain file */
  guint line;     /* Of its "0 FILE" */
  guint end_line; /* The first that is no longer in it; 0 if it ends with the file */
  char *description;
  char *category;      /* By its !CATEGORY line; may be NULL */
  char *flexible_name; /* The part of which Studio has made it a bent copy; may be NULL */
  CsLdrawType type;    /* By its !LDRAW_ORG line */
  CsLdrawMarks marks;
  CsDiagnostics problems;

  /* A block whose name ends in .col is a collider. @collider is its unparsed text, or NULL for any other
   * block. */
  GString *collider;

  CsFace *faces;
  CsEdge *edges;
  CsContour *contours;
  CsLdrawRef *refs;
  CsLdrawName *names;
  CsLdrawRun *runs;
  guint n_faces;
  guint n_edges;
  guint n_contours;
  guint n_refs;
  guint n_names;
  guint n_runs;
  guint last_step;
  guint n_lines; /* Edges and contours, whether or not they were kept */
} CsLdrawBlock;

/* Counted by reference, and not changed once it is linked. */
typedef struct {
  char *path;
  guint64 content_hash;
  GError *error;        /* Set if the file could not be read, in which case it is empty */
  CsLdrawBlock *blocks; /* At least one */
  guint n_blocks;
  guint main_block; /* The first, unless another was asked for and found */
  gboolean has_wanted_block;
  guint stray_line; /* The first type 1 line that is in no block, since it follows a NOFILE; or 0 */

  /* From a block's name to its index plus one: as it is spelled, and folded. Of two alike, the first counts.
   */
  GHashTable *by_name;
  GHashTable *by_key;
  CsPalette palette;
} CsLdrawFile;

typedef struct {
  CsDetail detail;
  gboolean is_main_model;  /* The user has opened this file, so the ghosts of its main block are placed */
  const char *main_block;  /* The name of the block to take as the main one; NULL for the first */
  gboolean short_contours; /* A type 5 line may lack its two control points, whatever its colour */
  GBytes *contents;        /* If not NULL, cs_ldraw_file_load() reads this in place of the file */
  guint32 color_offset;  /* Added to colour numbers that are not LDraw's own, to keep them apart from those */
  CsLdrawPlaces *places; /* If not NULL, it is filled in */
} CsLdrawReading;

/* Reads every line that it can; the others are among the problems of their blocks. */
CsLdrawFile *cs_ldraw_file_read (CsText text, const char *path, CsLdrawReading reading);

/* Likewise, from the file of @asset. It never fails. */
CsLdrawFile *cs_ldraw_file_load (const CsAsset *asset, CsLdrawReading reading);
CsLdrawFile *cs_ldraw_file_ref (CsLdrawFile *file);
void cs_ldraw_file_unref (CsLdrawFile *file);

/* The index plus one of the block that @name means, or 0. The exact spelling wins over another letter case.
 */
guint cs_ldraw_file_find_block (const CsLdrawFile *file, const CsLdrawName *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLdrawFile, cs_ldraw_file_unref)
