#include "collision/query/epa.h"

/* Boxes take about a dozen steps. Only ellipsoids, whose surface is curved, can use them all up. */
#define MAX_CORNERS 400
#define MAX_FACES (2 * MAX_CORNERS)

#define FLAT 1e-9
#define CONVERGED 1e-7

typedef struct {
  int corners[3];
  CsVec3d normal;
  double distance;
} Face;

typedef struct {
  CsSupport corners[MAX_CORNERS];
  Face faces[MAX_FACES];
  int n_corners;
  int n_faces;
  CsVec3d inside;
} Polytope;

/* Unit vectors at right angles to the simplex and to each other. Returns how many there are. */
static int
free_directions (const CsSimplex *simplex, CsVec3d directions[3])
{
  CsVec3d along;

  for (int i = 0; i < 3; i++)
    directions[i] = cs_vec3d_from (cs_vec3_unit (i));
  if (simplex->n_corners == 1)
    return 3;

  along = cs_vec3d_normalize (cs_vec3d_sub (simplex->corners[1].point, simplex->corners[0].point));
  if (simplex->n_corners == 3) {
    directions[0] = cs_vec3d_normalize (
      cs_vec3d_cross (along, cs_vec3d_sub (simplex->corners[2].point, simplex->corners[0].point)));
    return 1;
  }
  directions[0] =
    cs_vec3d_normalize (cs_vec3d_cross (along, directions[fabs (along.x) > fabs (along.y) ? 1 : 0]));
  directions[1] = cs_vec3d_cross (along, directions[0]);
  return 2;
}

/* Grows @simplex into a tetrahedron. If the difference is too flat for one, returns FALSE and its normal. */
static gboolean
inflate (const CsDifference *difference, CsSimplex *simplex, CsVec3d *normal)
{
  while (simplex->n_corners < 4) {
    CsVec3d directions[3];
    int n_directions = free_directions (simplex, directions);
    double furthest = 0;

    for (int i = 0; i < 2 * n_directions; i++) {
      CsVec3d direction = cs_vec3d_scale (directions[i / 2], i % 2 ? -1 : 1);
      CsSupport found = cs_difference_support (difference, direction);
      double height = cs_vec3d_dot (cs_vec3d_sub (found.point, simplex->corners[0].point), direction);

      if (height > furthest) {
        furthest = height;
        simplex->corners[simplex->n_corners] = found;
      }
    }
    *normal = directions[0];
    if (furthest <= FLAT * difference->size)
      return FALSE;
    simplex->n_corners++;
  }
  return TRUE;
}

static void
add_face (Polytope *polytope, int a, int b, int c)
{
  CsVec3d corner = polytope->corners[a].point;
  CsVec3d normal = cs_vec3d_normalize (cs_vec3d_cross (cs_vec3d_sub (polytope->corners[b].point, corner),
                                                       cs_vec3d_sub (polytope->corners[c].point, corner)));

  if (cs_vec3d_dot (normal, cs_vec3d_sub (corner, polytope->inside)) < 0)
    normal = cs_vec3d_scale (normal, -1);

  /* A face with no area has no direction to search in. */
  polytope->faces[polytope->n_faces++] = (Face){
    { a, b, c }, normal, cs_vec3d_dot (normal, normal) > 0 ? cs_vec3d_dot (normal, corner) : INFINITY
  };
}

/* An edge that two removed faces share is not on the rim of the hole. Returns the rim's new length. */
static int
toggle_edge (int rim[][2], int length, int a, int b)
{
  for (int i = 0; i < length; i++) {
    if (rim[i][0] == MIN (a, b) && rim[i][1] == MAX (a, b)) {
      rim[i][0] = rim[length - 1][0];
      rim[i][1] = rim[length - 1][1];
      return length - 1;
    }
  }
  rim[length][0] = MIN (a, b);
  rim[length][1] = MAX (a, b);
  return length + 1;
}

/* Replaces the faces that @corner can see by a cone up to it. */
static void
expand (Polytope *polytope, CsSupport corner, double slack)
{
  int rim[3 * MAX_FACES][2];
  int length = 0;

  for (int i = polytope->n_faces; i-- > 0;) {
    const Face *face = &polytope->faces[i];

    if (cs_vec3d_dot (face->normal, corner.point) <= face->distance + slack)
      continue;
    for (int k = 0; k < 3; k++)
      length = toggle_edge (rim, length, face->corners[k], face->corners[(k + 1) % 3]);
    polytope->faces[i] = polytope->faces[--polytope->n_faces];
  }
  polytope->corners[polytope->n_corners] = corner;
  for (int i = 0; i < length && polytope->n_faces < MAX_FACES; i++)
    add_face (polytope, rim[i][0], rim[i][1], polytope->n_corners);
  polytope->n_corners++;
}

static const Face *
nearest_face (const Polytope *polytope)
{
  const Face *nearest = &polytope->faces[0];

  for (int i = 1; i < polytope->n_faces; i++) {
    if (polytope->faces[i].distance < nearest->distance)
      nearest = &polytope->faces[i];
  }
  return nearest;
}

/* The witness point on the first primitive for the point of the polytope that is nearest @target. A side of
 * the difference may be split into several faces, so the nearest plane does not tell which holds it. */
static CsVec3d
find_witness (const Polytope *polytope, CsVec3d target, CsVec3d fallback)
{
  double least = INFINITY;

  for (int i = 0; i < polytope->n_faces; i++) {
    const Face *face = &polytope->faces[i];
    double height = cs_vec3d_dot (face->normal, target) - face->distance;
    CsSimplex triangle = { .n_corners = 3 };
    CsSupport found;

    if (height * height >= least)
      continue;
    for (int k = 0; k < 3; k++) {
      triangle.corners[k] = polytope->corners[face->corners[k]];
      triangle.corners[k].point = cs_vec3d_sub (triangle.corners[k].point, target);
    }
    found = cs_simplex_reduce (&triangle);
    if (cs_vec3d_dot (found.point, found.point) < least) {
      least = cs_vec3d_dot (found.point, found.point);
      fallback = found.on_first;
    }
  }
  return fallback;
}

CsPenetration
cs_epa (const CsDifference *difference, CsSimplex simplex, CsSupport origin)
{
  CsPenetration best = { .on_first = origin.on_first };
  Polytope polytope;

  if (!inflate (difference, &simplex, &best.normal))
    return best;

  polytope.inside = (CsVec3d){ 0 };
  polytope.n_corners = 4;
  polytope.n_faces = 0;
  for (int i = 0; i < 4; i++) {
    polytope.corners[i] = simplex.corners[i];
    polytope.inside = cs_vec3d_mul_add (polytope.inside, simplex.corners[i].point, 0.25);
  }
  for (int i = 0; i < 4; i++)
    add_face (&polytope, i, (i + 1) % 4, (i + 2) % 4);

  /* Every direction that is tried gives a push that separates the two. The least of them is the answer. */
  best.depth = INFINITY;
  while (polytope.n_faces > 0 && polytope.n_corners < MAX_CORNERS) {
    const Face *face = nearest_face (&polytope);
    CsSupport corner = cs_difference_support (difference, face->normal);

    if (isinf (face->distance))
      break;
    if (cs_vec3d_dot (corner.point, face->normal) < best.depth) {
      best.depth = cs_vec3d_dot (corner.point, face->normal);
      best.normal = face->normal;
    }
    if (best.depth - face->distance <= CONVERGED * difference->size)
      break;
    expand (&polytope, corner, 1e-13 * difference->size);
  }
  if (!isfinite (best.depth))
    best.depth = 0;
  best.on_first = find_witness (&polytope, cs_vec3d_scale (best.normal, best.depth), origin.on_first);
  return best;
}
