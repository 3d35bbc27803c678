#include "collision/joints/join.h"

#define COS_20_DEGREES 0.9397f

/* cs_list_joins() tries no more placements than this, however many of them are repeats. */
#define MAX_TRIES 50000u

#define BIT(kind) (1u << CS_CONNECTOR_##kind)

/* The kinds that each male kind enters, if their radii allow it. */
static const guint entered[CS_N_CONNECTOR_KINDS] = {
  [CS_CONNECTOR_STUD] = BIT (SOCKET),
  [CS_CONNECTOR_PIN] = BIT (PIN_HOLE) | BIT (ROD_HOLE),
  [CS_CONNECTOR_AXLE] = BIT (AXLE_HOLE) | BIT (PIN_HOLE) | BIT (ROD_HOLE),
  [CS_CONNECTOR_BAR] = BIT (CLIP) | BIT (BAR_HOLE) | BIT (AXLE_HOLE),
  [CS_CONNECTOR_ROD] = BIT (ROD_HOLE) | BIT (PIN_HOLE) | BIT (CLIP),
};

static gboolean
enters (const CsConnector *male, const CsConnector *female)
{
  if (male->kind == CS_CONNECTOR_POST)
    return female->kind == CS_CONNECTOR_STUD && female->flags & CS_CONNECTOR_HOLLOW;

  /* A bar sits between the teeth of an axle hole. */
  return entered[male->kind] & (1u << female->kind) &&
         (fabsf (male->radius - female->radius) <= 0.3f ||
          (male->kind == CS_CONNECTOR_BAR && female->kind == CS_CONNECTOR_AXLE_HOLE));
}

gboolean
cs_connectors_fit (const CsConnector *a, const CsConnector *b)
{
  if (a->group != b->group)
    return FALSE;
  /* LDCad tells only which half of a hinge starts with a finger, and one half may be longer than the other.
   */
  if (a->kind == CS_CONNECTOR_HINGE && a->source == CS_SOURCE_LDCAD)
    return b->kind == a->kind && b->source == a->source;
  if (cs_connector_is_keyed (a))
    return a->kind == b->kind && a->key == (b->key ^ 1);
  return enters (a, b) || enters (b, a);
}

static gboolean
can_be_reversed (const CsConnector *connector)
{
  return !cs_connector_is_node (connector) && connector->kind != CS_CONNECTOR_FIXED;
}

/* The same connector, described from its other end. */
static CsConnector
reversed (CsConnector connector)
{
  CsConnectorFlags ends = connector.flags & (CS_CONNECTOR_START_CLOSED | CS_CONNECTOR_END_CLOSED);

  connector.frame.origin = cs_connector_point (&connector, connector.length);
  connector.frame.axes[1] = cs_vec3_neg (connector.frame.axes[1]);
  connector.frame.axes[2] = cs_vec3_neg (connector.frame.axes[2]);
  if (ends == CS_CONNECTOR_START_CLOSED || ends == CS_CONNECTOR_END_CLOSED)
    connector.flags ^= CS_CONNECTOR_START_CLOSED | CS_CONNECTOR_END_CLOSED;
  return connector;
}

/* Where the start of a connector may be along another that points the same way, from that one's start. */
typedef struct {
  float low;
  float high;
  float home; /* Pushed up to a closed end, or else with their middles together */
} Travel;

static Travel
measure_travel (const CsConnector *fixed, const CsConnector *moving)
{
  float flush = fixed->length - moving->length;
  Travel travel = { 1 - moving->length, fixed->length - 1, flush / 2 };

  if (!cs_connector_is_span (fixed))
    return (Travel){ 0 };
  if (fixed->flags & CS_CONNECTOR_START_CLOSED)
    travel.home = travel.low = 0;
  if (moving->flags & CS_CONNECTOR_END_CLOSED)
    travel.home = travel.low = MAX (travel.low, flush);
  if (fixed->flags & CS_CONNECTOR_END_CLOSED)
    travel.home = travel.high = flush;
  if (moving->flags & CS_CONNECTOR_START_CLOSED)
    travel.home = travel.high = MIN (travel.high, 0);
  return travel;
}

typedef struct {
  CsJoinDepths depths;
  CsJoinFunc func;
  gpointer user_data;
} Visit;

static gboolean
visit_turns (const Visit *visit, const CsConnector *fixed, const CsConnector *moving, float depth)
{
  CsTransform seat = cs_connector_get_motion (fixed), own = cs_connector_get_motion (moving), inverse;

  if (!cs_transform_invert (&own, &inverse))
    return TRUE;
  seat.origin = cs_connector_point (fixed, depth);
  for (int quarter = 0; quarter < (fixed->kind == CS_CONNECTOR_FIXED ? 1 : 4); quarter++) {
    CsTransform turn = cs_transform_rotation (cs_vec3_unit (1), 90.0f * (float) quarter);
    CsTransform turned = cs_transform_compose (&seat, &turn);
    CsTransform placement = cs_transform_compose (&turned, &inverse);

    if (!visit->func (&placement, visit->user_data))
      return FALSE;
  }
  return TRUE;
}

/* The steps start at each end, where the two are flush. A pin clicks into whole holes. Closed ends do not
 * limit them, since a rod that is too long for its hole still holds as far as it goes in. */
static gboolean
visit_depths (const Visit *visit, const CsConnector *fixed, const CsConnector *moving)
{
  Travel travel = measure_travel (fixed, moving);
  float flush = fixed->length - moving->length;
  float step = (fixed->kind == CS_CONNECTOR_PIN || moving->kind == CS_CONNECTOR_PIN ? 2 : 1) * CS_HALF_STUD;
  gboolean slides =
    visit->depths == CS_JOIN_IN_STEPS && (cs_connector_is_span (fixed) || cs_connector_is_span (moving));
  int n_steps = slides ? (int) ((fabsf (flush) + 0.01f) / step) + 1 : 0;

  if (travel.low <= travel.high && !visit_turns (visit, fixed, moving, travel.home))
    return FALSE;
  for (int i = 0; i < 2 * n_steps; i++) {
    float way = copysignf (step * (float) (i % n_steps), flush);

    if (!visit_turns (visit, fixed, moving, i < n_steps ? way : flush - way))
      return FALSE;
  }
  return TRUE;
}

gboolean
cs_foreach_join (const CsConnector *fixed, const CsConnector *moving, CsJoinDepths depths, CsJoinFunc func,
                 gpointer user_data)
{
  const Visit visit = { depths, func, user_data };
  CsConnector other_way = reversed (*moving);

  return visit_depths (&visit, fixed, moving) &&
         (!(can_be_reversed (fixed) || can_be_reversed (moving)) || visit_depths (&visit, fixed, &other_way));
}

typedef struct {
  GArray *joins;
  GHashTable *seen; /* The fingerprints of the joins */
  CsConnectors moving;
  CsJoin join; /* It has the connectors whose turn it is */
  guint n_tries;
} Listing;

/* A number that is the same for two placements if they put like connectors in the same places. */
static gint64
fingerprint (CsConnectors moving, const CsTransform *placement)
{
  guint64 sum = 0;

  for (guint i = 0; i < moving.len; i++) {
    const CsConnector *connector = &moving.items[i];
    CsVec3 middle = cs_transform_point (placement, cs_connector_point (connector, connector->length / 2));
    guint64 hash = connector->kind + 1;

    for (int axis = 0; axis < 3; axis++) {
      hash = (hash ^ (guint64) llrintf (cs_vec3_get (middle, axis) * 3.7f)) *
             G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      hash ^= hash >> 29;
    }
    sum += hash;
  }
  return (gint64) (sum >> 1);
}

static gboolean
add_join (const CsTransform *placement, gpointer user_data)
{
  Listing *listing = user_data;
  gint64 print = fingerprint (listing->moving, placement);

  listing->join.placement = *placement;
  listing->n_tries += 1 + listing->moving.len / 32;
  if (g_hash_table_add (listing->seen, g_memdup2 (&print, sizeof print)))
    g_array_append_val (listing->joins, listing->join);
  return listing->n_tries < MAX_TRIES && listing->joins->len < CS_MAX_JOINS;
}

/* Upright placements come first, and of those the ones that are turned least. */
static int
compare_turns (gconstpointer a, gconstpointer b)
{
  const CsVec3 *first = ((const CsJoin *) a)->placement.axes, *second = ((const CsJoin *) b)->placement.axes;

  return (int) (lrintf (second[0].x + 3 * second[1].y + second[2].z) -
                lrintf (first[0].x + 3 * first[1].y + first[2].z));
}

GArray *
cs_list_joins (CsConnectors fixed, CsConnectors moving)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Listing listing = { g_array_new (FALSE, FALSE, sizeof (CsJoin)), seen, .moving = moving };
  gboolean goes_on = TRUE;

  for (guint i = 0; i < fixed.len && goes_on; i++) {
    for (guint k = 0; k < moving.len && goes_on; k++) {
      listing.join = (CsJoin){ .fixed = i, .moving = k };
      if (cs_connectors_fit (&fixed.items[i], &moving.items[k]))
        goes_on = cs_foreach_join (&fixed.items[i], &moving.items[k], CS_JOIN_AT_HOME, add_join, &listing);
    }
  }
  g_array_sort (listing.joins, compare_turns);
  return listing.joins;
}

/* The least rotation about @pivot that takes the unit vector @from to @to. */
static CsTransform
align (CsVec3 from, CsVec3 to, CsVec3 pivot)
{
  CsVec3 axis = cs_vec3_cross (from, to);
  CsTransform rotation =
    cs_transform_from_quaternion ((const float[]){ axis.x, axis.y, axis.z, 1 + cs_vec3_dot (from, to) });

  rotation.origin = cs_vec3_sub (pivot, cs_transform_vector (&rotation, pivot));
  return rotation;
}

/* Sets @move to what seats @moving in @fixed, and returns how far that moves it; infinity if it would have to
 * turn too far. */
static float
measure_seating (const CsConnector *fixed, CsConnector moving, CsTransform *move)
{
  CsVec3 axis = cs_connector_direction (fixed), shift;
  Travel travel;
  float depth;

  if (can_be_reversed (&moving) && cs_vec3_dot (axis, cs_connector_direction (&moving)) < 0)
    moving = reversed (moving);
  travel = measure_travel (fixed, &moving);
  if (travel.low > travel.high || (fixed->kind != CS_CONNECTOR_BALL &&
                                   cs_vec3_dot (axis, cs_connector_direction (&moving)) < COS_20_DEGREES))
    return INFINITY;
  depth = cs_vec3_dot (cs_vec3_sub (moving.frame.origin, fixed->frame.origin), axis);
  depth = fabsf (depth - travel.home) < 2 ? travel.home : CLAMP (depth, travel.low, travel.high);
  shift = cs_vec3_sub (cs_connector_point (fixed, depth), moving.frame.origin);
  *move = fixed->kind == CS_CONNECTOR_BALL
            ? CS_TRANSFORM_IDENTITY
            : align (cs_connector_direction (&moving), axis, moving.frame.origin);
  move->origin = cs_vec3_add (move->origin, shift);
  return cs_vec3_length (shift);
}

gboolean
cs_find_near_join (CsConnectors fixed, CsConnectors moving, const CsTransform *placement, float reach,
                   CsJoin *join)
{
  gboolean found = FALSE;

  for (guint k = 0; k < moving.len; k++) {
    CsConnector placed = cs_connector_placed (moving.items[k], placement);

    for (guint i = 0; i < fixed.len; i++) {
      const CsConnector *seat = &fixed.items[i];
      CsTransform move = CS_TRANSFORM_IDENTITY;
      float distance;

      if (cs_vec3_distance (seat->frame.origin, placed.frame.origin) > reach + seat->length + placed.length ||
          !cs_connectors_fit (seat, &placed))
        continue;
      distance = measure_seating (seat, placed, &move);
      if (distance < reach) {
        *join = (CsJoin){ cs_transform_compose (&move, placement), i, k };
        reach = distance;
        found = TRUE;
      }
    }
  }
  return found;
}
