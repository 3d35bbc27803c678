/* A collider description: the shapes as they were authored and are saved. A CsCollider is cooked from it. */
#pragma once

#include "collision/query/collider.h"
#include "collision/scene/attachment.h"

/* Boxes may reach this far beyond their part's bounds, in LDU. */
#define CS_PROTRUSION_TOLERANCE 0.1f

/* Counted by reference, and not changed once it is shared: an edit makes a new one. */
typedef struct {
  CsAttachment base;
  CsShape *shapes;
  guint n_shapes;
  gboolean enabled;
  gboolean trigger;
  CsShapeRules rules;
  guint last_line; /* The last line of its file that the reader parsed before it ended or gave up */
} CsColliderDesc;

/* Enabled and solid, with no shapes yet. */
CsColliderDesc *cs_collider_desc_new (const char *file);
CsColliderDesc *cs_collider_desc_ref (CsColliderDesc *desc);
void cs_collider_desc_unref (CsColliderDesc *desc);

/* A description like @desc, for the caller to change. With @with_shapes it has copies of its shapes. */
CsColliderDesc *cs_collider_desc_copy (const CsColliderDesc *desc, gboolean with_shapes);

/* Compares the shapes, @enabled and @trigger. Either description may be NULL. */
gboolean cs_collider_desc_equal (const CsColliderDesc *a, const CsColliderDesc *b);

/* Puts a reference to @desc, which may be NULL, in place of the one at @slot. */
void cs_collider_desc_set (CsColliderDesc **slot, CsColliderDesc *desc);

/* Whether @desc, which may be NULL, has no shapes, and no unreadable line that might have been one. */
gboolean cs_collider_desc_is_blank (const CsColliderDesc *desc);

/* The translated name of @type. */
const char *cs_shape_type_label (CsShapeType type);

/* A newly allocated, translated phrase on where a borrowed or generated collider is from; NULL for the part's
 * own. */
char *cs_collider_desc_describe_origin (const CsColliderDesc *desc);

/* Appends @shape, and takes over what it owns. */
void cs_collider_desc_add (CsColliderDesc *desc, CsShape shape);

/* The faults of the shape at index @shape, under the description's rules. */
CsFaults cs_collider_desc_get_faults (const CsColliderDesc *desc, guint shape);

/* Whether a shape can be cooked. One that cannot leaves the others usable. */
gboolean cs_collider_desc_is_usable (const CsColliderDesc *desc, guint shape);

/* The runtime collider of its usable shapes, or NULL if it has none. */
CsCollider *cs_collider_desc_cook (const CsColliderDesc *desc);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsColliderDesc, cs_collider_desc_unref)
