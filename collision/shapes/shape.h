/* Collision shapes as they were authored, in their actor's space. They may be invalid. */
#pragma once

#include "collision/shapes/mesh.h"

typedef enum {
  CS_SHAPE_BOX,
  CS_SHAPE_SPHERE,
  CS_SHAPE_CAPSULE,
  CS_SHAPE_CONVEX,
  CS_SHAPE_MESH,
} CsShapeType;

typedef struct {
  CsVec3 center;
  CsVec3 axes[3]; /* Perpendicular unit vectors, of either handedness */
  CsVec3 half_extents;
} CsBox;

typedef struct {
  CsVec3 center;
  float radius;
} CsSphere;

typedef struct {
  CsVec3 base; /* The centres of the two caps */
  CsVec3 tip;
  float radius;
} CsCapsule;

/* The space behind every plane. Where the planes leave it open, it ends at the box @limit. */
typedef struct {
  CsPlane *planes;
  guint n_planes;
  CsAabb limit;

  /* Only for the volumes of volume.h. */
  gboolean is_volume;
  int *surfaces;    /* The game's surface type for each plane */
  float reach;      /* Queries go on this far beyond the limit. It is 0 unless the volume is open */
  gboolean negated; /* Its file has each plane's d with the opposite sign */
} CsConvex;

/* The surface of some meshes, with no inside. */
typedef struct {
  CsMesh **sources;
  guint n_sources;
} CsStaticMesh;

/* A shape of any type. It owns its planes or its references to meshes, which cs_shape_clear() releases. */
typedef struct {
  CsShapeType type;
  guint line;   /* In the collider's file, from 1; 0 if it has none */
  guint record; /* In a level, its position in its entity's list of shapes, from 1; else 0 */
  union {
    CsBox box;
    CsSphere sphere;
    CsCapsule capsule;
    CsConvex convex;
    CsStaticMesh mesh;
  };
} CsShape;

typedef enum {
  CS_FAULT_NONE = 0,
  CS_FAULT_POSITION = 1 << 0,      /* Not finite */
  CS_FAULT_SIZE = 1 << 1,          /* Zero or not finite */
  CS_FAULT_NEGATIVE_SIZE = 1 << 2, /* Fatal unless the format has signed sizes */
  CS_FAULT_AXES = 1 << 3,
  CS_FAULT_NO_TRIANGLES = 1 << 4,
} CsFaults;

/* What a collider's format lets pass that would otherwise be a fault. */
typedef struct {
  gboolean signed_sizes;  /* A negative size stands for its magnitude */
  gboolean allows_points; /* A sphere of radius 0 is a point, as for a query */
} CsShapeRules;

/* An unrotated box. */
CsShape cs_shape_box (CsVec3 center, CsVec3 half_extents);
CsShape cs_shape_sphere (CsVec3 center, float radius);
CsShape cs_shape_capsule (CsVec3 base, CsVec3 tip, float radius);

/* Copies @planes. */
CsShape cs_shape_convex (const CsPlane *planes, guint n_planes, CsAabb limit);

/* Adds a reference to each source. */
CsShape cs_shape_mesh (CsMesh *const *sources, guint n_sources);

CsShape cs_shape_copy (const CsShape *shape);
/* Compares the geometry, and ignores @line and @record. A NaN is equal to a NaN. */
gboolean cs_shape_equal (const CsShape *a, const CsShape *b);
void cs_shape_clear (CsShape *shape);

CsFaults cs_shape_faults (const CsShape *shape);

/* Like cs_shape_faults(), but a point is no fault where @rules allow it. */
CsFaults cs_shape_faults_under (const CsShape *shape, CsShapeRules rules);

/* Whether @shape can be part of a runtime collider. */
gboolean cs_shape_is_usable (const CsShape *shape, CsShapeRules rules);

/* The bounds of the placed shape. They are exact, except that a convex volume gives the bounds of its
 * limit. */
CsAabb cs_shape_bounds (const CsShape *shape, const CsTransform *placement);

guint cs_static_mesh_count_triangles (const CsStaticMesh *mesh);

/* The map from the cube that spans -1 to 1 onto @box. Sizes count by their magnitude. */
CsTransform cs_box_frame (const CsBox *box);

/* The map that takes X, Y and Z to the box's axes, and the origin to its centre. */
static inline CsTransform
cs_box_motion (const CsBox *box)
{
  return (CsTransform){ { box->axes[0], box->axes[1], box->axes[2] }, box->center };
}

static inline CsBox
cs_box_from_motion (const CsTransform *motion, CsVec3 half_extents)
{
  return (CsBox){ motion->origin, { motion->axes[0], motion->axes[1], motion->axes[2] }, half_extents };
}

/* The box that @frame maps the cube from -1 to 1 onto. If it shears, the axes are not perpendicular. */
CsBox cs_box_from_frame (const CsTransform *frame);

/* Faces are numbered 2 * axis on the negative side, and one more on the positive. This moves one outwards by
 * @distance, or inwards if that is negative. */
void cs_box_move_face (CsBox *box, int face, float distance);

/* From @box to @point; 0 if that is inside. */
float cs_box_distance (const CsBox *box, CsVec3 point);

/* The half size of the bounds of the unit sphere after @frame. */
CsVec3 cs_ellipsoid_extent (const CsTransform *frame);
