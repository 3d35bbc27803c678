/* A socket's mouth lies in the plane of some flat faces: the rims of the walls. A stud is tried at each node
 * of a lattice on each such plane. */
#include "collision/detect/sockets.h"

#include "collision/detect/dimensions.h"

/* A wall that is no farther than this from a stud's axis grips it. */
#define GRIP (CS_STUD_RADIUS + 0.45f)

/* Near the stud's top, where more rays are cast, it has to be a little nearer. */
#define TIGHT_GRIP (GRIP - 0.2f)

/* A printed brick often has the thin walls of a real one without its ribs. They are this near, and keep a
 * stud in its place against a tube or a post. */
#define THIN_WALL (CS_STUD_RADIUS + 1.05f)
#define THIN_WALL_ASLANT (1.09f * THIN_WALL) /* Along a ray that is two spokes off square */

/* One that is nearer than this is in its way. A round notch is drawn with a few chords, which cut in. */
#define CLEAR (CS_STUD_RADIUS - 0.8f)

/* A stud is felt for near its foot, and near its top. Rays along it start this far outside the mouth. */
#define LOW_DEPTH (0.325f * CS_STUD_HEIGHT)
#define HIGH_DEPTH (0.8f * CS_STUD_HEIGHT)
#define LEAD 0.5f

/* The top of the part that has the stud needs this radius, at this distance from the mouth. */
#define TOP_RADIUS (CS_HALF_STUD - 0.5f)
#define TOP_DISTANCE 0.7f

/* A socket that is less deep than this is a plate's. It is halfway to a brick's, and a little more. */
#define MAX_SHALLOW ((CS_PLATE_HEIGHT + CS_BRICK_HEIGHT) / 2 - CS_WALL + 1)

/* The corners of a flat face are this nearly at one height. */
#define FLAT 0.03f

/* The faces around a socket have at least this area, and these half sides, along and across. */
#define MIN_RIM_AREA (3 * CS_WALL)
#define MIN_RIM_LENGTH (CS_STUD_RADIUS + 0.5f)
#define MIN_RIM_WIDTH (CS_WALL - 0.5f)

/* A node is at least this share of half a stud inside the bounds of those faces. */
#define RIM_MARGIN 0.3f

/* Beyond this, floats are too coarse for a lattice. */
#define MAX_REACH 1e5f

#define MAX_LATTICES 6
#define MAX_TILTED_AXES 4

/* No more places than this are tried in one part. A baseplate of 50 by 50 studs takes a twentieth of it. */
#define MAX_TRIES 2000000

typedef enum {
  GRIP_NONE, /* A stud does not fit, or touches nothing */
  GRIP_TOUCH,
  GRIP_CHANNEL, /* Between two walls, along which it can slide */
  GRIP_FIRM,
} Grip;

/* Flat faces at one height. Everything is in the space of a basis whose Y they are at right angles to. */
typedef struct {
  float height;
  float area;
  CsAabb bounds;
} Level;

typedef struct {
  const CsShell *shell;
  CsConnectors known;
  CsTransform basis;
  GArray *found;
  int n_tries;
} Search;

typedef struct {
  CsConnector socket;
  Grip grip;
  guint parity; /* Which of the four lattices of whole studs it is on */
} Candidate;

static int
compare_levels (gconstpointer a, gconstpointer b)
{
  const Level *first = a, *second = b;

  return (first->height > second->height) - (first->height < second->height);
}

static GArray *
find_levels (const CsMesh *mesh, const CsTransform *basis)
{
  GArray *levels = g_array_new (FALSE, FALSE, sizeof (Level));
  guint n_merged = 0;

  for (guint k = 0; k < mesh->n_faces; k++) {
    const CsFace *face = &mesh->faces[k];
    Level level = { cs_vec3_dot (face->points[0], basis->axes[1]), 0, CS_AABB_EMPTY };

    if (!(fabsf (cs_vec3_dot (face->points[1], basis->axes[1]) - level.height) < FLAT &&
          fabsf (cs_vec3_dot (face->points[2], basis->axes[1]) - level.height) < FLAT))
      continue;
    level.area = fabsf (cs_vec3_dot (cs_face_cross (face), basis->axes[1])) / 2;
    for (int i = 0; i < 3; i++)
      level.bounds = cs_aabb_add_point (level.bounds, cs_transform_transposed (basis, face->points[i]));
    g_array_append_val (levels, level);
  }
  g_array_sort (levels, compare_levels);
  for (guint i = 0; i < levels->len; i++) {
    Level level = g_array_index (levels, Level, i),
          *last = &g_array_index (levels, Level, MAX (n_merged, 1) - 1);

    if (n_merged > 0 && level.height - last->height < 2 * FLAT)
      *last = (Level){ last->height, last->area + level.area, cs_aabb_union (last->bounds, level.bounds) };
    else
      g_array_index (levels, Level, n_merged++) = level;
  }
  return g_array_set_size (levels, n_merged);
}

/* Whether the top of the part that has the stud would be clear of this one. */
static gboolean
has_room_outside (const CsGauge *gauge)
{
  CsGauge outwards = cs_gauge_reversed (*gauge, 0);
  CsRing ring;

  if (cs_gauge_axis (&outwards, -LEAD) < INFINITY &&
      !cs_shell_is_outside (gauge->shell, cs_gauge_point (gauge, -1), 4, 16))
    return FALSE;
  ring = cs_gauge_bore (gauge, -TOP_DISTANCE, CS_EIGHT_SPOKES);
  return cs_ring_between (&ring, 0, TOP_RADIUS) == 0;
}

/* A wall, unlike a stud, is still near two spokes to either side. */
static CsSpokes
find_thin_walls (const CsRing *ring)
{
  CsSpokes near = cs_ring_between (ring, 0, THIN_WALL_ASLANT);

  return cs_ring_between (ring, GRIP, THIN_WALL) & CS_SQUARE_SPOKES & cs_spokes_turned (near, 2) &
         cs_spokes_turned (near, CS_SPOKES - 2);
}

static Grip
try_stud (const CsGauge *gauge, CsConnectorFlags *flags)
{
  float depth = cs_gauge_axis (gauge, -LEAD) - LEAD;
  CsSpokes contacts;
  CsRing ring;

  if (depth < CS_STUD_HEIGHT - CS_DRAWING_PLAY)
    return GRIP_NONE;
  ring = cs_gauge_bore (gauge, LOW_DEPTH, CS_EIGHT_SPOKES);
  contacts = cs_ring_between (&ring, 0, GRIP);
  if (contacts == 0 || cs_ring_between (&ring, 0, CLEAR) != 0 || !has_room_outside (gauge))
    return GRIP_NONE;
  ring = cs_gauge_bore (gauge, HIGH_DEPTH, CS_ALL_SPOKES);
  if (cs_ring_between (&ring, 0, CLEAR) != 0)
    return GRIP_NONE;
  contacts |= cs_ring_between (&ring, 0, TIGHT_GRIP) & CS_EIGHT_SPOKES;
  *flags = (contacts == CS_EIGHT_SPOKES ? CS_CONNECTOR_HOLLOW : CS_CONNECTOR_ON_SQUARE) |
           (depth < MAX_SHALLOW ? CS_CONNECTOR_SHALLOW : 0);
  /* Walls, tubes and posts lie along the eight spokes, but the edges of a notch in a round wall need not. */
  if (cs_spokes_widest_gap (contacts | cs_ring_between (&ring, 0, TIGHT_GRIP)) <= 3 * CS_SPOKES / 8)
    return GRIP_FIRM;
  if (depth < INFINITY && cs_spokes_widest_gap (contacts | find_thin_walls (&ring)) <= 3 * CS_SPOKES / 8)
    return GRIP_FIRM;
  if (cs_spokes_widest_gap (contacts) > CS_SPOKES / 2)
    return depth < INFINITY ? GRIP_TOUCH : GRIP_NONE;
  if (cs_spokes_count (contacts) > 2)
    return GRIP_FIRM;
  return depth < INFINITY ? GRIP_CHANNEL : GRIP_NONE;
}

/* Tries each node of the lattice through @anchor, and returns an array of Candidate. */
static GArray *
try_lattice (Search *search, const Level *level, CsVec3 anchor)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  CsVec3 low = cs_vec3_scale (cs_vec3_sub (level->bounds.min, anchor), 1 / CS_HALF_STUD);
  CsVec3 high = cs_vec3_scale (cs_vec3_sub (level->bounds.max, anchor), 1 / CS_HALF_STUD);
  CsGauge gauge = { search->shell, search->basis };

  for (int row = (int) ceilf (low.z + RIM_MARGIN); row <= (int) floorf (high.z - RIM_MARGIN); row++) {
    for (int column = (int) ceilf (low.x + RIM_MARGIN);
         column <= (int) floorf (high.x - RIM_MARGIN) && search->n_tries++ < MAX_TRIES; column++) {
      CsVec3 place = cs_vec3 (anchor.x + CS_HALF_STUD * (float) column, level->height,
                              anchor.z + CS_HALF_STUD * (float) row);
      Candidate candidate = { .parity = (row & 1) << 1 | (column & 1) };
      CsConnectorFlags flags = 0;

      gauge.frame.origin = cs_transform_point (&search->basis, place);
      candidate.grip = try_stud (&gauge, &flags);
      if (candidate.grip == GRIP_NONE)
        continue;
      candidate.socket =
        cs_connector_new (CS_CONNECTOR_SOCKET, CS_SOURCE_GEOMETRY, gauge.frame.origin, cs_vec3_unit (1));
      candidate.socket.frame = gauge.frame;
      candidate.socket.flags = flags;
      g_array_append_val (candidates, candidate);
    }
  }
  return candidates;
}

static guint
add_anchor (CsVec3 anchors[MAX_LATTICES], guint n_anchors, CsVec3 anchor)
{
  for (guint i = 0; i < n_anchors; i++) {
    if (fabsf (remainderf (anchor.x - anchors[i].x, CS_HALF_STUD)) < CS_DRAWING_PLAY &&
        fabsf (remainderf (anchor.z - anchors[i].z, CS_HALF_STUD)) < CS_DRAWING_PLAY)
      return n_anchors;
  }
  if (n_anchors < MAX_LATTICES)
    anchors[n_anchors++] = anchor;
  return n_anchors;
}

/* A point of each lattice that is worth trying, the likeliest first. */
static guint
list_anchors (const Search *search, const Level *level, CsVec3 anchors[MAX_LATTICES])
{
  guint n_anchors = add_anchor (anchors, 0, cs_vec3_splat (0));

  for (guint i = 0; i < search->known.len && n_anchors < MAX_LATTICES - 3; i++) {
    const CsConnector *known = &search->known.items[i];

    if (cs_connector_is_node (known) &&
        fabsf (cs_vec3_dot (known->frame.axes[1], search->basis.axes[1])) > CS_PARALLEL)
      n_anchors =
        add_anchor (anchors, n_anchors, cs_transform_transposed (&search->basis, known->frame.origin));
  }
  n_anchors = add_anchor (anchors, n_anchors, cs_aabb_center (level->bounds));
  n_anchors = add_anchor (anchors, n_anchors, level->bounds.min);
  return add_anchor (anchors, n_anchors, level->bounds.max);
}

static guint
weigh (const GArray *candidates)
{
  guint weight = 0;

  for (guint i = 0; i < candidates->len; i++) {
    Grip grip = g_array_index (candidates, Candidate, i).grip;

    weight += grip == GRIP_FIRM ? 100 : grip == GRIP_CHANNEL ? 1 : 0;
  }
  return weight;
}

/* A stud that is not gripped still has its place, if its neighbours a whole stud away are. */
static void
keep_sockets (const Search *search, const GArray *candidates)
{
  guint firm = 0, square = 0;

  for (guint i = 0; i < candidates->len; i++) {
    const Candidate *candidate = &g_array_index (candidates, Candidate, i);

    firm |= (guint) (candidate->grip == GRIP_FIRM) << candidate->parity;
    square |= (guint) (candidate->grip == GRIP_FIRM && candidate->socket.flags & CS_CONNECTOR_ON_SQUARE)
              << candidate->parity;
  }
  for (guint i = 0; i < candidates->len; i++) {
    Candidate candidate = g_array_index (candidates, Candidate, i);

    if (square != 0 && (square >> candidate.parity & 1) == 0)
      candidate.socket.flags &= ~CS_CONNECTOR_ON_SQUARE;
    if (candidate.grip == GRIP_FIRM || (candidate.grip == GRIP_CHANNEL && firm != 0) ||
        firm >> candidate.parity & 1)
      g_array_append_val (search->found, candidate.socket);
  }
}

static void
search_level (Search *search, const Level *level)
{
  CsVec3 anchors[MAX_LATTICES], half = cs_aabb_half (level->bounds);
  g_autoptr (GArray) best = NULL;
  guint n_anchors;

  if (level->area < MIN_RIM_AREA || MAX (half.x, half.z) < MIN_RIM_LENGTH ||
      MIN (half.x, half.z) < MIN_RIM_WIDTH ||
      !(cs_vec3_largest (cs_vec3_abs (level->bounds.min)) + cs_vec3_largest (half) < MAX_REACH))
    return;
  n_anchors = list_anchors (search, level, anchors);
  for (guint i = 0; i < n_anchors; i++) {
    GArray *candidates = try_lattice (search, level, anchors[i]);

    if (best == NULL || weigh (candidates) > weigh (best)) {
      g_clear_pointer (&best, g_array_unref);
      best = candidates;
    } else {
      g_array_unref (candidates);
    }
  }
  if (best != NULL)
    keep_sockets (search, best);
}

static void
search_axis (Search *search, const CsMesh *mesh, CsTransform basis)
{
  g_autoptr (GArray) levels = find_levels (mesh, &basis);
  CsTransform over = cs_transform_scaling (cs_vec3 (1, -1, -1));

  for (guint i = 0; i < levels->len; i++) {
    Level level = g_array_index (levels, Level, i);

    search->basis = basis;
    search_level (search, &level);
    search->basis = cs_transform_compose (&basis, &over);
    search_level (search, &(Level){ -level.height, level.area, cs_aabb_transform (level.bounds, &over) });
  }
}

GArray *
cs_find_sockets (const CsMesh *mesh, const CsShell *shell, CsConnectors known)
{
  Search search = { shell, known, .found = g_array_new (FALSE, FALSE, sizeof (CsConnector)) };
  CsVec3 axes[3 + MAX_TILTED_AXES] = { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } };
  guint n_axes = 3;

  for (guint i = 0; i < known.len && n_axes < G_N_ELEMENTS (axes); i++) {
    CsVec3 direction = cs_connector_direction (&known.items[i]);
    gboolean is_new = known.items[i].kind == CS_CONNECTOR_STUD;

    for (guint k = 0; k < n_axes; k++)
      is_new &= fabsf (cs_vec3_dot (axes[k], direction)) < CS_PARALLEL;
    if (is_new)
      axes[n_axes++] = direction;
  }
  for (guint i = 0; i < n_axes; i++)
    search_axis (&search, mesh, cs_frame_along (axes[i]));
  return search.found;
}
