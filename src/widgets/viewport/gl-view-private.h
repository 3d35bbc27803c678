/* The view's fields, and the functions that its source files share. */
#pragma once

#include "src/widgets/viewport/gl-view.h"

struct _CsGlView {
  GtkGLArea parent_instance;

  CsRenderer *renderer; /* NULL unless it is realized and OpenGL works */
  CsPicture *picture;
  gboolean picture_sent;
  CsFrame frame;
  GArray *framed;         /* Kept in view as the size changes; NULL once the camera has been moved */
  gboolean is_outdated;   /* @frame has changed since the last one was begun */
  gboolean is_unfinished; /* That one needs more slices */
  gboolean is_draft;      /* It is a draft */
  gint64 time_spent;      /* On it so far, in microseconds */
  gint64 fine_time;       /* What a frame of this picture takes that is no draft, as far as that is known */
  guint slice_source;
  gboolean dragging;
  guint rest_source;

  CsCamera glide_from;
  CsCamera glide_to;
  gint64 glide_start;
  guint glide_tick;

  graphene_point_t pointer;
  graphene_point_t dragged; /* How far the drag had got at its last update */
  gboolean drag_moved;
  double pinch_scale;
};

/* gl-view-draw.c */

/* The frame has changed. With @is_moving, more changes are likely to follow at once. */
void cs_gl_view_redraw (CsGlView *self, gboolean is_moving);
gboolean cs_gl_view_render (GtkGLArea *area, GdkGLContext *context);
void cs_gl_view_stop_drawing (CsGlView *self);
