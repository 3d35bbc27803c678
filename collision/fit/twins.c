#include "collision/fit/twins.h"

#include "collision/fit/symmetry.h"
#include "collision/shapes/shape-edit.h"

/* Boxes are the same if they differ by less than this share of their collider's size. */
#define TOLERANCE 5e-4f

/* A collider has a symmetry if it holds for three quarters of this many of its boxes. */
#define N_WITNESSES 16

static const CsBox *
get_box (const CsColliderDesc *desc, guint index)
{
  return desc->shapes[index].type == CS_SHAPE_BOX && cs_collider_desc_is_usable (desc, index)
           ? &desc->shapes[index].box
           : NULL;
}

static CsBox
map_box (const CsTransform *map, CsBox box)
{
  box.center = cs_transform_point (map, box.center);
  for (int axis = 0; axis < 3; axis++)
    box.axes[axis] = cs_transform_vector (map, box.axes[axis]);
  return box;
}

static CsTransform
about (CsTransform map, CsVec3 centre)
{
  map.origin = cs_vec3_sub (centre, cs_transform_vector (&map, centre));
  return map;
}

static gboolean
is_symmetry (const CsColliderDesc *desc, const CsTransform *map, float tolerance)
{
  guint n_tried = 0, n_found = 0;

  for (guint i = 0; i < desc->n_shapes; i += 1 + desc->n_shapes / N_WITNESSES) {
    gboolean is_found = FALSE;
    CsBox image;

    if (get_box (desc, i) == NULL)
      continue;
    image = map_box (map, desc->shapes[i].box);
    for (guint k = 0; k < desc->n_shapes && !is_found; k++)
      is_found =
        desc->shapes[k].type == CS_SHAPE_BOX && cs_boxes_coincide (&image, &desc->shapes[k].box, tolerance);
    n_tried++;
    n_found += is_found != FALSE;
  }
  return 4 * n_found >= 3 * n_tried;
}

static CsAabb
bound_boxes (const CsColliderDesc *desc)
{
  CsAabb bounds = CS_AABB_EMPTY;

  for (guint i = 0; i < desc->n_shapes; i++) {
    if (get_box (desc, i) != NULL) {
      CsTransform frame = cs_box_frame (&desc->shapes[i].box);

      bounds = cs_aabb_union (bounds,
                              cs_aabb_around (frame.origin, cs_transform_extent (&frame, cs_vec3_splat (1))));
    }
  }
  return bounds;
}

/* The turn about @axis through @centre that takes @from towards @to. */
static CsTransform
turn_towards (CsVec3 centre, int axis, CsVec3 from, CsVec3 to)
{
  from = cs_vec3_with (cs_vec3_sub (from, centre), axis, 0);
  to = cs_vec3_with (cs_vec3_sub (to, centre), axis, 0);
  return about (
    cs_transform_rotation (cs_vec3_unit (axis),
                           180 / (float) G_PI *
                             atan2f (cs_vec3_get (cs_vec3_cross (from, to), axis), cs_vec3_dot (from, to))),
    centre);
}

/* Of the ways from @box to @other, takes the one with the shortest shift, so that the collider keeps its
 * symmetry. Failing those, the two may be staves of a ring. */
static gboolean
find_map (const CsSymmetry *symmetry, const CsBox *box, const CsBox *other, float tolerance,
          CsTransform *best)
{
  float shortest = INFINITY;

  for (guint i = 0; i < symmetry->len; i++) {
    CsTransform map = about (symmetry->maps[i], symmetry->centre);
    CsVec3 shift = cs_vec3_sub (other->center, cs_transform_point (&map, box->center));

    map.origin = cs_vec3_add (map.origin, shift);
    if (cs_vec3_length (shift) < shortest - tolerance &&
        cs_boxes_coincide ((CsBox[]){ map_box (&map, *box) }, other, tolerance)) {
      shortest = cs_vec3_length (shift);
      *best = map;
    }
  }
  for (int axis = 0; axis < 3 && isinf (shortest); axis++) {
    *best = turn_towards (symmetry->centre, axis, box->center, other->center);
    if (cs_boxes_coincide ((CsBox[]){ map_box (best, *box) }, other, tolerance))
      return TRUE;
  }
  return !isinf (shortest);
}

GArray *
cs_twins_find (const CsColliderDesc *desc, guint index)
{
  GArray *twins = g_array_new (FALSE, FALSE, sizeof (CsTwin));
  const CsBox *box = get_box (desc, index);
  CsSymmetry symmetry = cs_symmetry_none ();
  CsAabb bounds = bound_boxes (desc);
  float tolerance = TOLERANCE * 2 * cs_vec3_largest (cs_aabb_half (bounds));

  if (box == NULL)
    return twins;
  tolerance = fminf (tolerance, 0.02f * cs_vec3_largest (cs_vec3_abs (box->half_extents)));
  symmetry.centre = cs_aabb_center (bounds);
  for (guint i = 1; i < CS_MAX_SYMMETRIES; i++) {
    if (is_symmetry (desc, (CsTransform[]){ about (cs_cube_map (i), symmetry.centre) }, tolerance))
      symmetry.maps[symmetry.len++] = cs_cube_map (i);
  }
  for (CsTwin twin = { 0 }; twin.shape < desc->n_shapes; twin.shape++) {
    if (twin.shape != index && get_box (desc, twin.shape) != NULL &&
        find_map (&symmetry, box, &desc->shapes[twin.shape].box, tolerance, &twin.map))
      g_array_append_val (twins, twin);
  }
  return twins;
}

/* The twin keeps its own numbering of its axes, so that an upright box stays one in its file. */
static void
follow (CsBox *twin, CsBox before, CsBox after)
{
  twin->center =
    cs_vec3_tidy (twin->center, cs_vec3_add (twin->center, cs_vec3_sub (after.center, before.center)));
  for (int own = 0; own < 3; own++) {
    for (int axis = 0; axis < 3; axis++) {
      float along = cs_vec3_dot (twin->axes[own], before.axes[axis]);

      if (fabsf (along) < 0.9f)
        continue;
      if (!cs_vec3_equal (before.axes[axis], after.axes[axis]))
        twin->axes[own] =
          cs_vec3_tidy (twin->axes[own], cs_vec3_scale (after.axes[axis], copysignf (1, along)));
      twin->half_extents = cs_vec3_with (twin->half_extents, own, cs_vec3_get (after.half_extents, axis));
      break;
    }
  }
}

void
cs_twins_follow (const CsColliderDesc *before, CsColliderDesc *after, guint index)
{
  g_autoptr (GArray) twins = cs_twins_find (before, index);

  for (guint i = 0; i < twins->len && after->shapes[index].type == CS_SHAPE_BOX; i++) {
    const CsTwin *twin = &g_array_index (twins, CsTwin, i);

    follow (&after->shapes[twin->shape].box, map_box (&twin->map, before->shapes[index].box),
            map_box (&twin->map, after->shapes[index].box));
  }
}
