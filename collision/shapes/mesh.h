/* Coloured triangles and lines. */
#pragma once

#include "collision/base/index.h"
#include "collision/math/aabb.h"

/* 0xRRGGBBAA. The two values below stand for the colours of whoever places the geometry. */
typedef guint32 CsColor;

#define CS_COLOR_INHERIT_FILL 0x00000000u
#define CS_COLOR_INHERIT_EDGE 0x00000100u

typedef struct {
  CsColor fill;
  CsColor edge;
} CsPaint;

/* For actors whose file gives no colour. */
#define CS_PAINT_DEFAULT ((CsPaint){ 0xb4bac2ffu, 0x30343affu })

static inline CsColor
cs_color_resolve (CsColor color, CsPaint inherited)
{
  return color == CS_COLOR_INHERIT_FILL   ? inherited.fill
         : color == CS_COLOR_INHERIT_EDGE ? inherited.edge
                                          : color;
}

typedef struct {
  CsVec3 points[3]; /* Anticlockwise from outside, unless it is two-sided */
  CsColor color;
  gboolean two_sided;
} CsFace;

/* The face's normal, with a length of twice its area. It points to the side from which the corners run
 * anticlockwise. */
static inline CsVec3
cs_face_cross (const CsFace *face)
{
  return cs_vec3_cross (cs_vec3_sub (face->points[1], face->points[0]),
                        cs_vec3_sub (face->points[2], face->points[0]));
}

typedef struct {
  CsVec3 points[2];
  CsColor color;
} CsEdge;

/* A conditional line (LDraw's type 5), which outlines a curved surface. It shows while both controls lie on
 * one side of it on the screen. */
typedef struct {
  CsVec3 points[2];
  CsVec3 controls[2];
  CsColor color;
} CsContour;

/* Where a mesh was read from. The scene layer defines it, and geometry only carries it along. */
typedef struct CsMeshSource CsMeshSource;

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsMeshSource *source; /* NULL for a mesh that is in no scene */
  GDestroyNotify free_source;

  guint n_triangles;
  CsAabb bounds;

  /* The geometry. A mesh that was read with CS_DETAIL_MEASURE has only @n_triangles and @bounds, and leaves
   * these empty. */
  CsFace *faces;
  CsEdge *edges;
  CsContour *contours;
  guint n_faces;
  guint n_edges;
  guint n_contours;

} CsMesh;

/* An empty mesh, for the caller to fill. */
CsMesh *cs_mesh_new (void);
CsMesh *cs_mesh_ref (CsMesh *mesh);
void cs_mesh_unref (CsMesh *mesh);

void cs_mesh_add_face (CsMesh *mesh, const CsFace *face);

/* Adds a two-sided face that takes its actor's colour. */
void cs_mesh_add_triangle (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c);
void cs_mesh_add_edge (CsMesh *mesh, CsVec3 a, CsVec3 b, CsColor color);

/* The exact bounds of the placed faces; loose ones if the mesh was only measured. */
CsAabb cs_mesh_placed_bounds (const CsMesh *mesh, const CsTransform *placement);

/* The bounds of @faces after @placement. */
CsAabb cs_faces_bounds (const CsFace *faces, guint n_faces, const CsTransform *placement);

/* A hash of the corners of its faces. */
guint64 cs_mesh_hash_shape (const CsMesh *mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMesh, cs_mesh_unref)
