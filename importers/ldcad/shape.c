#include "importers/ldcad/shape.h"

#include "collision/joints/connector.h"

typedef struct {
  const CsSnap *snap;
  CsTransform frame;                        /* A rotation, at the shape's start */
  CsSection sections[CS_MAX_SNAP_SECTIONS]; /* Scaled */
  float length;
  GArray *connectors;
} Shape;

/* Sections of one shape and radius in a row, with the collars and lips among and around them. */
typedef struct {
  CsSection core;
  float from;
  float to;
  gboolean is_for_pins; /* It has a collar or a lip */
  CsConnectorFlags ends;
} Run;

static gboolean
is_near (float a, float b)
{
  return fabsf (a - b) <= 0.3f;
}

/* Adds one that starts at @from and runs towards @to, which may be less. */
static CsConnector *
add (const Shape *shape, CsConnectorKind kind, float from, float to)
{
  CsConnector connector = cs_connector_new (kind, CS_SOURCE_LDCAD, shape->frame.origin, cs_vec3_unit (1));
  CsTransform local = cs_transform_scaling (to < from ? cs_vec3 (1, -1, -1) : cs_vec3_splat (1));

  local.origin.y = -from;
  connector.frame = cs_transform_compose (&shape->frame, &local);
  connector.length = fabsf (to - from);
  connector.group = shape->snap->group;
  g_array_append_val (shape->connectors, connector);
  return &g_array_index (shape->connectors, CsConnector, shape->connectors->len - 1);
}

static void
add_span (const Shape *shape, CsConnectorKind kind, const Run *run)
{
  CsConnector *connector = add (shape, kind, run->from, run->to);

  connector->radius = run->core.radius;
  connector->flags = run->ends;
}

static void
add_male (const Shape *shape, const Run *run)
{
  gboolean is_wide = is_near (run->core.radius, CS_STUD_RADIUS),
           is_narrow = is_near (run->core.radius, CS_BAR_RADIUS);
  gboolean is_backwards = run->ends == CS_CONNECTOR_END_CLOSED;
  float tip = is_backwards ? run->from : run->to,
        towards_foot = is_backwards ? CS_STUD_HEIGHT : -CS_STUD_HEIGHT;
  float foot = is_backwards ? run->to : run->from;

  if (is_wide && run->core.shape == CS_SECTION_CROSS)
    add_span (shape, CS_CONNECTOR_AXLE, run);
  else if (is_wide && run->to - run->from < 6.5f && (run->from == 0 || run->to == shape->length))
    add (shape, CS_CONNECTOR_STUD, foot, foot - towards_foot)->flags =
      shape->snap->id == g_str_hash ("studo") ? CS_CONNECTOR_HOLLOW : 0;
  else if (is_wide && run->is_for_pins)
    add_span (shape, CS_CONNECTOR_PIN, run);
  else if (is_narrow && shape->snap->id == g_str_hash ("stud3"))
    add (shape, CS_CONNECTOR_POST, tip, tip + towards_foot);
  else
    add_span (shape, is_narrow ? CS_CONNECTOR_BAR : CS_CONNECTOR_ROD, run);
}

/* Each open end of a bore as wide as a stud is a socket, if it is also an end of the whole shape. */
static void
add_female (const Shape *shape, const Run *run)
{
  gboolean is_wide = is_near (run->core.radius, CS_STUD_RADIUS);
  CsConnectorFlags flags = run->is_for_pins ? CS_CONNECTOR_AT_PIN_HOLE : 0;

  if (is_wide && run->core.shape == CS_SECTION_CROSS) {
    add_span (shape, CS_CONNECTOR_AXLE_HOLE, run);
    return;
  }
  if (is_wide && run->from == 0 && !(run->ends & CS_CONNECTOR_START_CLOSED))
    add (shape, CS_CONNECTOR_SOCKET, 0, CS_STUD_HEIGHT)->flags = flags;
  if (is_wide && run->to == shape->length && !(run->ends & CS_CONNECTOR_END_CLOSED))
    add (shape, CS_CONNECTOR_SOCKET, run->to, run->to - CS_STUD_HEIGHT)->flags = flags;

  if (is_wide && run->is_for_pins)
    add_span (shape, CS_CONNECTOR_PIN_HOLE, run);
  else if (!is_wide || (run->ends == 0 && run->to - run->from >= 8))
    add_span (shape,
              is_near (run->core.radius, CS_BAR_RADIUS) ? CS_CONNECTOR_BAR_HOLE : CS_CONNECTOR_ROD_HOLE, run);
}

static gboolean
is_pin_shaft (const Shape *shape, guint index)
{
  return index < shape->snap->n_sections && shape->sections[index].shape == CS_SECTION_ROUND &&
         is_near (shape->sections[index].radius, CS_STUD_RADIUS);
}

static gboolean
is_collar_or_lip (const Shape *shape, guint index)
{
  CsSection section = shape->sections[index];

  return (section.shape == CS_SECTION_LIP && shape->snap->n_sections > 1) ||
         (section.shape == CS_SECTION_ROUND && is_near (section.radius, 8) && section.length <= 4.1f &&
          (is_pin_shaft (shape, index - 1) || is_pin_shaft (shape, index + 1)));
}

static void
add_run (const Shape *shape, Run run)
{
  if (run.from == 0 && shape->snap->start_closed)
    run.ends |= CS_CONNECTOR_START_CLOSED;
  if (run.to == shape->length && shape->snap->end_closed)
    run.ends |= CS_CONNECTOR_END_CLOSED;
  if (run.core.radius > 0 && run.to > run.from)
    (shape->snap->is_male ? add_male : add_female) (shape, &run);
}

static void
add_cylinder (const Shape *shape)
{
  Run run = { 0 };

  for (guint i = 0; i < shape->snap->n_sections; i++) {
    CsSection section = shape->sections[i];
    gboolean is_trim = is_collar_or_lip (shape, i);

    if (!is_trim && run.core.radius > 0 &&
        ((section.shape == CS_SECTION_CROSS) != (run.core.shape == CS_SECTION_CROSS) ||
         !is_near (section.radius, run.core.radius))) {
      add_run (shape, run);
      run = (Run){ .from = run.to, .to = run.to };
    }

    /* A collar between two shafts stops a pin from either side, so each side is a pin. */
    if (is_trim && shape->snap->is_male && section.radius > 7.5f && run.core.radius > 0 &&
        is_pin_shaft (shape, i + 1)) {
      float middle = run.to + section.length / 2;

      add_run (shape, (Run){ run.core, run.from, middle, TRUE, run.ends | CS_CONNECTOR_END_CLOSED });
      run = (Run){ .from = middle, .to = run.to, .ends = CS_CONNECTOR_START_CLOSED };
    }
    if (!is_trim)
      run.core = section;
    run.is_for_pins |= is_trim;
    run.to += section.length;
  }
  add_run (shape, run);
}

/* The two common balls get Studio's keys. Any other shape with no group fits only one of its own size. */
static void
add_generic (const Shape *shape)
{
  float radius = shape->sections->radius;
  CsConnector *connector = add (shape, shape->snap->is_sphere ? CS_CONNECTOR_BALL : CS_CONNECTOR_FIXED, 0, 0);

  connector->key = shape->snap->is_male;
  if (!shape->snap->is_sphere)
    return;
  connector->radius = radius;
  if (is_near (radius, CS_TECHNIC_BALL_RADIUS) ||
      (is_near (radius, CS_TOW_BALL_RADIUS) && connector->group == 0)) {
    connector->key += is_near (radius, CS_TOW_BALL_RADIUS) ? CS_KEY_TOW_BALL : CS_KEY_TECHNIC_BALL;
    connector->group = 0;
  } else if (connector->group == 0) {
    connector->group = (guint) lrintf (10 * fabsf (radius)) + 1;
  }
}

void
cs_snap_to_connectors (const CsSnap *snap, const CsTransform *frame, GArray *connectors)
{
  CsVec3 scale = cs_transform_lengths (frame);
  Shape shape = { snap, cs_connector_get_motion (&(CsConnector){ .frame = *frame }),
                  .connectors = connectors };

  if (!cs_transform_is_finite (frame) || !(scale.y > 1e-3f) ||
      !(cs_vec3_largest (cs_vec3_max (scale, cs_vec3_abs (frame->origin))) < CS_MAX_CONNECTOR_REACH))
    return;
  for (guint i = 0; i < snap->n_sections; i++) {
    shape.sections[i] = snap->sections[i];
    shape.sections[i].radius *= snap->widens ? scale.x : 1;
    shape.sections[i].length *= snap->stretches ? scale.y : 1;
    shape.length += shape.sections[i].length;
  }
  if (snap->is_centred)
    shape.frame.origin = cs_vec3_mul_add (shape.frame.origin, shape.frame.axes[1], shape.length / 2);

  if (snap->kind == CS_SNAP_CYLINDER)
    add_cylinder (&shape);
  else if (snap->kind == CS_SNAP_CLIP)
    add_span (&shape, CS_CONNECTOR_CLIP, &(Run){ .core = shape.sections[0], .to = shape.length });
  else if (snap->kind == CS_SNAP_FINGERS)
    add (&shape, CS_CONNECTOR_HINGE, shape.length / 2, shape.length / 2)->key = snap->is_male;
  else if (snap->kind == CS_SNAP_GENERIC)
    add_generic (&shape);
}
