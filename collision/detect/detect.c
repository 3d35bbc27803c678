#include "collision/detect/detect.h"

#include "collision/detect/dimensions.h"
#include "collision/detect/rods.h"
#include "collision/detect/sockets.h"

/* The least length of a bar that a clip can take. */
#define MIN_BAR (1.5f * CS_BAR_RADIUS)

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
    return connector->length >= MIN_BAR;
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

GArray *
cs_detect_connectors (const CsMesh *mesh)
{
  g_auto (CsShell) shell = cs_shell_new (mesh);
  g_autoptr (GArray) cylinders = cs_find_cylinders (mesh, &shell);
  g_autoptr (GArray) round = g_array_new (FALSE, FALSE, sizeof (CsConnector));
  g_autoptr (GArray) sockets = NULL;
  GArray *found = g_array_new (FALSE, FALSE, sizeof (CsConnector));

  for (guint i = 0; i < cylinders->len; i++)
    cs_identify_cylinder (&shell, &g_array_index (cylinders, CsCylinder, i), round);
  cs_connectors_sort (round);
  sockets = cs_find_sockets (mesh, &shell, (CsConnectors){ (const CsConnector *) round->data, round->len });

  /* Of two that coincide the first stays, and a tube that was found on the lattice knows more of its part. */
  g_array_append_vals (found, sockets->data, sockets->len);
  for (guint i = 0; i < round->len; i++) {
    CsConnector connector = g_array_index (round, CsConnector, i);

    if (!is_piece (round, &g_array_index (round, CsConnector, i)) && settle (&connector, sockets))
      g_array_append_val (found, connector);
  }
  cs_connectors_remove_repeats (found);
  cs_connectors_sort (found);
  return found;
}
