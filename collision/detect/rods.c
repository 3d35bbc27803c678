#include "collision/detect/rods.h"

#include "collision/detect/dimensions.h"
#include "collision/joints/connector.h"

#define EVERY_OTHER_SPOKE 0x55555555u

/* A cross-section is taken at this share of a span. Its very middle is often a seam between two pieces. */
#define MIDDLE 0.48f

/* Rays that feel for something pass a surface at this distance. */
#define CLEARANCE 1.2f

/* A cross has notches between these radii, on its diagonals, and arms that reach beyond the third. */
#define NOTCH_FROM (CS_ARM_HALF_WIDTH + 0.2f)
#define NOTCH_TO (CS_STUD_RADIUS - 1.3f)
#define ARM_REACH (CS_STUD_RADIUS - 2 * CS_DRAWING_PLAY)

/* Rays for an end start this far before it. What they meet within the other two closes a bore, and a rod. */
#define END_LEAD 1.0f
#define BORE_STOP (END_LEAD + 1.5f)
#define ROD_STOP (END_LEAD + 2.5f)

/* The least that holds anything: a stud's height, less a rounded edge. */
#define MIN_GRIP (CS_STUD_HEIGHT - 0.5f)
#define MIN_ROUNDED_GRIP (CS_STUD_HEIGHT - 2 * CS_DRAWING_PLAY)

/* A cylinder up to this long is all stud, even if that is drawn a little too high. */
#define MAX_STUD (CS_STUD_HEIGHT + FOOT_PLAY)
#define FOOT_PLAY 0.7f

/* Those of a printed brick may be 2.2 mm high. One counts as that if it stands on a flat square. */
#define MAX_TALL_STUD 5.6f

/* A stud's top is felt from this far above. A logo may stand on it, and its edge may be rounded. */
#define ABOVE_TOP 1.5f
#define LOGO_HEIGHT 0.9f
#define EDGE_DROP 0.15f

/* A stud is hollow if its middle is this deep. */
#define MIN_HOLLOW 2.5f

/* The flat square around a stud is felt for at this radius, on its diagonals. */
#define SQUARE_RADIUS (2 * CS_STUD_RADIUS)

/* A lip is felt for in three steps of this length, and may be this far off its radius. */
#define LIP_STEP 0.45f
#define LIP_PLAY 0.4f

/* The shortest shaft of a pin, and the shortest bore of a pin hole: those of a thin beam, less some play. */
#define MIN_SHAFT (CS_HALF_STUD - 2 * CS_COLLAR_LENGTH - 1)
#define MIN_BORE (CS_HALF_STUD - 2 * CS_COLLAR_LENGTH - 0.5f)

/* A rod or its hole is longer than a stud or a socket. */
#define MIN_ROD (2 * CS_STUD_HEIGHT)

#define MAX_CHAMFER 1.4f

/* A grip may be this much thinner than a bar in places. */
#define GROOVE 1.0f

/* A shorter cross is a rib. */
#define MIN_AXLE 5.0f

/* An axis that was measured is rounded to one in this many of an LDU. */
#define AXIS_STEPS 20

/* The face round a pin hole may be this far beyond its bore. It is felt for just outside the mouth. */
#define MIN_MOUTH 1.0f
#define MAX_MOUTH 3.6f
#define RIM_RADIUS (CS_COLLAR_RADIUS + 0.6f)

/* Nothing may reach this far into the bore for a stud, or for a bar, whose clips have noses. */
#define STUD_BORE_CLEAR (CS_STUD_RADIUS - 0.4f)
#define BAR_BORE_CLEAR (CS_BAR_RADIUS - 0.7f)

/* A ray from a clip's axis that runs this far has left by its opening. */
#define CLIP_REACH (CS_HALF_STUD + 3)

static CsConnector *
add (GArray *found, CsConnectorKind kind, const CsGauge *gauge, float from, float to)
{
  CsConnector connector = cs_connector_new (kind, CS_SOURCE_GEOMETRY, cs_gauge_point (gauge, from),
                                            cs_vec3_neg (gauge->frame.axes[1]));

  connector.length = to - from;
  g_array_append_val (found, connector);
  return &g_array_index (found, CsConnector, found->len - 1);
}

static CsSpokes
at_radius (const CsRing *ring, float radius)
{
  return cs_ring_between (ring, radius - CS_RADIUS_PLAY, radius + CS_RADIUS_PLAY);
}

/* The most of the four notches of a cross that @ring shows at right angles. Sets @arm to the spoke between
 * two. */
static int
count_notches (const CsRing *ring, int *arm)
{
  CsSpokes notches = cs_ring_between (ring, NOTCH_FROM, NOTCH_TO),
           arms = cs_ring_between (ring, ARM_REACH, INFINITY);
  int most = 0;

  for (int i = 0; i < CS_SPOKES / 4; i++) {
    int count = cs_spokes_count (notches & cs_spokes_turned (CS_DIAGONAL_SPOKES, i));

    if (count > most && cs_spokes_count (arms & cs_spokes_turned (CS_SQUARE_SPOKES, i)) == 4) {
      most = count;
      *arm = i;
    }
  }
  return most;
}

static void
turn_to_spoke (CsConnector *connector, int spoke)
{
  CsTransform turn = cs_transform_rotation (cs_vec3_unit (1), -360.0f / CS_SPOKES * (float) spoke);

  connector->frame = cs_transform_compose (&connector->frame, &turn);
}

/* Whether something that has @radius cannot come in past the start of @gauge. */
static gboolean
is_bore_closed (const CsGauge *gauge, float radius)
{
  CsGauge outwards = cs_gauge_reversed (*gauge, 0);
  CsRing ring = cs_gauge_lengthwise (&outwards, -END_LEAD, radius - 1, CS_DIAGONAL_SPOKES);

  return cs_gauge_axis (&outwards, -END_LEAD) < BORE_STOP ||
         cs_spokes_count (cs_ring_between (&ring, 0, BORE_STOP)) >= 3;
}

/* Whether a ring that is slid along a rod of @radius cannot get past its start. */
static gboolean
is_rod_closed (const CsGauge *gauge, float radius)
{
  CsGauge outwards = cs_gauge_reversed (*gauge, 0);
  CsRing ring = cs_gauge_lengthwise (&outwards, -END_LEAD, radius + CLEARANCE, CS_EIGHT_SPOKES);

  return cs_spokes_count (cs_ring_between (&ring, 0, ROD_STOP)) >= 2;
}

/* The cylinder from each of its ends. */
typedef struct {
  CsGauge ends[2];
  float length;
} Span;

static CsConnectorFlags
find_closed_ends (const Span *span, gboolean (*is_closed) (const CsGauge *gauge, float radius), float radius)
{
  return (is_closed (&span->ends[0], radius) ? CS_CONNECTOR_START_CLOSED : 0) |
         (is_closed (&span->ends[1], radius) ? CS_CONNECTOR_END_CLOSED : 0);
}

static gboolean
is_on_square (const CsRing *corners, float depth)
{
  return cs_ring_between (corners, depth - CS_DRAWING_PLAY, depth + CS_DRAWING_PLAY) == CS_DIAGONAL_SPOKES;
}

/* Adds a stud if the start of @gauge is a flat tip with room around it. */
static gboolean
add_stud_at_tip (GArray *found, const CsGauge *gauge, float length)
{
  CsRing top = cs_gauge_lengthwise (gauge, -ABOVE_TOP, CS_STUD_RADIUS - 1, CS_EIGHT_SPOKES);
  CsRing beside = cs_gauge_lengthwise (gauge, -ABOVE_TOP, CS_STUD_RADIUS + CLEARANCE, CS_EIGHT_SPOKES),
         corners, above;
  CsSpokes flat = cs_ring_between (&top, ABOVE_TOP - LOGO_HEIGHT, ABOVE_TOP + EDGE_DROP);
  CsGauge upwards;
  CsConnector *stud;
  float rounding, foot;

  /* A bar that goes on from the tip makes it a support. */
  above = cs_gauge_rod (gauge, -CLEARANCE, CS_STUD_RADIUS - 1, CS_EIGHT_SPOKES);
  if (cs_spokes_count (flat) < 5 || at_radius (&above, CS_BAR_RADIUS) == CS_EIGHT_SPOKES)
    return FALSE;
  rounding = ABOVE_TOP - top.distances[__builtin_ctz (flat)];
  corners = cs_gauge_lengthwise (gauge, 0, SQUARE_RADIUS, CS_DIAGONAL_SPOKES);
  foot = length + rounding < (is_on_square (&corners, length) ? MAX_TALL_STUD : MAX_STUD)
           ? length
           : CS_STUD_HEIGHT - roundf (10 * rounding) / 10;
  if (cs_spokes_count (cs_ring_between (&beside, ABOVE_TOP + foot - FOOT_PLAY, INFINITY)) < 6 ||
      cs_gauge_axis (gauge, -ABOVE_TOP) < ABOVE_TOP - CLEARANCE || length + rounding < MIN_ROUNDED_GRIP)
    return FALSE;
  upwards = cs_gauge_reversed (*gauge, foot);
  stud = add (found, CS_CONNECTOR_STUD, &upwards, 0, CS_STUD_HEIGHT);
  if (cs_gauge_axis (gauge, -ABOVE_TOP) > ABOVE_TOP + MIN_HOLLOW)
    stud->flags |= CS_CONNECTOR_HOLLOW;
  if (is_on_square (&corners, foot))
    stud->flags |= CS_CONNECTOR_ON_SQUARE;
  return TRUE;
}

/* A pin ends in a lip that is a little wider than its shaft, and is slit so that it can give. */
static gboolean
has_lip (const CsGauge *gauge)
{
  for (int i = 1; i <= 3; i++) {
    CsRing ring =
      cs_gauge_rod (gauge, -LIP_STEP * (float) i, CS_COLLAR_RADIUS - 2 * CS_DRAWING_PLAY, CS_ALL_SPOKES);

    if (cs_spokes_count (cs_ring_between (&ring, CS_LIP_RADIUS - LIP_PLAY, CS_LIP_RADIUS + LIP_PLAY)) >= 8 &&
        cs_ring_between (&ring, -INFINITY, CS_STUD_RADIUS - 1) != 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean
add_pin (GArray *found, const Span *span)
{
  gboolean lips[2] = { has_lip (&span->ends[0]), has_lip (&span->ends[1]) };
  const CsGauge *base = &span->ends[lips[0] ? 1 : 0];
  CsRing collar = cs_gauge_rod (base, -CS_COLLAR_LENGTH / 2, CS_COLLAR_RADIUS + 1, CS_EIGHT_SPOKES);
  gboolean has_collar = cs_spokes_count (at_radius (&collar, CS_COLLAR_RADIUS)) >= 4;

  if (!lips[0] && !lips[1])
    return FALSE;
  add (found, CS_CONNECTOR_PIN, base, has_collar || (lips[0] && lips[1]) ? -CS_COLLAR_LENGTH : 0,
       span->length + CS_COLLAR_LENGTH)
    ->flags = is_rod_closed (base, CS_STUD_RADIUS) ? CS_CONNECTOR_START_CLOSED : 0;
  return TRUE;
}

/* An axle's facets stop short of its rounded tip. */
static float
measure_tip (const CsGauge *gauge)
{
  float beyond = CS_AXLE_TIP - cs_gauge_axis (gauge, -CS_AXLE_TIP);

  return !is_rod_closed (gauge, CS_STUD_RADIUS) && beyond > 0 ? roundf (2 * beyond) / 2 : 0;
}

/* An axle has so few facets on its circle that the flat sides of its arms may outvote them, for an axis that
 * is a little off. Only a cross that is as wide one way as the other shows where its middle is. */
static void
centre_on_arms (CsConnector *axle, const CsGauge *gauge, const CsRing *ring, int arm)
{
  CsVec3 offset = { 0 };
  float widths[2];

  for (int i = 0; i < 2; i++) {
    int spoke = arm + i * CS_SPOKES / 4;
    float near = ring->distances[spoke], far = ring->distances[spoke + CS_SPOKES / 2];

    offset = cs_vec3_mul_add (offset, cs_gauge_spoke (gauge, spoke), (near - far) / 2);
    widths[i] = near + far;
  }
  if (cs_vec3_length (offset) > CS_DRAWING_PLAY / 2 && fabsf (widths[0] - widths[1]) < CS_DRAWING_PLAY / 3)
    axle->frame.origin = cs_vec3_round (cs_vec3_add (axle->frame.origin, offset), AXIS_STEPS);
}

static void
identify_wide_rod (GArray *found, const Span *span)
{
  CsRing ring = cs_gauge_rod (span->ends, MIDDLE * span->length, CS_STUD_RADIUS + CLEARANCE, CS_ALL_SPOKES);
  CsConnector *connector;
  int arm = 0;

  if (count_notches (&ring, &arm) == 4 && span->length < MIN_AXLE)
    return;
  if (count_notches (&ring, &arm) == 4) {
    connector = add (found, CS_CONNECTOR_AXLE, span->ends, -measure_tip (&span->ends[0]),
                     span->length + measure_tip (&span->ends[1]));
    connector->flags = find_closed_ends (span, is_rod_closed, CS_STUD_RADIUS);
    turn_to_spoke (connector, arm);
    centre_on_arms (connector, span->ends, &ring, arm);
    return;
  }
  if (span->length > MIN_SHAFT && add_pin (found, span))
    return;
  /* The outside of a hand is as wide as a stud, but is open to one side. */
  if (cs_spokes_count (at_radius (&ring, CS_STUD_RADIUS)) < CS_SPOKES / 2 ||
      cs_spokes_count (cs_ring_between (&ring, -INFINITY, CS_STUD_RADIUS / 2)) > 2)
    return;
  if ((add_stud_at_tip (found, &span->ends[0], span->length) |
       add_stud_at_tip (found, &span->ends[1], span->length)) &&
      span->length >= MIN_ROD)
    add (found, CS_CONNECTOR_ROD, span->ends, 0, span->length)->flags =
      find_closed_ends (span, is_rod_closed, CS_STUD_RADIUS);
}

static gboolean
is_wide_at (const CsGauge *gauge, float depth)
{
  CsRing ring = cs_gauge_bore (gauge, depth, EVERY_OTHER_SPOKE);

  return cs_spokes_count (at_radius (&ring, CS_COLLAR_RADIUS)) >= 7 &&
         cs_ring_between (&ring, 0, CS_COLLAR_RADIUS - 2 * CS_DRAWING_PLAY) == 0;
}

/* The length of the wider mouth before the start of @gauge, or 0 if there is none. It is a collar's, unless a
 * flat face all round it says otherwise. */
static float
measure_mouth (const CsGauge *gauge)
{
  CsRing ring = cs_gauge_lengthwise (gauge, -MAX_MOUTH, RIM_RADIUS, CS_EIGHT_SPOKES);
  float first = ring.distances[0], length = roundf (20 * (MAX_MOUTH - first)) / 20;

  if (length >= MIN_MOUTH && fabsf (length - CS_COLLAR_LENGTH) > CS_DRAWING_PLAY / 2 &&
      cs_ring_between (&ring, first - 0.05f, first + 0.05f) == CS_EIGHT_SPOKES &&
      is_wide_at (gauge, MIN_MOUTH / 2 - length))
    return length;
  return is_wide_at (gauge, -CS_COLLAR_LENGTH / 2) ? CS_COLLAR_LENGTH : 0;
}

/* How far the flat face round a hole lies beyond the start of @gauge, as it does past a chamfer. NaN if there
 * is none. */
static float
measure_chamfer (const CsGauge *gauge, float radius)
{
  CsRing ring = cs_gauge_lengthwise (gauge, -MAX_CHAMFER, radius + CS_COLLAR_LENGTH + 0.5f, CS_EIGHT_SPOKES);
  CsSpokes flat = cs_ring_between (&ring, 0, MAX_CHAMFER + CS_DRAWING_PLAY);

  return cs_spokes_count (flat) >= 5
           ? MAX (0, roundf (20 * (MAX_CHAMFER - ring.distances[__builtin_ctz (flat)])) / 20)
           : NAN;
}

/* Returns FALSE unless @span is a plain round hole right through a sheet. */
static gboolean
add_hole_in_sheet (GArray *found, const Span *span, float radius)
{
  CsRing ring = cs_gauge_bore (span->ends, MIDDLE * span->length, EVERY_OTHER_SPOKE);
  float before, after;

  if (span->length >= CS_MAX_SHEET || at_radius (&ring, radius) != EVERY_OTHER_SPOKE ||
      find_closed_ends (span, is_bore_closed, radius) != 0)
    return FALSE;
  before = measure_chamfer (&span->ends[0], radius);
  after = measure_chamfer (&span->ends[1], radius);
  if (isnan (before + after))
    return FALSE;
  add (found, radius == CS_BAR_RADIUS ? CS_CONNECTOR_BAR_HOLE : CS_CONNECTOR_ROD_HOLE, span->ends, -before,
       span->length + after);
  return TRUE;
}

static void
add_round_hole (GArray *found, const Span *span)
{
  CsConnectorFlags closed = find_closed_ends (span, is_bore_closed, CS_STUD_RADIUS);
  float mouths[2] = { 0 };

  for (int end = 0; end < 2; end++) {
    if (closed & (end == 0 ? CS_CONNECTOR_START_CLOSED : CS_CONNECTOR_END_CLOSED))
      continue;
    mouths[end] = span->length >= MIN_BORE ? measure_mouth (&span->ends[end]) : 0;
    if (span->length + mouths[end] >= MIN_GRIP)
      add (found, CS_CONNECTOR_SOCKET, &span->ends[end], -mouths[end], CS_STUD_HEIGHT - mouths[end])->flags =
        mouths[end] > 0 ? CS_CONNECTOR_AT_PIN_HOLE | CS_CONNECTOR_ON_SQUARE : CS_CONNECTOR_HOLLOW;
  }
  if (mouths[0] + mouths[1] > 0)
    add (found, CS_CONNECTOR_PIN_HOLE, span->ends, -mouths[0], span->length + mouths[1])->flags = closed;
  else if (closed != CS_CONNECTOR_BOTH_CLOSED && span->length >= MIN_ROD)
    add (found, CS_CONNECTOR_ROD_HOLE, span->ends, 0, span->length)->flags = closed;
}

static void
identify_wide_bore (GArray *found, const Span *span)
{
  CsRing ring = cs_gauge_bore (span->ends, MIDDLE * span->length, CS_ALL_SPOKES);
  int arm = 0;

  if (count_notches (&ring, &arm) >= 2 && cs_ring_between (&ring, 0, NOTCH_FROM) == 0) {
    CsConnector *hole = add (found, CS_CONNECTOR_AXLE_HOLE, span->ends, 0, span->length);

    hole->flags = find_closed_ends (span, is_bore_closed, CS_ARM_HALF_WIDTH + 1);
    turn_to_spoke (hole, arm);
  } else if (cs_ring_between (&ring, 0, STUD_BORE_CLEAR) == 0 &&
             cs_spokes_widest_gap (at_radius (&ring, CS_STUD_RADIUS)) < CS_SPOKES / 2 - 2) {
    add_round_hole (found, span);
  }
}

/* A bar stands free nearly all the way round. A grip may have grooves, so it is felt in several
 * places. */
static void
identify_narrow_rod (GArray *found, const Span *span)
{
  static const float shares[] = { MIDDLE, 0.27f, 0.71f };

  for (guint i = 0; i < G_N_ELEMENTS (shares) && span->length >= MIN_GRIP; i++) {
    CsRing ring =
      cs_gauge_rod (span->ends, shares[i] * span->length, CS_BAR_RADIUS + 1.5f, EVERY_OTHER_SPOKE);

    if (cs_spokes_count (at_radius (&ring, CS_BAR_RADIUS)) >= 10 &&
        cs_spokes_count (cs_ring_between (&ring, CS_BAR_RADIUS - GROOVE, CS_BAR_RADIUS + CS_RADIUS_PLAY)) >=
          15) {
      add (found, CS_CONNECTOR_BAR, span->ends, 0, span->length)->flags =
        find_closed_ends (span, is_rod_closed, CS_BAR_RADIUS);
      return;
    }
  }
}

/* A clip holds more than half of a bar, and is open to one side. */
static void
identify_narrow_bore (GArray *found, const Span *span)
{
  CsRing ring = cs_gauge_bore (span->ends, MIDDLE * span->length, CS_ALL_SPOKES);
  CsSpokes open = cs_ring_between (&ring, CLIP_REACH, INFINITY);
  int gap = cs_spokes_widest_gap (cs_ring_between (&ring, 0, CS_BAR_RADIUS + CS_RADIUS_PLAY));
  CsConnectorFlags closed = find_closed_ends (span, is_bore_closed, CS_BAR_RADIUS);
  gboolean is_clip = gap >= 5 && cs_spokes_count (open) >= 2 && closed == 0 &&
                     (open & cs_spokes_turned (open, CS_SPOKES / 2)) == 0;

  if (cs_ring_between (&ring, 0, BAR_BORE_CLEAR) == 0 && gap < CS_SPOKES / 2 &&
      closed != CS_CONNECTOR_BOTH_CLOSED && span->length >= MIN_ROUNDED_GRIP)
    add (found, is_clip ? CS_CONNECTOR_CLIP : CS_CONNECTOR_BAR_HOLE, span->ends, 0, span->length)->flags =
      closed;
}

void
cs_identify_cylinder (const CsShell *shell, const CsCylinder *cylinder, GArray *found)
{
  const CsGauge gauge = { shell, cylinder->frame };
  const Span span = { { gauge, cs_gauge_reversed (gauge, cylinder->length) }, cylinder->length };

  if ((cylinder->is_bore && add_hole_in_sheet (found, &span, cylinder->radius)) ||
      span.length < CS_COLLAR_LENGTH - 0.1f)
    return;
  if (cylinder->radius == CS_STUD_RADIUS)
    (cylinder->is_bore ? identify_wide_bore : identify_wide_rod) (found, &span);
  else
    (cylinder->is_bore ? identify_narrow_bore : identify_narrow_rod) (found, &span);
}
