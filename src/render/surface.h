/* A surface is a mesh laid out as OpenGL's vertex and index arrays. Making one needs no context, so it is
 * done off the main loop. */
#pragma once

#include "collision/shapes/mesh.h"

/* A CsColor in the byte order of OpenGL. */
typedef struct {
  guint8 r, g, b, a;
} CsRgba;

static inline CsRgba
cs_rgba (CsColor color)
{
  return (CsRgba){ (guint8) (color >> 24), (guint8) (color >> 16), (guint8) (color >> 8), (guint8) color };
}

typedef struct {
  CsVec3 position;
  gint8 normal[4];
  CsRgba color;
} CsFaceVertex;

typedef struct {
  CsVec3 position;
  CsRgba color;
} CsEdgeVertex;

/* Both ends of a contour know all four of its points, so that each decides alike whether it shows. */
typedef struct {
  CsVec3 position;
  CsRgba color;
  CsVec3 other_end;
  CsVec3 controls[2];
} CsContourVertex;

/* A corner of one of the three squares that a box is drawn with; see box.glsl. */
typedef struct {
  CsVec3 position;
  CsRgba color;
  CsTransform frame; /* Of the whole box */
} CsBoxVertex;

#define CS_BOX_VERTICES 12

typedef enum {
  CS_FACES_ONE_SIDED,
  CS_FACES_TWO_SIDED,
  CS_FACES_TRANSLUCENT,
  CS_N_FACE_KINDS,
} CsFaceKind;

/* One-sided triangles come in this order. A part's studs or tubes are often hidden while its walls are seen,
 * and what is then left to draw is still one range. */
typedef enum {
  CS_REGION_STUDS,
  CS_REGION_WALLS,
  CS_REGION_TUBES,
  CS_N_REGIONS,
} CsRegion;

typedef struct CsSurface CsSurface;

/* Counted by reference, and never changed. */
struct CsSurface {
  CsAabb bounds;
  CsSurface *coarser; /* The next coarser level of detail; may be NULL */
  float error;        /* About how far its points may lie from the mesh's */
  CsFaceVertex *vertices;
  guint n_vertices;
  guint32 *indices;
  guint starts[CS_N_FACE_KINDS + 1]; /* Where each kind of face begins in the indices, and where all end */
  guint region_starts[CS_N_REGIONS + 1];
  CsAabb region_bounds[CS_N_REGIONS];
  guint32 *occluders; /* Where its largest opaque triangles begin in the indices */
  guint n_occluders;

  CsEdgeVertex *edges;
  guint n_edge_vertices;
  CsContourVertex *contours;
  guint n_contour_vertices;

  CsBoxVertex *boxes; /* A collider's surface has these and nothing else */
  guint n_boxes;
};

CsSurface *cs_surface_new (const CsMesh *mesh);
/* A surface of no boxes yet. A @frame maps the cube from -1 to 1 onto a box. */
CsSurface *cs_surface_new_for_boxes (guint most);
void cs_surface_add_box (CsSurface *surface, const CsTransform *frame, CsColor color);

CsSurface *cs_surface_ref (CsSurface *surface);
void cs_surface_unref (CsSurface *surface);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSurface, cs_surface_unref)
