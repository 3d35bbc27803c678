/* A collider as it was authored and as it is saved. */
#pragma once

#include "collision/shape.h"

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
} CsColliderDesc;

/* Enabled and solid, with no shapes yet. */
CsColliderDesc *cs_collider_desc_new (const char *file);
CsColliderDesc *cs_collider_desc_ref (CsColliderDesc *desc);
void cs_collider_desc_unref (CsColliderDesc *desc);

/* Takes over what @shape owns. */
void cs_collider_desc_add (CsColliderDesc *desc, CsShape shape);

/* Like cs_shape_faults(), but for what the description allows. */
CsFaults cs_collider_desc_get_faults (const CsColliderDesc *desc, guint shape);

/* Whether a shape can be hydrated. One that cannot leaves the others usable. */
gboolean cs_collider_desc_is_usable (const CsColliderDesc *desc, guint shape);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsColliderDesc, cs_collider_desc_unref)
