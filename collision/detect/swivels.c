#include "collision/detect/swivels.h"

#include "collision/detect/dimensions.h"

#define MAX_TRIANGLES 250000u
#define MAX_REACH 1e5f

/* A facet of a sphere fits in a circle of this share of its radius. */
#define MAX_FACET 0.5f
#define MIN_FACETS 16

/* Votes are counted in cells of this size. A ball's are then gathered from this far round the mean of one. */
#define CELL 1.0f
#define GATHER 0.7f
#define MAX_TRIED 64

/* The shares of a whole sphere that a ball and a socket have at least. */
#define BALL_SHARE 0.45f
#define SOCKET_SHARE 0.06f

/* The mean of the facets' directions is shorter than this. That of a dome is 0.5. */
#define MAX_LOPSIDED 0.4f

/* The determinant of their spread is 1/27 for a sphere, and 0 for a cylinder. */
#define MIN_SPREAD 0.006f

/* The fingers of a hinge and the gaps between them are this wide. */
#define FINGER 4.0f

/* The pegs of a hinge brick are like fingers, this many steps apart. */
#define BRICK_STEPS 4.5f

typedef struct {
  CsVec3 centre;
  CsVec3 outwards;
  float area;
} Vote;

static int
compare_cells (gconstpointer a, gconstpointer b)
{
  for (int axis = 0; axis < 3; axis++) {
    float difference = roundf (cs_vec3_get (((const Vote *) a)->centre, axis) / CELL) -
                       roundf (cs_vec3_get (((const Vote *) b)->centre, axis) / CELL);

    if (difference != 0)
      return difference < 0 ? -1 : 1;
  }
  return 0;
}

/* Three corners and a radius leave two places for the centre. */
static void
vote_for_face (const CsFace *face, float radius, GArray *votes)
{
  CsVec3 a = cs_vec3_sub (face->points[1], face->points[0]),
         b = cs_vec3_sub (face->points[2], face->points[0]);
  CsVec3 cross = cs_vec3_cross (a, b), offset;
  float square = cs_vec3_dot (cross, cross), width;

  if (!(square > 1e-8f))
    return;
  offset = cs_vec3_scale (
    cs_vec3_cross (cs_vec3_sub (cs_vec3_scale (b, cs_vec3_dot (a, a)), cs_vec3_scale (a, cs_vec3_dot (b, b))),
                   cross),
    0.5f / square);
  width = cs_vec3_length (offset);
  for (int side = -1; side <= 1 && width < MAX_FACET * radius; side += 2) {
    Vote vote = { .outwards = cs_vec3_scale (cross, (float) side / sqrtf (square)),
                  .area = sqrtf (square) / 2 };

    vote.centre = cs_vec3_mul_add (cs_vec3_add (face->points[0], offset), vote.outwards,
                                   -sqrtf (radius * radius - width * width));
    if (cs_vec3_largest (cs_vec3_abs (vote.centre)) < MAX_REACH)
      g_array_append_val (votes, vote);
  }
}

static void
try_sphere (const CsShell *shell, const GArray *votes, CsVec3 near, float radius, GArray *found)
{
  CsVec3 centre = { 0 }, mean = { 0 }, outwards[3] = { 0 };
  CsTransform spread = { 0 };
  float area = 0;
  guint count = 0;
  gboolean is_socket;
  CsConnector ball;

  for (const Vote *vote = (const Vote *) votes->data; vote < (const Vote *) votes->data + votes->len;
       vote++) {
    if (cs_vec3_distance (vote->centre, near) > GATHER)
      continue;
    area += vote->area;
    centre = cs_vec3_mul_add (centre, cs_vec3_sub (vote->centre, near), vote->area);
    mean = cs_vec3_mul_add (mean, vote->outwards, vote->area);
    outwards[count++ % 3] = cs_vec3_scale (vote->outwards, radius);
    for (int axis = 0; axis < 3; axis++)
      spread.axes[axis] =
        cs_vec3_mul_add (spread.axes[axis], vote->outwards, vote->area * cs_vec3_get (vote->outwards, axis));
  }
  if (cs_vec3_length (mean) >= MAX_LOPSIDED * area ||
      cs_transform_determinant (&spread) < MIN_SPREAD * area * area * area)
    return;
  centre = cs_vec3_round (cs_vec3_mul_add (near, centre, 1 / area), 4);
  is_socket = cs_cylinder_is_bore (shell, centre, cs_vec3_unit (1), outwards);
  if (area < (is_socket ? SOCKET_SHARE : BALL_SHARE) * 4 * (float) G_PI * radius * radius)
    return;
  ball = cs_connector_new (CS_CONNECTOR_BALL, CS_SOURCE_GEOMETRY, centre, cs_vec3 (0, -1, 0));
  ball.radius = radius;
  ball.key = (radius == CS_TOW_BALL_RADIUS ? CS_KEY_TOW_BALL : CS_KEY_TECHNIC_BALL) + !is_socket;
  g_array_append_val (found, ball);
}

static void
find_spheres (const CsMesh *mesh, const CsShell *shell, float radius, GArray *found)
{
  g_autoptr (GArray) votes = g_array_new (FALSE, FALSE, sizeof (Vote));
  const Vote *sorted;
  guint n_tried = 0;

  for (guint i = 0; i < mesh->n_faces; i++)
    vote_for_face (&mesh->faces[i], radius, votes);
  g_array_sort (votes, compare_cells);
  sorted = (const Vote *) votes->data;
  for (guint first = 0, end = 0; first < votes->len && n_tried < MAX_TRIED; first = end) {
    CsVec3 sum = { 0 }, mean = { 0 };
    float area = 0;

    for (; end < votes->len && compare_cells (&sorted[first], &sorted[end]) == 0; end++) {
      sum = cs_vec3_add (sum, sorted[end].centre);
      mean = cs_vec3_add (mean, sorted[end].outwards);
      area += sorted[end].area;
    }
    /* A flat face that is finely divided has many votes too, but they all point one way. */
    if (end - first >= MIN_FACETS && area > SOCKET_SHARE * radius * radius &&
        cs_vec3_length (mean) < 0.9f * (float) (end - first)) {
      try_sphere (shell, votes, cs_vec3_scale (sum, 1 / (float) (end - first)), radius, found);
      n_tried++;
    }
  }
}

void
cs_find_balls (const CsMesh *mesh, const CsShell *shell, GArray *found)
{
  if (mesh->n_faces > MAX_TRIANGLES)
    return;
  find_spheres (mesh, shell, CS_TOW_BALL_RADIUS, found);
  find_spheres (mesh, shell, CS_TECHNIC_BALL_RADIUS, found);
}

static gboolean
is_finger (const CsCylinder *cylinder, gboolean is_bore)
{
  return cylinder->is_bore == is_bore && cylinder->radius == CS_BAR_RADIUS &&
         fabsf (cylinder->length - FINGER) <= 2 * CS_DRAWING_PLAY;
}

/* Whether there is another finger @steps further along than @finger. */
static gboolean
has_finger (const GArray *cylinders, const CsCylinder *finger, float steps)
{
  CsVec3 place = cs_vec3_mul_add (cs_cylinder_get_middle (finger), finger->frame.axes[1], 2 * FINGER * steps);

  for (guint i = 0; i < cylinders->len; i++) {
    const CsCylinder *other = &g_array_index (cylinders, CsCylinder, i);

    if (is_finger (other, finger->is_bore) &&
        cs_vec3_distance (cs_cylinder_get_middle (other), place) < 2 * CS_DRAWING_PLAY)
      return TRUE;
  }
  return FALSE;
}

void
cs_find_finger_hinges (const CsShell *shell, const GArray *cylinders, GArray *found)
{
  for (guint i = 0; i < cylinders->len; i++) {
    const CsCylinder *first = &g_array_index (cylinders, CsCylinder, i);
    CsGauge gauge = cs_gauge_reversed ((CsGauge){ shell, first->frame }, 0);
    gboolean has_three;
    CsRing gap;
    CsConnector hinge;

    if (!is_finger (first, FALSE) || !has_finger (cylinders, first, 1) || has_finger (cylinders, first, -1) ||
        has_finger (cylinders, first, 3))
      continue;
    gap = cs_gauge_bore (&gauge, FINGER / 2, CS_EIGHT_SPOKES);
    if (cs_ring_between (&gap, 0, CS_BAR_RADIUS - CS_RADIUS_PLAY) != 0 ||
        cs_spokes_count (cs_ring_between (&gap, 2 * FINGER, INFINITY)) < 3)
      continue;
    has_three = has_finger (cylinders, first, 2);
    hinge = cs_connector_new (
      CS_CONNECTOR_HINGE, CS_SOURCE_GEOMETRY,
      cs_vec3_mul_add (cs_cylinder_get_middle (first), first->frame.axes[1], has_three ? 2 * FINGER : FINGER),
      first->frame.axes[1]);
    /* Studio's key for these is not known. This one joins them to each other, and is not saved. */
    hinge.key = has_three;
    g_array_append_val (found, hinge);
  }
}

void
cs_find_hinge_bricks (const CsShell *shell, const GArray *cylinders, GArray *found)
{
  for (guint i = 0; i < cylinders->len; i++) {
    const CsCylinder *first = &g_array_index (cylinders, CsCylinder, i);
    CsRing ring;
    CsConnector hinge;

    if (!is_finger (first, first->is_bore) || !has_finger (cylinders, first, BRICK_STEPS))
      continue;

    /* The base has open clips, and the top has pegs that are round all the way. */
    ring = first->is_bore ? cs_gauge_bore (&(CsGauge){ shell, first->frame }, FINGER / 2, CS_EIGHT_SPOKES)
                          : cs_gauge_rod (&(CsGauge){ shell, first->frame }, FINGER / 2, 2 * CS_BAR_RADIUS,
                                          CS_EIGHT_SPOKES);
    if ((cs_ring_between (&ring, 0, CS_BAR_RADIUS + CS_RADIUS_PLAY) == CS_EIGHT_SPOKES) == first->is_bore)
      continue;
    hinge = cs_connector_new (
      CS_CONNECTOR_HINGE, CS_SOURCE_GEOMETRY,
      cs_vec3_mul_add (cs_cylinder_get_middle (first), first->frame.axes[1], BRICK_STEPS * FINGER),
      first->frame.axes[1]);
    hinge.key = CS_KEY_HINGE_BRICK + !first->is_bore;
    g_array_append_val (found, hinge);
  }
}
