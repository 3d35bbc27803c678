/* A facet of a cylinder is a triangle with one edge along the axis. Its width and a radius leave two places
 * for the axis, so each triangle votes for a few axes, and those with many votes are cylinders. */
#include "collision/detect/cylinders.h"

#include "collision/detect/dimensions.h"
#include "collision/joints/connector.h"
#include "collision/surface/search.h"

/* Three edges, two radii and two sides. */
#define MAX_VOTES_OF_FACE 12

/* Three facets of two triangles each. */
#define MIN_VOTES 6

/* Votes beyond these are dropped, which bounds the memory for a mesh of millions of triangles. */
#define MAX_VOTES 4000000u

/* Axes are told apart if they are this far apart, in LDU. */
#define CELL 0.5f

/* A facet is at least this long, which a rounded edge is not, and narrower than this share of its radius. A
 * circle of eight sides has 0.77. */
#define MIN_FACET 0.9f
#define MAX_FACET 1e5f
#define MAX_WIDTH 0.8f

/* A bar goes on past a groove that is this wide. */
#define MAX_GROOVE 1.1f

/* Its facets go more than a sixth of the way round. This is the cosine of that. */
#define MIN_ARC 0.5f

/* Directions are told apart by one in this many of a unit. */
#define DIRECTION_STEPS 25

/* Of an axis's two directions, it is known by the one towards here, which no real axis is square to. */
#define FORWARDS cs_vec3 (0.31f, -0.83f, 0.47f)

/* Air is felt for this share of the radius to either side of a facet, a little off its middle. */
#define INSIDE 0.93f
#define OUTSIDE 1.07f
#define MIDDLE 0.47f

/* Lengths within the play of a multiple of the step are meant to be that, and likewise the parts of a
 * direction. */
#define LENGTH_STEP 0.5f
#define LENGTH_PLAY 0.04f
#define DIRECTION_PLAY 0.003f

typedef struct {
  guint64 key; /* Of the axis and the radius */
  float radius;
  CsVec3 axis;
  CsVec3 start;    /* On the axis */
  CsVec3 outwards; /* From there to the middle of the facet */
  float from;      /* The edge's ends, along the axis */
  float to;
} Vote;

static guint64
mix (guint64 hash, float value)
{
  hash = (hash ^ (guint64) llrintf (value)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ hash >> 31;
}

static guint
vote_for_edge (CsVec3 a, CsVec3 b, CsVec3 opposite, Vote *votes)
{
  static const float radii[] = { CS_BAR_RADIUS, CS_STUD_RADIUS };
  CsVec3 axis = cs_vec3_sub (b, a), chord, normal;
  float length = cs_vec3_length (axis), width;
  guint64 hash = 1;
  guint n_votes = 0;

  if (!(length >= MIN_FACET && length < MAX_FACET))
    return 0;
  if (cs_vec3_dot (axis, FORWARDS) < 0)
    return vote_for_edge (b, a, opposite, votes);
  axis = cs_vec3_scale (axis, 1 / length);
  chord = cs_vec3_sub (opposite, a);
  chord = cs_vec3_mul_add (chord, axis, -cs_vec3_dot (chord, axis));
  width = cs_vec3_length (chord);
  if (!(width > CS_DRAWING_PLAY && width < MAX_WIDTH * CS_STUD_RADIUS))
    return 0;
  normal = cs_vec3_scale (cs_vec3_cross (axis, chord), 1 / width);
  hash = mix (mix (mix (hash, axis.x * DIRECTION_STEPS), axis.y * DIRECTION_STEPS), axis.z * DIRECTION_STEPS);

  for (guint i = 0; i < 4; i++) {
    float radius = radii[i / 2];
    Vote *vote = &votes[n_votes];
    CsVec3 foot;

    if (width >= MAX_WIDTH * radius)
      continue;
    *vote =
      (Vote){ .radius = radius, .axis = axis, .from = cs_vec3_dot (a, axis), .to = cs_vec3_dot (b, axis) };
    vote->outwards =
      cs_vec3_scale (normal, (i % 2 == 0 ? 1.0f : -1.0f) * sqrtf (radius * radius - width * width / 4));
    vote->start = cs_vec3_sub (cs_vec3_mul_add (a, chord, 0.5f), vote->outwards);
    foot = cs_vec3_scale (cs_vec3_mul_add (vote->start, axis, -vote->from), 1 / CELL);
    vote->key = mix (mix (mix (mix (hash, radius), foot.x), foot.y), foot.z);
    n_votes++;
  }
  return n_votes;
}

static guint
vote_for_face (const CsFace *face, Vote votes[MAX_VOTES_OF_FACE])
{
  guint n_votes = 0;

  for (int i = 0; i < 3; i++)
    n_votes +=
      vote_for_edge (face->points[i], face->points[(i + 1) % 3], face->points[(i + 2) % 3], votes + n_votes);
  return n_votes;
}

static int
compare_votes (gconstpointer a, gconstpointer b)
{
  const Vote *first = a, *second = b;

  if (first->key != second->key)
    return first->key < second->key ? -1 : 1;
  return (first->from > second->from) - (first->from < second->from);
}

/* Most votes are the only one for their axis, so they are counted first, and only the others are kept. */
static GArray *
collect_votes (const CsMesh *mesh)
{
  gsize mask = ((gsize) 16 << g_bit_storage (MIN (mesh->n_faces, 1u << 21))) - 1;
  g_autofree guint8 *counts = g_new0 (guint8, mask + 1);
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (Vote));
  Vote votes[MAX_VOTES_OF_FACE];

  for (guint i = 0; i < mesh->n_faces; i++) {
    for (guint k = vote_for_face (&mesh->faces[i], votes); k-- > 0;) {
      if (counts[votes[k].key & mask] < MIN_VOTES)
        counts[votes[k].key & mask]++;
    }
  }
  for (guint i = 0; i < mesh->n_faces && kept->len < MAX_VOTES; i++) {
    for (guint k = vote_for_face (&mesh->faces[i], votes); k-- > 0;) {
      if (counts[votes[k].key & mask] == MIN_VOTES)
        g_array_append_val (kept, votes[k]);
    }
  }
  g_array_sort (kept, compare_votes);
  return kept;
}

/* How open to the sky @point is. The rays along the axis count for more, since only they get out of a bore.
 */
static int
measure_openness (const CsShell *shell, CsVec3 point, CsVec3 axis)
{
  const CsShellSearch *search = cs_shell_search ();
  int n_escaped = 4 * (search->escapes (shell, (CsRay){ point, axis }) != FALSE) +
                  4 * (search->escapes (shell, (CsRay){ point, cs_vec3_neg (axis) }) != FALSE);

  for (guint i = 0; i < 12; i++)
    n_escaped += search->escapes (shell, (CsRay){ point, cs_sky_direction (i) }) != FALSE;
  return n_escaped;
}

static int
weigh_sides (const CsShell *shell, CsVec3 middle, CsVec3 axis, CsVec3 outwards)
{
  return measure_openness (shell, cs_vec3_mul_add (middle, outwards, INSIDE), axis) -
         measure_openness (shell, cs_vec3_mul_add (middle, outwards, OUTSIDE), axis);
}

gboolean
cs_cylinder_is_bore (const CsShell *shell, CsVec3 middle, CsVec3 axis, const CsVec3 outwards[3])
{
  int balance = 0;

  for (int i = 0; i < 3; i++)
    balance += weigh_sides (shell, middle, axis, outwards[i]);
  return balance > 0;
}

static gboolean
is_bore (const CsShell *shell, const Vote *votes, guint n_votes)
{
  int balance = 0;

  for (guint i = 0; i < 3; i++) {
    const Vote *vote = &votes[(2 * i + 1) * n_votes / 6];
    CsVec3 middle = cs_vec3_mul_add (vote->start, vote->axis, MIDDLE * (vote->to - vote->from));

    balance += weigh_sides (shell, middle, vote->axis, vote->outwards);
  }
  return balance > 0;
}

/* Takes out the error that rounded coordinates leave in a number that is meant to be round. */
static float
tidy (float value, float step, float tolerance)
{
  float round = roundf (value / step) * step;

  return (fabsf (value - round) < tolerance ? round : value) + 0.0f;
}

static CsVec3
tidy_vector (CsVec3 v, float step, float tolerance)
{
  return cs_vec3 (tidy (v.x, step, tolerance), tidy (v.y, step, tolerance), tidy (v.z, step, tolerance));
}

static void
add_cylinder (GArray *cylinders, const CsShell *shell, const Vote *votes, guint n_votes)
{
  CsCylinder cylinder = { .radius = votes->radius };
  CsVec3 axis = { 0 }, centre = { 0 };
  float from = INFINITY, to = -INFINITY, narrowest = 1;

  for (const Vote *vote = votes; vote < votes + n_votes; vote++) {
    axis = cs_vec3_mul_add (axis, vote->axis, vote->to - vote->from);
    centre = cs_vec3_mul_add (centre, cs_vec3_sub (vote->start, votes->start), 1 / (float) n_votes);
    narrowest =
      MIN (narrowest, cs_vec3_dot (vote->outwards, votes->outwards) / (votes->radius * votes->radius));
  }
  if (narrowest > MIN_ARC)
    return;
  axis = cs_vec3_normalize (tidy_vector (cs_vec3_normalize (axis), 1, DIRECTION_PLAY));
  centre = cs_vec3_add (centre, votes->start);
  for (const Vote *vote = votes; vote < votes + n_votes; vote++) {
    float start = cs_vec3_dot (cs_vec3_sub (vote->start, centre), axis);

    from = MIN (from, start);
    to = MAX (to, start + vote->to - vote->from);
  }
  cylinder.frame = cs_frame_along (axis);
  cylinder.frame.origin = tidy_vector (cs_vec3_mul_add (centre, axis, from), LENGTH_STEP, LENGTH_PLAY);
  cylinder.length = tidy (to - from, LENGTH_STEP, LENGTH_PLAY);
  cylinder.is_bore = is_bore (shell, votes, n_votes);
  g_array_append_val (cylinders, cylinder);
}

GArray *
cs_find_cylinders (const CsMesh *mesh, const CsShell *shell)
{
  g_autoptr (GArray) collected = collect_votes (mesh);
  const Vote *votes = (const Vote *) collected->data;
  GArray *cylinders = g_array_new (FALSE, FALSE, sizeof (CsCylinder));

  for (guint first = 0, end = 0; first < collected->len; first = end) {
    float reach = votes[first].to;

    for (; end < collected->len && votes[end].key == votes[first].key &&
           votes[end].from < reach + (votes[end].radius == CS_BAR_RADIUS ? MAX_GROOVE : CS_DRAWING_PLAY);
         end++)
      reach = MAX (reach, votes[end].to);
    end = MAX (end, first + 1);
    if (end - first >= MIN_VOTES && reach - votes[first].from >= CS_MIN_CYLINDER)
      add_cylinder (cylinders, shell, &votes[first], end - first);
  }
  return cylinders;
}
