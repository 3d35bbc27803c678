#include "src/render/occlusion.h"

#include "collision/shapes/shape.h"
/* Bounds are taken this many pixels larger, for the width of lines and for what shows between two pixels'
 * centres. */
#define MARGIN 0.6f

struct CsOcclusion {
  const CsSight *sight;
  int width;
  int height;
  float *nearness; /* Of the nearest face at each pixel's centre; see project() */
};

CsOcclusion *
cs_occlusion_new (const CsSight *sight, int width, int height)
{
  CsOcclusion *occlusion = g_new (CsOcclusion, 1);

  *occlusion = (CsOcclusion){ sight, width, height, g_new (float, (gsize) width *(gsize) height) };
  for (gsize i = 0; i < (gsize) width * (gsize) height; i++)
    occlusion->nearness[i] = -INFINITY;
  return occlusion;
}

void
cs_occlusion_free (CsOcclusion *occlusion)
{
  g_free (occlusion->nearness);
  g_free (occlusion);
}

/* From the space of a surface at @placement to the viewer's. */
static CsTransform
to_view (const CsSight *sight, const CsTransform *placement)
{
  CsTransform seen = { .origin = cs_transform_transposed (
                         &sight->pose, cs_vec3_sub (placement->origin, sight->pose.origin)) };

  for (int axis = 0; axis < 3; axis++)
    seen.axes[axis] = cs_transform_transposed (&sight->pose, placement->axes[axis]);
  return seen;
}

/* X and Y in pixels, whose centres are whole numbers. Z grows towards the viewer, and is linear across the
 * screen. Returns FALSE for a point that is too near to be drawn, or far to the side. */
static gboolean
project (const CsOcclusion *occlusion, CsVec3 seen, CsVec3 *pixel)
{
  const float middle[] = { (float) (occlusion->width - 1) / 2, (float) (occlusion->height - 1) / 2 };
  float scale = (float) occlusion->height / (2 * cs_sight_half_height (occlusion->sight, -seen.z));

  *pixel = cs_vec3 (middle[0] + seen.x * scale, middle[1] + seen.y * scale,
                    occlusion->sight->spread > 0 ? scale : seen.z);
  return -seen.z > occlusion->sight->nearest && fabsf (pixel->x) + fabsf (pixel->y) < 1e5f;
}

static float
twice_area (const CsVec3 p[3])
{
  return (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[2].x - p[0].x) * (p[1].y - p[0].y);
}

static int
round_up (float value, int most)
{
  float clamped = CLAMP (value, 0, (float) most);
  int whole = (int) clamped;

  return whole + ((float) whole < clamped);
}

static float
slope (CsVec3 from, CsVec3 to)
{
  return (to.x - from.x) / (to.y - from.y);
}

/* Goes over the pixels of a projected triangle, and with @draws puts it in the map. Without, returns whether
 * it is the nearest at any. */
static inline gboolean
scan (CsOcclusion *occlusion, const CsVec3 p[3], gboolean draws)
{
  const int top = p[0].y <= p[1].y ? (p[0].y <= p[2].y ? 0 : 2) : (p[1].y <= p[2].y ? 1 : 2);
  const gboolean is_in_order = p[(top + 1) % 3].y <= p[(top + 2) % 3].y;
  const CsVec3 a = p[top], b = p[(top + (is_in_order ? 1 : 2)) % 3], c = p[(top + (is_in_order ? 2 : 1)) % 3];
  const CsVec3 normal = cs_vec3_cross (cs_vec3_sub (b, a), cs_vec3_sub (c, a));
  const float slopes[] = { slope (a, c), slope (a, b), slope (b, c) };
  const float along_x = -normal.x / normal.z, along_y = -normal.y / normal.z;

  for (int y = round_up (a.y, occlusion->height), y_end = round_up (c.y, occlusion->height);
       y < y_end && normal.z != 0; y++) {
    const float down = (float) y - a.y, one = a.x + slopes[0] * down,
                other = (float) y < b.y ? a.x + slopes[1] * down : b.x + slopes[2] * ((float) y - b.y);
    float *row = &occlusion->nearness[(gsize) y * (gsize) occlusion->width];

    for (int x = round_up (MIN (one, other), occlusion->width),
             end = round_up (MAX (one, other), occlusion->width);
         x < end; x++) {
      float nearness = a.z + along_x * ((float) x - a.x) + along_y * down;

      if (draws)
        row[x] = MAX (row[x], nearness);
      else if (nearness >= row[x])
        return TRUE;
    }
  }
  return FALSE;
}

void
cs_occlusion_add_batch (CsOcclusion *occlusion, const CsBatch *batch)
{
  for (guint i = 0; i < batch->instances->len && batch->finish == CS_FINISH_SOLID; i++) {
    const CsTransform *placement = &g_array_index (batch->instances, CsInstance, i).transform;
    const CsSurface *surface = cs_sight_choose_surface (occlusion->sight, batch->surface, placement);
    const CsTransform seen = to_view (occlusion->sight, placement);

    for (guint k = 0; surface != NULL && k < surface->n_occluders; k++) {
      const guint32 *corners = &surface->indices[surface->occluders[k]];
      gboolean is_ahead = TRUE;
      CsVec3 p[3];

      for (int corner = 0; corner < 3; corner++)
        is_ahead &= project (
          occlusion, cs_transform_point (&seen, surface->vertices[corners[corner]].position), &p[corner]);
      if (is_ahead && (surface->occluders[k] >= surface->starts[CS_FACES_TWO_SIDED] ||
                       (twice_area (p) < 0) == batch->mirrored))
        scan (occlusion, p, TRUE);
    }
  }
}

gboolean
cs_occlusion_hides (CsOcclusion *occlusion, CsAabb bounds, const CsTransform *placement)
{
  static const int sides[6][4] = { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 },
                                   { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } };
  const CsTransform seen = to_view (occlusion->sight, placement);
  const gboolean is_mirrored = cs_transform_determinant (&seen) < 0;
  const float pixel =
    2 * cs_sight_half_height (occlusion->sight, -cs_transform_point (&seen, cs_aabb_center (bounds)).z) /
    (float) occlusion->height;
  CsVec3 corners[8];

  bounds = cs_aabb_grow (bounds, MARGIN * fabsf (pixel) / cs_vec3_smallest (cs_ellipsoid_extent (placement)));
  for (int i = 0; i < 8; i++) {
    CsVec3 corner = cs_vec3 (i & 1 ? bounds.max.x : bounds.min.x, i & 2 ? bounds.max.y : bounds.min.y,
                             i & 4 ? bounds.max.z : bounds.min.z);

    if (!project (occlusion, cs_transform_point (&seen, corner), &corners[i]))
      return FALSE;
  }
  for (int i = 0; i < 12; i++) {
    const int *side = sides[i / 2];
    const CsVec3 p[] = { corners[side[0]], corners[side[1 + i % 2]], corners[side[2 + i % 2]] };

    if ((twice_area (p) < 0) == is_mirrored && scan (occlusion, p, FALSE))
      return FALSE;
  }
  return TRUE;
}
