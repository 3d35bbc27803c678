/* The move, rotate and resize handles on a selection, as they lie on the screen. Positions are in pixels from
 * the top left. */
#pragma once

#include "collision/shapes/shape.h"
#include "src/render/camera.h"

typedef enum {
  CS_TOOL_MOVE,   /* An arrow along each axis */
  CS_TOOL_ROTATE, /* A ring about each axis */
  CS_TOOL_RESIZE, /* A knob on each face, numbered as for cs_box_move_face() */
} CsTool;

typedef struct {
  float x, y;
} CsPixel;

typedef struct {
  CsTool tool;
  CsBox box; /* The selection, in the world. Only the resize knobs depend on its size */
  CsCamera camera;
  CsPixel size; /* Of the view */
} CsHandles;

#define CS_MAX_HANDLE_POINTS 49

static inline int
cs_handles_count (const CsHandles *handles)
{
  return handles->tool == CS_TOOL_RESIZE ? 6 : 3;
}

/* Sets @points to the polyline of a handle, which ends at its tip or knob. Returns their number, which is 0
 * if the handle cannot be dragged from this viewpoint. */
guint cs_handles_trace (const CsHandles *handles, int handle, CsPixel points[CS_MAX_HANDLE_POINTS]);

/* The handle under @pointer, or -1. */
int cs_handles_find (const CsHandles *handles, CsPixel pointer);

/* How far a drag takes a handle: along its axis or out of its face in the world's units, or in degrees. */
float cs_handles_measure (const CsHandles *handles, int handle, CsPixel from, CsPixel to);
