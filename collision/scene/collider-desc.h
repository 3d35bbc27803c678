/* A collider as it was authored and as it is saved. */
#pragma once

#include "collision/query/collider.h"
#include "collision/scene/attachment.h"

/* Counted by reference, and not changed once it is shared: an edit makes a new one. */
typedef struct {
  CsAttachment base;
  CsShape *shapes;
  guint n_shapes;
  gboolean enabled;
  gboolean trigger;
  CsShapeRules rules;
  guint last_line; /* The lines of its file after this one were not looked at */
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

/* A translated noun. */
const char *cs_shape_type_label (CsShapeType type);

/* A translated phrase, or NULL for a collider that is the part's own. */
char *cs_collider_desc_describe_origin (const CsColliderDesc *desc);

/* Takes over what @shape owns. */
void cs_collider_desc_add (CsColliderDesc *desc, CsShape shape);

/* Like cs_shape_faults(), but for what the description allows. */
CsFaults cs_collider_desc_get_faults (const CsColliderDesc *desc, guint shape);

/* Whether a shape can be cooked. One that cannot leaves the others usable. */
gboolean cs_collider_desc_is_usable (const CsColliderDesc *desc, guint shape);

/* The runtime collider of its usable shapes, or NULL if it has none. */
CsCollider *cs_collider_desc_cook (const CsColliderDesc *desc);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsColliderDesc, cs_collider_desc_unref)
