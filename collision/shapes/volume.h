/* Collision volumes: convex shapes whose planes have surface types, and which may be open. */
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

/* The six planes of the box that @frame maps the cube from -1 to 1 onto. */
CsShape cs_volume_from_frame (const CsTransform *frame);

/* Makes any shape a volume, with hard surfaces. What is not convex gives its envelope. */
void cs_volume_adopt (CsShape *shape);

void cs_volume_add_plane (CsConvex *volume, CsPlane plane, int surface);
void cs_volume_remove_plane (CsConvex *volume, guint index);

/* After its planes have changed: finds whether it is open, and the limit to draw it to, which is empty if the
 * volume is. @object is the bounds of what it belongs to. */
void cs_volume_update_hull (CsConvex *volume, CsAabb object);

/* Likewise for one that was just read. If it is empty, and would not be with d negated, d is negated. */
void cs_volume_update_sign (CsConvex *volume, CsAabb object);

/* The first plane whose normal is not of unit length, or CS_NO_INDEX. */
guint cs_volume_find_odd_normal (const CsConvex *volume);

/* Scales each such plane, which leaves it where it is. */
void cs_volume_normalize (CsConvex *volume);

/* A new plane to start from. It closes an open side at @object, or else cuts off a corner. */
CsPlane cs_volume_suggest_plane (const CsConvex *volume, CsAabb object);

/* The middle of a plane's face; of a plane that does not touch the volume, its nearest point. */
CsVec3 cs_volume_face_center (const CsConvex *volume, guint plane);

/* Where @ray enters the volume as it is drawn. @plane is CS_NO_INDEX for an open side. */
gboolean cs_volume_cast_ray (const CsConvex *volume, CsRay ray, float *distance, guint *plane);
