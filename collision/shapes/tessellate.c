#include "collision/shapes/tessellate.h"

#include "collision/base/grow.h"
#include "collision/shapes/hull.h"
#include "collision/shapes/shape-edit.h"

#define SEGMENTS 32
#define RINGS 8 /* In each hemisphere */

/* Faces that meet at less than about 20 degrees are one curved side. */
#define CREASE 0.94f

static void
add_edge (CsMesh *mesh, CsVec3 a, CsVec3 b)
{
  cs_mesh_add_edge (mesh, a, b, CS_COLOR_INHERIT_EDGE);
}

/* A contour shows where the surface turns away from the eye, which outlines a round shape from every side. */
static void
add_contour (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 before, CsVec3 after)
{
  mesh->contours = CS_GROW (mesh->contours, mesh->n_contours);
  mesh->contours[mesh->n_contours++] = (CsContour){ { a, b }, { before, after }, CS_COLOR_INHERIT_EDGE };
}

/* Rings RINGS and RINGS + 1 are the two ends of the straight part. */
static CsVec3
on_round (const CsBox *envelope, int ring, int step)
{
  CsTransform motion = cs_box_motion (envelope);
  float radius = envelope->half_extents.x, straight = envelope->half_extents.y - radius;
  float latitude = (float) G_PI_2 * (float) (ring - (ring > RINGS)) / RINGS,
        longitude = 2 * (float) G_PI * (float) (step % SEGMENTS) / SEGMENTS;
  float across = ring == 0 || ring == 2 * RINGS + 1 ? 0 : radius * sinf (latitude);

  return cs_transform_point (&motion,
                             cs_vec3 (across * cosf (longitude),
                                      radius * cosf (latitude) + (ring > RINGS ? -straight : straight),
                                      across * sinf (longitude)));
}

static void
add_round (CsMesh *mesh, const CsBox *envelope)
{
  for (int ring = 0; ring <= 2 * RINGS; ring++) {
    for (int step = 0;
         step < SEGMENTS && (ring != RINGS || envelope->half_extents.y > envelope->half_extents.x); step++) {
      CsVec3 a = on_round (envelope, ring, step), b = on_round (envelope, ring, step + 1);
      CsVec3 c = on_round (envelope, ring + 1, step + 1), d = on_round (envelope, ring + 1, step);

      if (ring > 0)
        cs_mesh_add_triangle (mesh, a, b, c);
      if (ring < 2 * RINGS)
        cs_mesh_add_triangle (mesh, a, c, d);
      if (step % (SEGMENTS / 4) == 0)
        add_edge (mesh, a, d);
      else
        add_contour (mesh, a, d, ring > 0 ? b : c, on_round (envelope, MAX (ring, 1), step - 1));
      if (ring == RINGS - 1 || ring == RINGS)
        add_edge (mesh, d, c);
      else if (ring < 2 * RINGS)
        add_contour (mesh, d, c, a, on_round (envelope, ring + 2, step));
    }
  }
}

/* The face other than @own that the edge through @middle lies in. */
static const CsHullFace *
find_neighbour (const CsHull *hull, const CsHullFace *own, CsVec3 middle)
{
  const CsHullFace *nearest = own;
  float least = INFINITY;

  for (guint n = 0; n < hull->n_faces; n++) {
    const CsHullFace *face = &hull->faces[n];
    float distance = fabsf (cs_plane_distance (face->plane, middle));

    if (face != own && distance < least) {
      nearest = face;
      least = distance;
    }
  }
  return nearest;
}

static void
add_hull (CsMesh *mesh, const CsConvex *convex)
{
  g_autoptr (CsHull) hull = cs_hull_new (convex);

  for (guint i = 0; hull != NULL && i < hull->n_faces; i++) {
    const CsHullFace *face = &hull->faces[i];
    const CsVec3 *p = hull->points + face->first;

    for (guint k = 0; k < face->count; k++) {
      CsVec3 next = p[(k + 1) % face->count];
      const CsHullFace *other = find_neighbour (hull, face, cs_vec3_scale (cs_vec3_add (p[k], next), 0.5f));

      if (k > 0 && k + 1 < face->count)
        cs_mesh_add_triangle (mesh, p[0], p[k], next);
      if (other > face && cs_vec3_dot (other->plane.normal, face->plane.normal) < CREASE)
        add_edge (mesh, p[k], next);
      else if (other > face)
        add_contour (mesh, p[k], next, cs_hull_face_center (hull, face), cs_hull_face_center (hull, other));
    }
  }
}

static void
add_box (CsMesh *mesh, const CsBox *box)
{
  CsTransform frame = cs_box_frame (box);

  for (int face = 0; face < 6; face++) {
    CsVec3 middle = cs_vec3_mul_add (frame.origin, frame.axes[face / 2], face % 2 ? 1 : -1);
    CsVec3 u = frame.axes[(face / 2 + 1) % 3], v = frame.axes[(face / 2 + 2) % 3];
    CsVec3 p[] = { cs_vec3_add (middle, cs_vec3_add (u, v)), cs_vec3_add (middle, cs_vec3_sub (v, u)),
                   cs_vec3_sub (middle, cs_vec3_add (u, v)), cs_vec3_add (middle, cs_vec3_sub (u, v)) };

    for (int i = 0; i < 4; i += 2) {
      cs_mesh_add_triangle (mesh, p[i], p[i + 1], p[(i + 2) % 4]);
      add_edge (mesh, p[i], p[i + 1]);
    }
  }
}

CsMesh *
cs_shape_tessellate (const CsShape *shape)
{
  CsMesh *mesh = cs_mesh_new ();
  CsBox envelope = cs_shape_envelope (shape, CS_LEAST_SIZE);

  if (shape->type == CS_SHAPE_BOX)
    add_box (mesh, &envelope);
  else if (shape->type == CS_SHAPE_SPHERE || shape->type == CS_SHAPE_CAPSULE)
    add_round (mesh, &envelope);
  else if (shape->type == CS_SHAPE_CONVEX && cs_shape_faults (shape) == CS_FAULT_NONE)
    add_hull (mesh, &shape->convex);

  return mesh;
}
