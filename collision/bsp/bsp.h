/* A BSP tree, which gives polygons a drawing order that is right from every viewpoint. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/bsp/soup.h"

/* What Grand Prix Legends copes with: the depth of a tree, and its splits as a share of its polygons. */
#define CS_BSP_SAFE_DEPTH 50
#define CS_BSP_SAFE_SPLITS 0.25f

/* A tree beyond any of these is not built. */
#define CS_BSP_MAX_POLYGONS 200000u
#define CS_BSP_MAX_SPLITS 1000000u
#define CS_BSP_MAX_DEPTH 5000u

typedef struct {
  CsPlane plane;
  guint front; /* @front and @back are indices of child nodes, or CS_NO_INDEX */
  guint back;
  /* The first of the soup's polygons that lie in the plane. The @n_facing that face its front come first,
   * then the @n_averted that face away. */
  guint first;
  guint n_facing;
  guint n_averted;
} CsBspNode;

typedef struct {
  CsSoup soup;      /* What is drawn, after splitting */
  CsBspNode *nodes; /* Each comes before its children, so the root is the first */
  guint n_nodes;

  guint n_polygons; /* Before splitting, and without clippers */
  guint n_splits;   /* The polygons that splitting added */
  guint depth;      /* The most planes on any path from the root */
} CsBsp;

typedef enum {
  CS_BSP_AUTOMATIC, /* Clippers first, then extra planes where the tree would grow too deep */
  CS_BSP_MANUAL,    /* Only the planes of the clippers and the polygons */
} CsBspPlanes;

/* Builds the tree; the same soup always gives the same one. Returns NULL if cancelled, or beyond one of the
 * limits on polygons, splits and depth. */
CsBsp *cs_bsp_new (const CsSoup *soup, CsBspPlanes planes, CsWork work);
void cs_bsp_free (CsBsp *bsp);

/* The splits as a share of the polygons. */
static inline float
cs_bsp_split_share (const CsBsp *bsp)
{
  return (float) bsp->n_splits / (float) MAX (bsp->n_polygons, 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBsp, cs_bsp_free)
