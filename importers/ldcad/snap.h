/* The "0 !LDCAD SNAP_" lines of one file of the LDCad shadow library. */
#pragma once

#include "collision/math/transform.h"
#include "collision/scene/diagnostic.h"
#include "importers/io/text.h"

#define CS_MAX_SNAP_SECTIONS 32

typedef enum {
  CS_SNAP_CYLINDER,
  CS_SNAP_CLIP,
  CS_SNAP_FINGERS,
  CS_SNAP_GENERIC,
  CS_SNAP_INCLUDE,
  CS_SNAP_CLEAR,
} CsSnapKind;

typedef enum {
  CS_SECTION_ROUND,
  CS_SECTION_CROSS,
  CS_SECTION_SQUARE,
  CS_SECTION_LIP, /* It springs, and belongs to its neighbour */
} CsSectionShape;

typedef struct {
  CsSectionShape shape;
  float radius;
  float length;
} CsSection;

/* Copies of a shape along one axis. */
typedef struct {
  guint count;
  float step;
  gboolean is_centred;
} CsSnapRow;

typedef struct {
  CsSnapKind kind;
  guint line;
  CsTransform frame; /* It runs from the origin along -Y */
  guint id;          /* The g_str_hash() of its name in lower case, as is the group; 0 for none */
  guint group;
  char ref[128]; /* The folded name of the file that is included */
  gboolean is_male;
  gboolean is_centred;
  gboolean start_closed;
  gboolean end_closed;
  gboolean stretches; /* It is inherited by a line that scales its Y */
  gboolean widens;    /* Or its X and Z */
  gboolean mirrors;
  gboolean is_sphere;
  CsSection sections[CS_MAX_SNAP_SECTIONS]; /* Other shapes than a cylinder have one, for their size */
  guint n_sections;
  CsSnapRow grid[3];
} CsSnap;

/* An array of CsSnap. A line that cannot be read is left out, and added to @problems. */
GArray *cs_snaps_read (CsText text, const char *path, CsDiagnostics *problems);

/* How many copies its grid has, and where copy @index is. */
guint cs_snap_count_copies (const CsSnap *snap);
CsTransform cs_snap_get_copy (const CsSnap *snap, guint index);
