#include "collision/joints/seat.h"

#include "collision/joints/join.h"

/* The cosine of the greatest angle between the axes of a joint. */
#define MIN_ALIGNMENT 0.99f

/* A rod holds once it is this far into its hole, in LDU. */
#define MIN_GRIP 1.0f

/* A stud is also a short rod, and a socket a short hole. Each holds in what has its radius. */
static gboolean
grips_by_radius (const CsConnector *male, const CsConnector *female)
{
  if (male->group != 0 || female->group != 0 || fabsf (male->radius - female->radius) > 0.3f)
    return FALSE;
  switch (male->kind) {
  case CS_CONNECTOR_STUD:
    return female->kind == CS_CONNECTOR_ROD_HOLE || female->kind == CS_CONNECTOR_PIN_HOLE ||
           female->kind == CS_CONNECTOR_CLIP;
  case CS_CONNECTOR_POST:
    return female->kind == CS_CONNECTOR_BAR_HOLE;
  case CS_CONNECTOR_ROD:
  case CS_CONNECTOR_PIN:
  case CS_CONNECTOR_AXLE:
    return female->kind == CS_CONNECTOR_SOCKET;
  default:
    return FALSE;
  }
}

/* Returns how long a stretch of their axis the two share, and sets @move to what puts them on one axis. */
static float
line_up (const CsConnector *fixed, const CsConnector *moving, CsVec3 *move)
{
  CsVec3 axis = cs_connector_direction (fixed),
         start = cs_vec3_sub (moving->frame.origin, fixed->frame.origin);
  CsVec3 span = cs_vec3_scale (cs_connector_direction (moving), moving->length), middle;
  float from = cs_vec3_dot (start, axis), to = from + cs_vec3_dot (span, axis);
  float low = fmaxf (fminf (from, to), 0), high = fminf (fmaxf (from, to), fixed->length);

  if (!(high > low))
    return 0;
  middle = cs_vec3_mul_add (start, span, ((low + high) / 2 - from) / (to - from));
  *move = cs_vec3_sub (cs_vec3_scale (axis, (low + high) / 2), middle);
  return high - low;
}

CsMatch
cs_match_connectors (const CsConnector *fixed, const CsConnector *moving, CsVec3 *move)
{
  float alignment = cs_vec3_dot (cs_connector_direction (fixed), cs_connector_direction (moving));
  gboolean has_span = cs_connector_is_span (fixed) || cs_connector_is_span (moving);
  gboolean fits = cs_connectors_fit (fixed, moving);

  if (!has_span) {
    gboolean is_turned_right = cs_connector_is_node (fixed)
                                 ? alignment >= MIN_ALIGNMENT
                                 : fixed->kind != CS_CONNECTOR_HINGE || fabsf (alignment) >= MIN_ALIGNMENT;

    *move = cs_vec3_sub (fixed->frame.origin, moving->frame.origin);
    return fits && is_turned_right ? CS_MATCH_FITS : CS_MATCH_NONE;
  }
  if (fabsf (alignment) < MIN_ALIGNMENT ||
      cs_connector_is_female (fixed) == cs_connector_is_female (moving) ||
      line_up (fixed, moving, move) < MIN_GRIP - 0.01f)
    return CS_MATCH_NONE;
  if (fits || grips_by_radius (fixed, moving) || grips_by_radius (moving, fixed))
    return CS_MATCH_FITS;
  return cs_connector_is_span (fixed) && cs_connector_is_span (moving) &&
             cs_vec3_length (*move) <= CS_JOINT_PLAY &&
             (cs_connector_is_female (fixed) ? moving->radius - fixed->radius
                                             : fixed->radius - moving->radius) > -0.3f
           ? CS_MATCH_WRONG
           : CS_MATCH_NONE;
}

CsConnectorKind
cs_joint_kind (const CsConnector *a, const CsConnector *b)
{
  if (a->kind == CS_CONNECTOR_STUD || b->kind == CS_CONNECTOR_STUD)
    return CS_CONNECTOR_STUD;
  return cs_connector_is_female (a) ? b->kind : a->kind;
}

float
cs_connector_distance (const CsConnector *connector, CsVec3 point)
{
  float depth =
    cs_vec3_dot (cs_vec3_sub (point, connector->frame.origin), cs_connector_direction (connector));

  return cs_vec3_distance (point, cs_connector_point (connector, CLAMP (depth, 0, connector->length)));
}
