/* What an actor looks like. */
#pragma once

#include "collision/math/aabb.h"
#include "collision/scene/diagnostic.h"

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

/* Twice the area, along the side from which the corners run anticlockwise. */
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

/* A line on a curved surface. It shows while both controls lie on one side of it on the screen. */
typedef struct {
  CsVec3 points[2];
  CsVec3 controls[2];
  CsColor color;
} CsContour;

/* How a level names a mesh. */
typedef struct {
  char *path;    /* Absolute, whether or not it was found. NULL for a mesh that has no file of its own */
  int primitive; /* The one that is used, or -1 for all */
  gboolean with_nodes;   /* The transforms of a glTF's nodes are applied */
  CsTransform placement; /* From the file's space to the actor's */
} CsMeshLink;

typedef struct CsMesh CsMesh;

/* Counted by reference, and not changed once it is shared. */
struct CsMesh {
  char *file;        /* NULL if it was not found */
  char *description; /* May be NULL */
  gboolean embedded; /* That file is a model which carries it, so no library has it by its name */
  gboolean whole;    /* Nothing that the file names is missing */
  CsDiagnostics problems;

  guint n_triangles;
  CsAabb bounds;

  /* A mesh that was only measured has the two figures above, and none of these. */
  CsFace *faces;
  CsEdge *edges;
  CsContour *contours;
  guint n_faces;
  guint n_edges;
  guint n_contours;

  CsMeshLink link;
  GPtrArray *inputs; /* The paths of further files that it was read from; may be NULL */
  CsMesh **pieces;   /* If it stands for several: those */
  guint n_pieces;
};

/* An empty mesh, for the caller to fill. */
CsMesh *cs_mesh_new (const char *file);
CsMesh *cs_mesh_ref (CsMesh *mesh);
void cs_mesh_unref (CsMesh *mesh);

/* Adds a two-sided face that takes its actor's colour. */
void cs_mesh_add_triangle (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c);
void cs_mesh_add_edge (CsMesh *mesh, CsVec3 a, CsVec3 b, CsColor color);

/* One mesh that stands for @n_pieces, and has all their faces and problems; NULL for none. */
CsMesh *cs_mesh_join (CsMesh *const *pieces, guint n_pieces);

/* The exact bounds of the placed faces; loose ones if the mesh was only measured. */
CsAabb cs_mesh_placed_bounds (const CsMesh *mesh, const CsTransform *placement);

/* The bounds of @faces, placed. */
CsAabb cs_faces_bounds (const CsFace *faces, guint n_faces, const CsTransform *placement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMesh, cs_mesh_unref)
