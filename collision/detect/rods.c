#include "collision/detect/rods.h"

#include "collision/joints/connector.h"

#define EVERY_OTHER_SPOKE 0x55555555u

/* A pin's collar and lip, and the wider mouth of its hole, are each this long. */
#define COLLAR 2.0f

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
  return cs_ring_between (ring, radius - 0.35f, radius + 0.35f);
}

/* The most of the four notches of a cross that @ring shows at right angles. Sets @arm to the spoke between
 * two. */
static int
count_notches (const CsRing *ring, int *arm)
{
  CsSpokes notches = cs_ring_between (ring, 2.2f, 4.7f), arms = cs_ring_between (ring, 5.4f, INFINITY);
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
  CsRing ring = cs_gauge_lengthwise (&outwards, -1, radius - 1, CS_DIAGONAL_SPOKES);

  return cs_gauge_axis (&outwards, -1) < 2.5f || cs_spokes_count (cs_ring_between (&ring, 0, 2.5f)) >= 3;
}

/* Whether a ring that is slid along a rod of @radius cannot get past its start. */
static gboolean
is_rod_closed (const CsGauge *gauge, float radius)
{
  CsGauge outwards = cs_gauge_reversed (*gauge, 0);
  CsRing ring = cs_gauge_lengthwise (&outwards, -1, radius + 1.2f, CS_EIGHT_SPOKES);

  return cs_spokes_count (cs_ring_between (&ring, 0, 3.5f)) >= 2;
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

#define BOTH_CLOSED (CS_CONNECTOR_START_CLOSED | CS_CONNECTOR_END_CLOSED)

/* Adds a stud if the start of @gauge is a flat tip with room around it. */
static gboolean
add_stud_at_tip (GArray *found, const CsGauge *gauge, float length)
{
  const float above = 1.5f;
  CsRing top = cs_gauge_lengthwise (gauge, -above, 5, CS_EIGHT_SPOKES);
  CsRing beside = cs_gauge_lengthwise (gauge, -above, 7.2f, CS_EIGHT_SPOKES), corners;
  CsSpokes flat = cs_ring_between (&top, above - 0.9f, above + 0.15f);
  CsGauge upwards;
  CsConnector *stud;
  float rounding, foot;

  if (cs_spokes_count (flat) < 5)
    return FALSE;
  rounding = above - top.distances[__builtin_ctz (flat)];
  foot = length + rounding < 4.7f ? length : CS_STUD_HEIGHT - roundf (10 * rounding) / 10;
  if (cs_spokes_count (cs_ring_between (&beside, above + foot - 0.7f, INFINITY)) < 6 ||
      cs_gauge_axis (gauge, -above) < above - 1.2f || length + rounding < 3.4f)
    return FALSE;
  upwards = cs_gauge_reversed (*gauge, foot);
  corners = cs_gauge_lengthwise (gauge, 0, 12, CS_DIAGONAL_SPOKES);
  stud = add (found, CS_CONNECTOR_STUD, &upwards, 0, CS_STUD_HEIGHT);
  if (cs_gauge_axis (gauge, -above) > above + 2.5f)
    stud->flags |= CS_CONNECTOR_HOLLOW;
  if (cs_ring_between (&corners, foot - 0.3f, foot + 0.3f) == CS_DIAGONAL_SPOKES)
    stud->flags |= CS_CONNECTOR_ON_SQUARE;
  return TRUE;
}

/* A pin ends in a lip that is a little wider than its shaft, and is slit so that it can give. */
static gboolean
has_lip (const CsGauge *gauge)
{
  for (int i = 1; i <= 3; i++) {
    CsRing ring = cs_gauge_rod (gauge, -0.45f * (float) i, 7.4f, CS_ALL_SPOKES);

    if (cs_spokes_count (cs_ring_between (&ring, 6.1f, 6.9f)) >= 8 &&
        cs_ring_between (&ring, -INFINITY, 5) != 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean
add_pin (GArray *found, const Span *span)
{
  gboolean lips[2] = { has_lip (&span->ends[0]), has_lip (&span->ends[1]) };
  const CsGauge *base = &span->ends[lips[0] ? 1 : 0];
  CsRing collar = cs_gauge_rod (base, -COLLAR / 2, 9, CS_EIGHT_SPOKES);
  gboolean has_collar = cs_spokes_count (at_radius (&collar, 8)) >= 4;

  if (!lips[0] && !lips[1])
    return FALSE;
  add (found, CS_CONNECTOR_PIN, base, has_collar || (lips[0] && lips[1]) ? -COLLAR : 0, span->length + COLLAR)
    ->flags = is_rod_closed (base, CS_STUD_RADIUS) ? CS_CONNECTOR_START_CLOSED : 0;
  return TRUE;
}

/* An axle's facets stop short of its rounded tip. */
static float
measure_tip (const CsGauge *gauge)
{
  float beyond = 3 - cs_gauge_axis (gauge, -3);

  return !is_rod_closed (gauge, CS_STUD_RADIUS) && beyond > 0 ? roundf (2 * beyond) / 2 : 0;
}

static void
identify_wide_rod (GArray *found, const Span *span)
{
  CsRing ring = cs_gauge_rod (span->ends, 0.48f * span->length, 7.2f, CS_ALL_SPOKES);
  CsConnector *connector;
  int arm = 0;

  if (count_notches (&ring, &arm) == 4) {
    connector = add (found, CS_CONNECTOR_AXLE, span->ends, -measure_tip (&span->ends[0]),
                     span->length + measure_tip (&span->ends[1]));
    connector->flags = find_closed_ends (span, is_rod_closed, CS_STUD_RADIUS);
    turn_to_spoke (connector, arm);
    return;
  }
  if (span->length > 5 && add_pin (found, span))
    return;
  /* The outside of a hand is as wide as a stud, but is open to one side. */
  if (cs_spokes_count (at_radius (&ring, CS_STUD_RADIUS)) < CS_SPOKES / 2 ||
      cs_spokes_count (cs_ring_between (&ring, -INFINITY, 3)) > 2)
    return;
  if ((add_stud_at_tip (found, &span->ends[0], span->length) |
       add_stud_at_tip (found, &span->ends[1], span->length)) &&
      span->length >= 8)
    add (found, CS_CONNECTOR_ROD, span->ends, 0, span->length)->flags =
      find_closed_ends (span, is_rod_closed, CS_STUD_RADIUS);
}

static gboolean
has_wide_mouth (const CsGauge *gauge)
{
  CsRing ring = cs_gauge_bore (gauge, -COLLAR / 2, EVERY_OTHER_SPOKE);

  return cs_spokes_count (at_radius (&ring, 8)) >= 7 && cs_ring_between (&ring, 0, 7.4f) == 0;
}

static void
add_round_hole (GArray *found, const Span *span)
{
  CsConnectorFlags closed = find_closed_ends (span, is_bore_closed, CS_STUD_RADIUS);
  float mouths[2] = { 0 };

  for (int end = 0; end < 2; end++) {
    if (closed & (end == 0 ? CS_CONNECTOR_START_CLOSED : CS_CONNECTOR_END_CLOSED))
      continue;
    mouths[end] = span->length >= 5.5f && has_wide_mouth (&span->ends[end]) ? COLLAR : 0;
    if (span->length + mouths[end] >= 3.5f)
      add (found, CS_CONNECTOR_SOCKET, &span->ends[end], -mouths[end], CS_STUD_HEIGHT - mouths[end])->flags =
        mouths[end] > 0 ? CS_CONNECTOR_AT_PIN_HOLE | CS_CONNECTOR_ON_SQUARE : CS_CONNECTOR_HOLLOW;
  }
  if (mouths[0] + mouths[1] > 0)
    add (found, CS_CONNECTOR_PIN_HOLE, span->ends, -mouths[0], span->length + mouths[1])->flags = closed;
  else if (closed != BOTH_CLOSED && span->length >= 8)
    add (found, CS_CONNECTOR_ROD_HOLE, span->ends, 0, span->length)->flags = closed;
}

static void
identify_wide_bore (GArray *found, const Span *span)
{
  CsRing ring = cs_gauge_bore (span->ends, 0.48f * span->length, CS_ALL_SPOKES);
  int arm = 0;

  if (count_notches (&ring, &arm) >= 2 && cs_ring_between (&ring, 0, 2.2f) == 0) {
    CsConnector *hole = add (found, CS_CONNECTOR_AXLE_HOLE, span->ends, 0, span->length);

    hole->flags = find_closed_ends (span, is_bore_closed, 3);
    turn_to_spoke (hole, arm);
  } else if (cs_ring_between (&ring, 0, 5.6f) == 0 &&
             cs_spokes_widest_gap (at_radius (&ring, CS_STUD_RADIUS)) < 14) {
    add_round_hole (found, span);
  }
}

static void
identify_narrow_rod (GArray *found, const Span *span)
{
  CsRing ring = cs_gauge_rod (span->ends, 0.48f * span->length, 5.5f, EVERY_OTHER_SPOKE);

  if (cs_spokes_count (at_radius (&ring, CS_BAR_RADIUS)) >= 10 && span->length >= 3.5f)
    add (found, CS_CONNECTOR_BAR, span->ends, 0, span->length)->flags =
      find_closed_ends (span, is_rod_closed, CS_BAR_RADIUS);
}

/* A clip holds more than half of a bar, and is open to one side. */
static void
identify_narrow_bore (GArray *found, const Span *span)
{
  CsRing ring = cs_gauge_bore (span->ends, 0.48f * span->length, CS_ALL_SPOKES);
  CsSpokes open = cs_ring_between (&ring, 9, INFINITY);
  int gap = cs_spokes_widest_gap (cs_ring_between (&ring, 0, CS_BAR_RADIUS + 0.35f));
  CsConnectorFlags closed = find_closed_ends (span, is_bore_closed, CS_BAR_RADIUS);
  gboolean is_clip = gap >= 5 && open != 0 && (open & cs_spokes_turned (open, CS_SPOKES / 2)) == 0;

  if (cs_ring_between (&ring, 0, 3.3f) == 0 && gap < CS_SPOKES / 2 && closed != BOTH_CLOSED &&
      span->length >= 3.4f)
    add (found, is_clip ? CS_CONNECTOR_CLIP : CS_CONNECTOR_BAR_HOLE, span->ends, 0, span->length)->flags =
      closed;
}

void
cs_identify_cylinder (const CsShell *shell, const CsCylinder *cylinder, GArray *found)
{
  const CsGauge gauge = { shell, cylinder->frame };
  const Span span = { { gauge, cs_gauge_reversed (gauge, cylinder->length) }, cylinder->length };

  if (cylinder->radius == CS_STUD_RADIUS)
    (cylinder->is_bore ? identify_wide_bore : identify_wide_rod) (found, &span);
  else
    (cylinder->is_bore ? identify_narrow_bore : identify_narrow_rod) (found, &span);
}
