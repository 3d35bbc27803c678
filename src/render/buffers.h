/* A picture's data on the graphics card, and the calls that draw it. The caller chooses program and state. */
#pragma once

#include "src/render/picture.h"
#include "src/render/sight.h"

typedef struct CsBuffers CsBuffers;

CsBuffers *cs_buffers_new (void);
void cs_buffers_free (CsBuffers *buffers);

/* Replaces the picture. Surfaces that the previous picture had are not uploaded again. */
void cs_buffers_load (CsBuffers *buffers, const CsPicture *picture);

/* Before each frame: leaves out the parts that @sight cannot see, and gives each of the others the coarsest
 * surface that will do. @width and @height are in pixels. With @is_cut, a section may lay hidden parts open.
 */
void cs_buffers_choose (CsBuffers *buffers, const CsSight *sight, int width, int height, gboolean is_cut);

/* A frame is drawn in slices, each of which makes all the same calls below. Those that an earlier slice has
 * carried out do nothing, and neither do those after @deadline, a monotonic time. */
void cs_buffers_begin_slice (CsBuffers *buffers, gint64 deadline);

/* Returns whether the frame is complete. */
gboolean cs_buffers_end_slice (CsBuffers *buffers);

CsAabb cs_buffers_get_bounds (const CsBuffers *buffers);

/* Each of these draws every batch with @finish. */
void cs_buffers_draw_faces (CsBuffers *buffers, CsFinish finish, CsFaceKind kind);
void cs_buffers_draw_edges (CsBuffers *buffers, CsFinish finish);
void cs_buffers_draw_contours (CsBuffers *buffers, CsFinish finish);

/* Draws the picture's boxes with @n_squares quads each: 3 for the sides, or 1 for the cap where the section
 * plane cuts it. */
void cs_buffers_draw_boxes (CsBuffers *buffers, guint n_squares);

/* Likewise for the boxes of its surfaces. */
void cs_buffers_draw_placed_boxes (CsBuffers *buffers, guint n_squares);

/* Draws the sides of boxes that are not in the picture. */
void cs_buffers_draw_other_boxes (CsBuffers *buffers, const CsInstance *boxes, guint n_boxes);
void cs_buffers_draw_lines (CsBuffers *buffers);
