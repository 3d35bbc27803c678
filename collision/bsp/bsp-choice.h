/* Choosing the plane for one node of a BSP tree. */
#pragma once

#include "collision/bsp/soup.h"

/* A polygon, or a fragment of one after splitting. @first and @count index CsSplitter.corners. */
typedef struct {
  guint first;
  guint count;
  guint material;
  CsPlane plane;
} CsPiece;

typedef enum {
  CS_SIDE_ON = 0,
  CS_SIDE_FRONT = 1 << 0,
  CS_SIDE_BACK = 1 << 1,
  CS_SIDE_BOTH = CS_SIDE_FRONT | CS_SIDE_BACK,
} CsSide;

typedef struct {
  GArray *corners; /* CsCorner, of every piece so far */
  float tolerance; /* A corner that is this near a plane lies in it */
  /* Halving a set of n polygons is expected to split @split_cost × √n of them. With 0, only the polygons' own
   * planes are tried. */
  float split_cost;
  GRand *rand;
} CsSplitter;

typedef struct {
  CsPlane plane;
  guint piece; /* The index of the piece whose plane it is, or CS_NO_INDEX for an extra plane */
} CsChoice;

CsSide cs_splitter_classify (const CsSplitter *splitter, const CsPiece *piece, CsPlane plane);

/* Sets @plane to that of the clipper that divides the most of @pieces with the fewest cuts. Those that divide
 * nothing are taken out of @clippers. Returns FALSE if none is left. */
gboolean cs_splitter_choose_clipper (const CsSplitter *splitter, const GArray *pieces, GArray *clippers,
                                     CsPlane *plane);

/* The plane for a node over @pieces that promises the fewest splits in a subtree of at most @budget
 * levels. */
CsChoice cs_splitter_choose (const CsSplitter *splitter, const GArray *pieces, int budget);
