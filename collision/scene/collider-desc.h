/* A collider as it was authored and as it is saved. */
#pragma once

#include "collision/shapes/shape.h"

typedef enum {
  CS_ORIGIN_AUTHORED,
  CS_ORIGIN_BORROWED, /* From the file of a part that this one wraps, renames or prints */
  CS_ORIGIN_GENERATED,
} CsOrigin;

/* Counted by reference, and not changed once it is shared: an edit makes a new one. */
typedef struct {
  CsShape *shapes;
  guint n_shapes;
  gboolean enabled;
  gboolean trigger;
  gboolean signed_sizes;  /* The format lets a negative size stand for its magnitude */
  gboolean allows_points; /* It serves a query, where a sphere of radius 0 is a point */
  char *file;             /* May be NULL */
  CsDiagnostics problems; /* What its reader could not read */
  CsOrigin origin;

  /* The file as it was read, for its writer to keep what has not changed. It is NULL if that is of no use,
   * and the lines after @last_line were not looked at. */
  GBytes *source;
  guint last_line;
} CsColliderDesc;

/* Enabled and solid, with no shapes yet. */
CsColliderDesc *cs_collider_desc_new (const char *file);
CsColliderDesc *cs_collider_desc_ref (CsColliderDesc *desc);
void cs_collider_desc_unref (CsColliderDesc *desc);

/* A description like @desc, for the caller to change. With @with_shapes it has copies of its shapes. */
CsColliderDesc *cs_collider_desc_copy (const CsColliderDesc *desc, gboolean with_shapes);

/* By their shapes and switches. Either may be NULL. */
gboolean cs_collider_desc_equal (const CsColliderDesc *a, const CsColliderDesc *b);

/* Puts a reference to @desc, which may be NULL, in place of the one at @slot. */
void cs_collider_desc_set (CsColliderDesc **slot, CsColliderDesc *desc);

/* Whether @desc, which may be NULL, has no shapes and nothing that might have been one. */
gboolean cs_collider_desc_is_blank (const CsColliderDesc *desc);

/* As in JSON: "generated". */
const char *cs_origin_name (CsOrigin origin);

/* A translated phrase, or NULL for a collider that is the part's own. */
char *cs_collider_desc_describe_origin (const CsColliderDesc *desc);

/* Takes over what @shape owns. */
void cs_collider_desc_add (CsColliderDesc *desc, CsShape shape);

/* Like cs_shape_faults(), but for what the description allows. */
CsFaults cs_collider_desc_get_faults (const CsColliderDesc *desc, guint shape);

/* Whether a shape can be hydrated. One that cannot leaves the others usable. */
gboolean cs_collider_desc_is_usable (const CsColliderDesc *desc, guint shape);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsColliderDesc, cs_collider_desc_unref)
