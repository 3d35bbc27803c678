#include "collision/detect/detect.h"

#include "collision/detect/dimensions.h"
#include "collision/detect/patches.h"
#include "collision/detect/rods.h"
#include "collision/detect/sockets.h"
#include "collision/detect/swivels.h"

/* The least length of a bar that a clip can take. */
#define MIN_BAR (1.5f * CS_BAR_RADIUS)

/* A ball stands on a neck that is shorter than this. */
#define MAX_NECK 18.0f

/* The axis of a rib or a lip is this near to that of its pin. */
#define RIB_OFFSET (CS_STUD_RADIUS / 4)

/* The cosines of the angles within which a post runs along its sockets, and a rib along its pin. */
#define POST_ALIGNMENT 0.99f
#define RIB_ALIGNMENT 0.98f

/* The first socket whose mouth is level with @point and @distance from it, and which runs along @direction.
 */
static const CsConnector *
find_neighbour (const GArray *sockets, CsVec3 point, CsVec3 direction, float distance)
{
  for (guint i = 0; i < sockets->len; i++) {
    const CsConnector *socket = &g_array_index (sockets, CsConnector, i);
    CsVec3 offset = cs_vec3_sub (socket->frame.origin, point);

    if (fabsf (cs_vec3_dot (offset, direction)) < 2 * CS_DRAWING_PLAY &&
        fabsf (cs_vec3_length (offset) - distance) < CS_DRAWING_PLAY &&
        cs_vec3_dot (socket->frame.axes[1], direction) < -POST_ALIGNMENT)
      return socket;
  }
  return NULL;
}

static const CsConnector *
find_neighbour_of_end (const GArray *sockets, const CsConnector *span, float distance, CsVec3 *end)
{
  CsVec3 direction = cs_connector_direction (span);
  const CsConnector *socket = find_neighbour (sockets, span->frame.origin, direction, distance);

  *end = socket != NULL ? span->frame.origin : cs_connector_point (span, span->length);
  return socket != NULL ? socket : find_neighbour (sockets, *end, cs_vec3_neg (direction), distance);
}

/* Under a brick, a bar between two sockets is a post, and the bore of a tube between four is no hole for a
 * rod. Returns FALSE if @connector is to be dropped. */
static gboolean
settle (CsConnector *connector, const GArray *sockets)
{
  const CsConnector *socket;
  CsVec3 end;

  if (connector->kind == CS_CONNECTOR_ROD_HOLE)
    return connector->flags == 0 ||
           find_neighbour_of_end (sockets, connector, (float) G_SQRT2 * CS_HALF_STUD, &end) == NULL;
  if (connector->kind != CS_CONNECTOR_BAR)
    return TRUE;
  socket = find_neighbour_of_end (sockets, connector, CS_HALF_STUD, &end);
  if (socket == NULL)
    return connector->length >= MIN_BAR || connector->flags != CS_CONNECTOR_BOTH_CLOSED;
  *connector = cs_connector_new (CS_CONNECTOR_POST, CS_SOURCE_GEOMETRY, end, cs_connector_direction (socket));
  connector->flags = socket->flags & CS_CONNECTOR_SHALLOW;
  return TRUE;
}

/* Whether @span is only a piece of @other, as the ribs and lips of a pin are, whose facets have axes of their
 * own. */
static gboolean
is_piece_of (const CsConnector *span, const CsConnector *other)
{
  CsVec3 axis = cs_connector_direction (other),
         offset = cs_vec3_sub (cs_connector_point (span, span->length / 2), other->frame.origin);
  float depth = cs_vec3_dot (offset, axis);

  return depth > 0 && depth < other->length &&
         cs_vec3_distance (offset, cs_vec3_scale (axis, depth)) < RIB_OFFSET &&
         fabsf (cs_vec3_dot (cs_connector_direction (span), axis)) > RIB_ALIGNMENT;
}

static gboolean
is_piece (const GArray *found, const CsConnector *span)
{
  for (guint i = 0; i < found->len && cs_connector_is_span (span); i++) {
    const CsConnector *other = &g_array_index (found, CsConnector, i);

    if (other->kind == span->kind &&
        (other->length > span->length || (other->length == span->length && other < span)) &&
        is_piece_of (span, other))
      return TRUE;
  }
  return FALSE;
}

/* Whether @span is the neck of a ball, or one of the clips or pegs of a hinge. */
static gboolean
belongs_to_swivel (const CsConnector *span, const GArray *swivels)
{
  for (guint i = 0; i < swivels->len; i++) {
    const CsConnector *swivel = &g_array_index (swivels, CsConnector, i);
    float near = cs_vec3_distance (swivel->frame.origin, span->frame.origin),
          far = cs_vec3_distance (swivel->frame.origin, cs_connector_point (span, span->length));

    if (swivel->kind == CS_CONNECTOR_BALL
          ? (span->kind == CS_CONNECTOR_BAR || span->kind == CS_CONNECTOR_AXLE) &&
              MIN (near, far) < swivel->radius + 1 && span->length < MAX_NECK
          : (span->kind == CS_CONNECTOR_BAR || span->kind == CS_CONNECTOR_CLIP) && span->length < MIN_BAR &&
              MAX (near, far) < 2 * CS_HALF_STUD + CS_DRAWING_PLAY)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_mouth_in_sheet (const CsConnector *socket, const GArray *round)
{
  for (guint i = 0; i < round->len; i++) {
    const CsConnector *hole = &g_array_index (round, CsConnector, i);

    if (hole->kind == CS_CONNECTOR_ROD_HOLE && hole->length < CS_MAX_SHEET &&
        cs_vec3_distance (socket->frame.origin, cs_connector_point (hole, hole->length / 2)) <
          hole->length / 2 + 1)
      return TRUE;
  }
  return FALSE;
}

/* The tip of a pin fits a socket, so Studio has a stud there. */
static void
add_tip (GArray *found, const CsConnector *pin)
{
  CsConnector stud =
    cs_connector_new (CS_CONNECTOR_STUD, CS_SOURCE_GEOMETRY,
                      cs_connector_point (pin, pin->length - CS_STUD_HEIGHT), cs_connector_direction (pin));

  g_array_append_val (found, stud);
}

/* A bar that is drawn right through its supports is several, with closed ends. */
static void
split_bars (GArray *round, const GArray *cylinders)
{
  for (guint i = 0; i < round->len; i++) {
    for (guint k = 0; k < cylinders->len && g_array_index (round, CsConnector, i).kind == CS_CONNECTOR_BAR;
         k++) {
      const CsCylinder *support = &g_array_index (cylinders, CsCylinder, k);
      CsConnector *bar = &g_array_index (round, CsConnector, i), rest = *bar;
      CsVec3 middle = cs_transform_transposed (
        &bar->frame, cs_vec3_sub (cs_cylinder_get_middle (support), bar->frame.origin));
      float from = -middle.y - support->length / 2, to = from + support->length;

      if (support->is_bore || support->radius <= bar->radius ||
          hypotf (middle.x, middle.z) > CS_DRAWING_PLAY || from < 1 || to > bar->length - 1)
        continue;
      bar->length = from;
      bar->flags |= CS_CONNECTOR_END_CLOSED;
      rest.frame.origin = cs_connector_point (&rest, to);
      rest.length -= to;
      rest.flags |= CS_CONNECTOR_START_CLOSED;
      g_array_append_val (round, rest);
    }
  }
}

GArray *
cs_detect_connectors (const CsMesh *mesh)
{
  g_auto (CsShell) shell = cs_shell_new (mesh);
  g_autoptr (GArray) cylinders = cs_find_cylinders (mesh, &shell);
  g_autoptr (GArray) round = g_array_new (FALSE, FALSE, sizeof (CsConnector));
  g_autoptr (GArray) swivels = g_array_new (FALSE, FALSE, sizeof (CsConnector));
  g_autoptr (GArray) sockets = NULL;
  GArray *found = g_array_new (FALSE, FALSE, sizeof (CsConnector));

  cs_fit_cylinders (mesh, &shell, cylinders);
  cs_find_balls (mesh, &shell, swivels);
  cs_find_finger_hinges (&shell, cylinders, swivels);
  cs_find_hinge_bricks (&shell, cylinders, swivels);
  for (guint i = 0; i < cylinders->len; i++)
    cs_identify_cylinder (&shell, &g_array_index (cylinders, CsCylinder, i), round);
  split_bars (round, cylinders);
  cs_connectors_sort (round);
  sockets = cs_find_sockets (mesh, &shell, (CsConnectors){ (const CsConnector *) round->data, round->len });

  /* Of two that coincide the first stays, and a tube that was found on the lattice knows more of its part. */
  for (guint i = 0; i < sockets->len; i++) {
    if (!is_mouth_in_sheet (&g_array_index (sockets, CsConnector, i), round))
      g_array_append_val (found, g_array_index (sockets, CsConnector, i));
  }
  for (guint i = 0; i < round->len; i++) {
    CsConnector connector = g_array_index (round, CsConnector, i);

    if (is_piece (round, &g_array_index (round, CsConnector, i)) || belongs_to_swivel (&connector, swivels) ||
        !settle (&connector, sockets))
      continue;
    g_array_append_val (found, connector);
    if (connector.kind == CS_CONNECTOR_PIN)
      add_tip (found, &connector);
  }
  g_array_append_vals (found, swivels->data, swivels->len);
  cs_connectors_remove_repeats (found);
  cs_connectors_sort (found);
  return found;
}
