/* The collision volumes of Grand Prix Legends: convex shapes whose planes have surface types, and which may
 * be open (unbounded). Lengths are in metres. */
#pragma once

#include "collision/shapes/shape.h"

#define CS_SURFACE_HARD 3

/* The open side of a volume goes on for at least this many metres, and a hundred times its object's size. */
#define CS_VOLUME_REACH 1000

static inline gboolean
cs_shape_is_volume (const CsShape *shape)
{
  return shape->type == CS_SHAPE_CONVEX && shape->convex.is_volume;
}

/* A volume with no planes yet. */
CsShape cs_volume_new (void);

/* A volume with the six planes of the box that @frame maps the cube from -1 to 1 onto. */
CsShape cs_volume_from_frame (const CsTransform *frame);

/* Converts @shape in place to a volume with hard surfaces. Any shape but a CS_SHAPE_CONVEX becomes the box of
 * its envelope. */
void cs_volume_adopt (CsShape *shape);

void cs_volume_add_plane (CsConvex *volume, CsPlane plane, int surface);
void cs_volume_remove_plane (CsConvex *volume, guint index);

/* Call this after the planes have changed. It sets the volume's @reach, which tells whether it is open, and
 * the @limit to draw it to, which is empty if the volume is. @object is the bounds of the object that it
 * belongs to. */
void cs_volume_update_hull (CsConvex *volume, CsAabb object);

/* cs_volume_update_hull() for a volume that was just read. If it is empty, and would not be with each plane's
 * d negated, they are negated. */
void cs_volume_update_sign (CsConvex *volume, CsAabb object);

/* The first plane whose normal is not of unit length, or CS_NO_INDEX. */
guint cs_volume_find_odd_normal (const CsConvex *volume);

/* Scales each plane whose normal is not of unit length so that it is, which does not move the plane. */
void cs_volume_normalize (CsConvex *volume);

/* A plane to add, for the user to adjust. It closes an open side at the bounds @object, or else cuts off a
 * corner. */
CsPlane cs_volume_suggest_plane (const CsConvex *volume, CsAabb object);

/* The centre of the face in the plane at index @plane. If that plane has no face, its nearest point to the
 * volume's centre. */
CsVec3 cs_volume_face_center (const CsConvex *volume, guint plane);

/* Whether @ray enters the volume as it is drawn. Sets @distance, and @plane to the index of the plane that it
 * enters through, or CS_NO_INDEX for an open side. */
gboolean cs_volume_cast_ray (const CsConvex *volume, CsRay ray, float *distance, guint *plane);
