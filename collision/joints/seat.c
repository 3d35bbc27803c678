#include "collision/joints/seat.h"

#include "collision/joints/join.h"

/* A stud is also a short rod, and a socket a short hole. Each holds in what has its radius. */
static gboolean
grips_by_radius (const CsConnector *male, const CsConnector *female, const CsSeatRules *rules)
{
  if (male->group != 0 || female->group != 0 || fabsf (male->radius - female->radius) > rules->same_radius)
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

gboolean
cs_connectors_hold (const CsConnector *a, const CsConnector *b, const CsSeatRules *rules)
{
  return cs_connectors_fit (a, b) || grips_by_radius (a, b, rules) || grips_by_radius (b, a, rules);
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
cs_match_connectors (const CsConnector *fixed, const CsConnector *moving, const CsSeatRules *rules,
                     CsVec3 *move)
{
  float alignment = cs_vec3_dot (cs_connector_direction (fixed), cs_connector_direction (moving));
  gboolean has_span = cs_connector_is_span (fixed) || cs_connector_is_span (moving);

  if (!has_span) {
    gboolean is_turned_right = cs_connector_is_node (fixed) ? alignment >= rules->min_alignment
                                                            : fixed->kind != CS_CONNECTOR_HINGE ||
                                                                fabsf (alignment) >= rules->min_alignment;

    *move = cs_vec3_sub (fixed->frame.origin, moving->frame.origin);
    return is_turned_right && cs_connectors_fit (fixed, moving) ? CS_MATCH_FITS : CS_MATCH_NONE;
  }
  if (fabsf (alignment) < rules->min_alignment ||
      cs_connector_is_female (fixed) == cs_connector_is_female (moving) ||
      line_up (fixed, moving, move) < rules->min_grip - 0.01f)
    return CS_MATCH_NONE;
  if (cs_connectors_hold (fixed, moving, rules))
    return CS_MATCH_FITS;
  return cs_connector_is_span (fixed) && cs_connector_is_span (moving) &&
             cs_vec3_length (*move) <= rules->play &&
             (cs_connector_is_female (fixed) ? moving->radius - fixed->radius
                                             : fixed->radius - moving->radius) > -rules->same_radius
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
cs_connectors_measure_grip (const CsConnector *a, const CsConnector *b)
{
  return line_up (a, b, &(CsVec3){ 0 });
}

float
cs_connector_distance (const CsConnector *connector, CsVec3 point)
{
  float depth =
    cs_vec3_dot (cs_vec3_sub (point, connector->frame.origin), cs_connector_direction (connector));

  return cs_vec3_distance (point, cs_connector_point (connector, CLAMP (depth, 0, connector->length)));
}

/* The lip at a pin's tip springs out behind its hole, or in the groove between two. */
CsVec3
cs_connectors_find_way_home (const CsConnector *fixed, const CsConnector *moving)
{
  const CsConnector *pin = fixed->kind == CS_CONNECTOR_PIN ? fixed : moving,
                    *hole = pin == fixed ? moving : fixed;
  CsVec3 axis = cs_connector_direction (pin);
  float start = cs_vec3_dot (cs_vec3_sub (hole->frame.origin, pin->frame.origin), axis);
  float spare = pin->length - hole->length;

  if (pin->kind != CS_CONNECTOR_PIN || hole->kind != CS_CONNECTOR_PIN_HOLE ||
      !(pin->flags & CS_CONNECTOR_START_CLOSED))
    return cs_vec3_splat (0);
  if (cs_vec3_dot (axis, cs_connector_direction (hole)) < 0)
    start -= hole->length;
  return cs_vec3_scale (axis, (CLAMP (start, fminf (spare, 0), fmaxf (spare, 0)) - start) *
                                (pin == fixed ? 1 : -1));
}
