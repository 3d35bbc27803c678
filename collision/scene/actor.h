/* An actor is one thing in a scene: a placed part, or an entity of a game. */
#pragma once

#include "collision/query/world.h"
#include "collision/scene/collider-desc.h"
#include "collision/scene/connector-set.h"
#include "collision/scene/format-caps.h"
#include "collision/scene/mesh-source.h"

typedef enum {
  CS_BODY_NONE,
  CS_BODY_STATIC,
  CS_BODY_KINEMATIC,
  CS_BODY_DYNAMIC,
} CsBodyType;

typedef struct {
  CsBodyType type;
  gboolean disabled;
} CsBodyDesc;

/* What a building part is made of, as far as that decides what it may overlap. */
typedef enum {
  CS_MATERIAL_RIGID,
  CS_MATERIAL_GEAR,    /* Rigid, with teeth that turn to let those of another gear in */
  CS_MATERIAL_MAGNET,  /* Rigid, and holds any other that it touches */
  CS_MATERIAL_RUBBER,  /* It is squeezed, as a tyre is. This and the later ones are soft */
  CS_MATERIAL_SPRINGY, /* It has thin limbs that bend aside, as leaves do */
  CS_MATERIAL_CORD,    /* It follows any curve: a hose, a string, a band or a tread */
  CS_MATERIAL_CLOTH,
  CS_MATERIAL_STICKER, /* It lies on another part */
  CS_N_MATERIALS,
} CsPartMaterial;

static inline gboolean
cs_material_is_soft (CsPartMaterial material)
{
  return material >= CS_MATERIAL_RUBBER;
}

/* What a part is used as. Figures and their accessories are posed by eye. */
typedef enum {
  CS_PART_BUILDING,
  CS_PART_FIGURE,    /* The body of a figure or an animal */
  CS_PART_ACCESSORY, /* An arm, or what a figure holds or wears */
  CS_N_PART_ROLES,
} CsPartRole;

/* An actor's place as it was authored, within its parent: first the scale, then the motion. */
typedef struct {
  CsTransform motion;
  CsVec3 scale;
} CsPose;

#define CS_POSE_IDENTITY ((CsPose){ CS_TRANSFORM_IDENTITY, { 1, 1, 1 } })

/* Its strings belong to its scene, and it holds a reference to each of its attachments. */
typedef struct {
  const char *name;
  const char *file; /* The file that places it, at @line; may be NULL */
  guint line;
  gboolean is_part; /* A building part: it needs a collider, which must stay within its mesh */
  CsPaint paint;
  CsTransform transform; /* From the actor's space to the world */
  CsBodyDesc body;
  CsClashFilter filter;

  /* Its attachments. Each may be NULL. */
  CsColliderDesc *collider;
  CsConnectorSet *connectors;
  CsMesh *mesh;

  /* Used only in a model. */
  const char *color_name; /* May be NULL */
  gboolean has_unknown_color;
  CsPartMaterial material;
  CsPartRole role;
  guint mould;          /* The same for all variants and prints of one part number; 0 if it has no number */
  const char *opposite; /* If it is mirrored: the library's part of the other hand. May be NULL */
  const char *studio_name; /* What Studio calls it, if that is known and differs; else NULL */
  guint32 color;           /* Its number in LDraw */
  guint step;              /* The building step of its own submodel that adds it, from 1 */
  guint group;             /* The index of the innermost group that it is in, plus one; 0 at the top level */

  /* From 1, and never reused. An entity or a part of the file has its position among those of the file. */
  guint id;

  /* As authored. These are used only in a level; see level.h. */
  CsPose pose;
  guint parent; /* Its parent's id, or 0 */
  CsScaling scaling;
  guint duplicate_of; /* For a duplicate, the id of the entity in the file that it was made from */

  /* Derived by cs_level_update(), as are a level's @transform and @filter. @parent_index, @first_child and
   * @next_sibling are indices of actors, or CS_NO_INDEX. */
  guint parent_index;
  guint first_child;
  guint next_sibling;
  guint owner; /* The index of the nearest actor at or above it that has a rigid body, or of its root */
  gboolean has_child_colliders; /* Its rigid body has the colliders of some descendants */

  /* Its pose combined with those above it, axis by axis; for any scaling but an affine one. */
  CsPose world_pose;
} CsActor;

/* Referencing an attachment references the mesh, description or set that it belongs to. */
CsAttachment *cs_attachment_ref (CsAttachment *attachment);
void cs_attachment_unref (CsAttachment *attachment);

/* How many boxes or connectors @attachment has. It may be NULL. */
guint cs_attachment_count_items (const CsAttachment *attachment);

/* Whether @attachment, which may be NULL, has no items, and nothing unreadable that might have been one. */
gboolean cs_attachment_is_blank (const CsAttachment *attachment);

/* Puts a reference to @attachment, which may be NULL, in place of the one at @slot. */
void cs_attachment_set (CsAttachment **slot, CsAttachment *attachment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAttachment, cs_attachment_unref)

/* The actor's attachment of @kind, borrowed, or NULL if it has none. */
CsAttachment *cs_actor_get_attachment (const CsActor *actor, CsAttachmentKind kind);

/* Adds a reference to @attachment, which may be NULL, and releases the actor's previous one of @kind. */
void cs_actor_set_attachment (CsActor *actor, CsAttachmentKind kind, CsAttachment *attachment);

/* How many items of that attachment a CsElement can point at. */
guint cs_actor_count_elements (const CsActor *actor, CsAttachmentKind kind);

/* cs_actor_retain() adds a reference to each attachment, and cs_actor_clear() releases them. */
void cs_actor_retain (const CsActor *actor);
void cs_actor_clear (CsActor *actor);

/* Whether it is a flexible part whose shape is not known. */
static inline gboolean
cs_actor_is_bent (const CsActor *actor)
{
  return actor->mesh != NULL && actor->mesh->source->is_bent;
}

/* The path of the file that is all the actor's mesh and nothing else, or NULL. */
const char *cs_actor_get_geometry_file (const CsActor *actor);

/* Whether @actor was made from the file at @path, as far as its attachments tell. */
gboolean cs_actor_uses_file (const CsActor *actor, const char *path);

/* One of the actor's shapes, resized if its scaling does that. Sets @placement to what takes it to the
 * world. The result borrows its planes or meshes, and must not be cleared. */
CsShape cs_actor_get_shape (const CsActor *actor, guint shape, CsTransform *placement);

/* The transform from the space of the actor's authored shapes to the world. */
CsTransform cs_actor_shape_space (const CsActor *actor);

/* Loose bounds of the actor's mesh and finite shapes in the world. Exact for an unrotated actor. */
CsAabb cs_actor_bounds (const CsActor *actor);
