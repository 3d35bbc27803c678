/* A list of things to draw. It knows nothing of scenes, and nothing of OpenGL but its data layout. */
#pragma once

#include "src/render/surface.h"

typedef struct {
  CsTransform transform;
  CsRgba fill;
  CsRgba edge;
} CsInstance;

typedef enum {
  CS_FINISH_SOLID,
  CS_FINISH_TRANSLUCENT,   /* See-through because its own colour is */
  CS_FINISH_GHOST,         /* Made see-through, to show what is inside */
  CS_FINISH_SHOWS_THROUGH, /* Solid, and also seen faintly where something hides it */
  CS_FINISH_FADED, /* Barely there, since it stands in front of the focus. Only a frame gives this finish */
} CsFinish;

/* The placements of one surface that can be drawn with one call. */
typedef struct {
  CsSurface *surface;
  CsFinish finish;
  gboolean mirrored;
  gboolean is_in_focus; /* It never fades */
  GArray *instances;
} CsBatch;

typedef struct {
  GPtrArray *batches; /* A renderer keeps a reference, so a picture is not added to once it is shown */
  GHashTable *batch_set;
  guint n_drawn;        /* Placed surfaces that have a face or an edge */
  gboolean has_coarser; /* Some surface has a coarser version, so a draft frame is cheaper */
  GArray *boxes;        /* CsInstance of the cube from -1 to 1 */
  GArray *marks;        /* CsInstance of boxes that show through whatever hides them */
  GArray *lines;        /* CsEdgeVertex, two to a line */
  gboolean adds_focus;  /* The surfaces that are added from now on are in focus */
  CsAabb bounds;        /* Of all that it has */
} CsPicture;

CsPicture *cs_picture_new (void);
void cs_picture_free (CsPicture *picture);

/* Adds an instance of @surface, and a reference to it. With @ghost it is drawn see-through. */
void cs_picture_add_surface (CsPicture *picture, CsSurface *surface, const CsTransform *placement,
                             CsPaint paint, gboolean ghost);
void cs_picture_add_finished (CsPicture *picture, CsSurface *surface, const CsTransform *placement,
                              CsPaint paint, CsFinish finish);
void cs_picture_add_box (CsPicture *picture, const CsTransform *frame, CsColor color);
void cs_picture_add_mark (CsPicture *picture, const CsTransform *frame, CsColor color);
void cs_picture_add_line (CsPicture *picture, CsVec3 from, CsVec3 to, CsColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPicture, cs_picture_free)
