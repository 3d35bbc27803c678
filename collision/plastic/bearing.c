#include "collision/plastic/bearing.h"

#include "collision/plastic/crossing.h"

/* Faces are turned to each other if they are within 45 degrees of being opposite. This is the cosine. */
#define MIN_OPPOSITION 0.71f

/* The faces beside an edge that lies on a face are at least this far turned to it. */
#define EDGE_OPPOSITION 0.05f

/* Faces are in one plane if their normals have this cosine, and they are this near, in LDU. */
#define SAME_NORMAL 0.9999f
#define SAME_LEVEL 0.05f

/* Anything smaller, in square LDU, is two faces that only share an edge. */
#define MIN_AREA 0.01f

/* A triangle that five planes have cut has at most this many corners. */
#define MAX_CORNERS 8

typedef struct {
  CsVec3 corners[MAX_CORNERS];
  int len;
} Polygon;

typedef struct {
  GArray *bearings;
  float gap;
  gboolean seeks_edges;
} Search;

/* What is left of @polygon where the height along @normal is at most @level. */
static Polygon
clip (const Polygon *polygon, CsVec3 normal, float level)
{
  Polygon kept = { .len = 0 };

  for (int i = 0; i < polygon->len; i++) {
    CsVec3 from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->len];
    float start = cs_vec3_dot (from, normal) - level, end = cs_vec3_dot (to, normal) - level;

    if (start <= 0 && kept.len < MAX_CORNERS)
      kept.corners[kept.len++] = from;
    if ((start <= 0) != (end <= 0) && kept.len < MAX_CORNERS)
      kept.corners[kept.len++] = cs_vec3_mul_add (from, cs_vec3_sub (to, from), start / (start - end));
  }
  return kept;
}

/* The piece of @moving that is over @fixed and within @gap of it, laid flat on it. */
static Polygon
find_footprint (const CsTriangle *fixed, const CsTriangle *moving, float gap)
{
  const CsVec3 *p = fixed->points;
  float level = cs_vec3_dot (fixed->normal, p[0]);
  Polygon polygon = { { moving->points[0], moving->points[1], moving->points[2] }, 3 };

  for (int i = 0; i < 3; i++) {
    CsVec3 outwards = cs_vec3_cross (cs_vec3_sub (p[(i + 1) % 3], p[i]), fixed->normal);

    polygon = clip (&polygon, outwards, cs_vec3_dot (outwards, p[i]));
  }
  polygon = clip (&polygon, fixed->normal, level + gap);
  polygon = clip (&polygon, cs_vec3_neg (fixed->normal), gap - level);
  for (int i = 0; i < polygon.len; i++)
    polygon.corners[i] = cs_vec3_mul_add (polygon.corners[i], fixed->normal,
                                          level - cs_vec3_dot (fixed->normal, polygon.corners[i]));
  return polygon;
}

static CsBearing *
get_bearing (GArray *bearings, CsVec3 normal, CsVec3 point)
{
  CsBearing added = { .normal = normal };

  for (guint i = 0; i < bearings->len; i++) {
    CsBearing *bearing = &g_array_index (bearings, CsBearing, i);

    if (cs_vec3_dot (bearing->normal, normal) > SAME_NORMAL &&
        fabsf (cs_vec3_dot (cs_vec3_sub (point, bearing->corners[0]), normal)) < SAME_LEVEL)
      return bearing;
  }
  for (int i = 0; i < CS_BEARING_CORNERS; i++)
    added.corners[i] = point;
  g_array_append_val (bearings, added);
  return &g_array_index (bearings, CsBearing, bearings->len - 1);
}

static void
widen (CsBearing *bearing, CsVec3 point)
{
  static const float compass[CS_BEARING_CORNERS][2] = { { 1, 0 },  { 1, 1 },   { 0, 1 },  { -1, 1 },
                                                        { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };
  CsVec3 east = cs_vec3_normalize (
    cs_vec3_cross (bearing->normal, cs_vec3_unit (fabsf (bearing->normal.x) < 0.5f ? 0 : 1)));
  CsVec3 north = cs_vec3_cross (bearing->normal, east);

  for (int i = 0; i < CS_BEARING_CORNERS; i++) {
    CsVec3 direction = cs_vec3_mul_add (cs_vec3_scale (east, compass[i][0]), north, compass[i][1]);

    if (cs_vec3_dot (cs_vec3_sub (point, bearing->corners[i]), direction) > 0)
      bearing->corners[i] = point;
  }
}

static void
add_pair (const CsTriangle *fixed, const CsTriangle *moving, gpointer user_data)
{
  const Search *search = user_data;
  CsBearing *bearing;
  Polygon footprint;
  float area = 0;

  if (cs_vec3_dot (fixed->normal, moving->normal) > -(search->seeks_edges ? EDGE_OPPOSITION : MIN_OPPOSITION))
    return;
  footprint = find_footprint (fixed, moving, search->gap);
  for (int i = 2; i < footprint.len; i++)
    area += cs_vec3_length (cs_vec3_cross (cs_vec3_sub (footprint.corners[i - 1], footprint.corners[0]),
                                           cs_vec3_sub (footprint.corners[i], footprint.corners[0]))) /
            2;
  if (!(area > MIN_AREA))
    return;
  bearing = get_bearing (search->bearings, fixed->normal, footprint.corners[0]);
  bearing->area += area;
  bearing->is_edge = search->seeks_edges;
  for (int i = 0; i < footprint.len; i++)
    widen (bearing, footprint.corners[i]);
}

static int
compare_areas (gconstpointer a, gconstpointer b)
{
  const CsBearing *first = a, *second = b;

  return (first->area < second->area) - (first->area > second->area);
}

GArray *
cs_find_bearings (const CsPlasticPair *pair, float gap)
{
  Search search = { g_array_new (FALSE, FALSE, sizeof (CsBearing)), gap, FALSE };

  cs_crossing_search ()->visit_near (pair, gap, add_pair, &search);
  search.seeks_edges = search.bearings->len == 0;
  if (search.seeks_edges)
    cs_crossing_search ()->visit_near (pair, gap, add_pair, &search);
  g_array_sort (search.bearings, compare_areas);
  return search.bearings;
}
