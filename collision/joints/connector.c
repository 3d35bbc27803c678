#include "collision/joints/connector.h"

/* Two connectors that are nearer than this, in LDU, are in one place. */
#define SAME_PLACE 0.5f

static const struct {
  const char *name;
  float length;
  float radius;
  gboolean is_female;
} kinds[CS_N_CONNECTOR_KINDS] = {
  [CS_CONNECTOR_STUD] = { "stud", CS_STUD_HEIGHT, CS_STUD_RADIUS, FALSE },
  [CS_CONNECTOR_SOCKET] = { "socket", CS_STUD_HEIGHT, CS_STUD_RADIUS, TRUE },
  [CS_CONNECTOR_POST] = { "post", CS_STUD_HEIGHT, CS_BAR_RADIUS, FALSE },
  [CS_CONNECTOR_PIN] = { "pin", 20, CS_STUD_RADIUS, FALSE },
  [CS_CONNECTOR_PIN_HOLE] = { "pin-hole", 20, CS_STUD_RADIUS, TRUE },
  [CS_CONNECTOR_AXLE] = { "axle", 20, CS_STUD_RADIUS, FALSE },
  [CS_CONNECTOR_AXLE_HOLE] = { "axle-hole", 20, CS_STUD_RADIUS, TRUE },
  [CS_CONNECTOR_BAR] = { "bar", 20, CS_BAR_RADIUS, FALSE },
  [CS_CONNECTOR_CLIP] = { "clip", 8, CS_BAR_RADIUS, TRUE },
  [CS_CONNECTOR_BAR_HOLE] = { "bar-hole", 8, CS_BAR_RADIUS, TRUE },
  [CS_CONNECTOR_ROD] = { "rod", 12, CS_STUD_RADIUS, FALSE },
  [CS_CONNECTOR_ROD_HOLE] = { "rod-hole", 12, CS_STUD_RADIUS, TRUE },
  [CS_CONNECTOR_HINGE] = { "hinge", 0, 4, FALSE },
  [CS_CONNECTOR_BALL] = { "ball", 0, CS_TOW_BALL_RADIUS, FALSE },
  [CS_CONNECTOR_FIXED] = { "fixed", 0, 3, FALSE },
  [CS_CONNECTOR_SLIDER] = { "slider", 20, 2, FALSE },
};

CsTransform
cs_frame_along (CsVec3 direction)
{
  CsVec3 y = cs_vec3_sub (cs_vec3_splat (0), direction);
  CsVec3 hint = cs_vec3_unit (fabsf (y.x) < 0.9f ? 0 : 2);
  CsVec3 x = cs_vec3_normalize (cs_vec3_mul_add (hint, y, -cs_vec3_dot (hint, y)));

  return (CsTransform){ .axes = { x, y, cs_vec3_cross (x, y) } };
}

CsConnector
cs_connector_new (CsConnectorKind kind, CsConnectorSource source, CsVec3 position, CsVec3 direction)
{
  CsConnector connector = { .kind = kind,
                            .source = source,
                            .frame = cs_frame_along (direction),
                            .length = kinds[kind].length,
                            .radius = kinds[kind].radius };

  connector.frame.origin = position;
  return connector;
}

const char *
cs_connector_kind_name (CsConnectorKind kind)
{
  return kinds[kind].name;
}

const char *
cs_connector_source_name (CsConnectorSource source)
{
  static const char *const names[] = { "studio", "ldcad", "geometry" };

  return names[source];
}

gboolean
cs_connector_is_female (const CsConnector *connector)
{
  return cs_connector_is_keyed (connector) ? (connector->key & 1) == 0 : kinds[connector->kind].is_female;
}

gboolean
cs_connector_equal (const CsConnector *a, const CsConnector *b)
{
  for (int axis = 0; axis < 3; axis++) {
    if (!cs_vec3_equal (a->frame.axes[axis], b->frame.axes[axis]))
      return FALSE;
  }
  return a->kind == b->kind && a->flags == b->flags && cs_vec3_equal (a->frame.origin, b->frame.origin) &&
         a->length == b->length && a->radius == b->radius && a->key == b->key && a->group == b->group;
}

static CsVec3
middle_of (const CsConnector *connector)
{
  return cs_connector_point (connector, connector->length / 2);
}

gboolean
cs_connector_coincides (const CsConnector *a, const CsConnector *b)
{
  float alignment;

  if (a->kind != b->kind || a->key != b->key || a->group != b->group ||
      fabsf (a->length - b->length) > SAME_PLACE || fabsf (a->radius - b->radius) > SAME_PLACE ||
      cs_vec3_distance (middle_of (a), middle_of (b)) > SAME_PLACE)
    return FALSE;
  alignment = cs_vec3_dot (cs_connector_direction (a), cs_connector_direction (b));
  return (cs_connector_is_node (a) ? alignment : fabsf (alignment)) > 0.99f;
}

CsTransform
cs_connector_get_motion (const CsConnector *connector)
{
  CsVec3 y = cs_vec3_neg (cs_connector_direction (connector));
  CsVec3 z = cs_vec3_normalize (cs_vec3_cross (connector->frame.axes[0], y));
  CsTransform frame = cs_vec3_length (z) > 0 ? (CsTransform){ .axes = { cs_vec3_cross (y, z), y, z } }
                                             : cs_frame_along (cs_vec3_neg (y));

  frame.origin = connector->frame.origin;
  return frame;
}

CsConnector
cs_connector_placed (CsConnector connector, const CsTransform *placement)
{
  connector.frame = cs_transform_compose (placement, &connector.frame);
  return connector;
}

typedef struct {
  float place; /* Along a direction that no row of studs is at right angles to */
  guint index;
} Entry;

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return (first->place > second->place) - (first->place < second->place);
}

/* An Entry for each of @connectors, in order of place. Those that coincide are then near each other. */
static GArray *
line_up (CsConnectors connectors)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (Entry), connectors.len);

  for (guint i = 0; i < connectors.len; i++) {
    Entry entry = { cs_vec3_dot (middle_of (&connectors.items[i]), cs_vec3 (0.73f, 0.53f, 0.431f)), i };

    g_array_append_val (order, entry);
  }
  g_array_sort (order, compare_entries);
  return order;
}

void
cs_connectors_remove_repeats (GArray *connectors)
{
  CsConnector *items = (CsConnector *) connectors->data;
  g_autoptr (GArray) order = line_up ((CsConnectors){ items, connectors->len });
  g_autofree gboolean *repeated = g_new0 (gboolean, connectors->len);
  guint n_kept = 0;

  for (guint i = 0; i < order->len; i++) {
    const Entry *entry = &g_array_index (order, Entry, i);

    for (guint k = 1;
         i + k < order->len && !repeated[entry->index] && entry[k].place - entry->place <= SAME_PLACE; k++) {
      if (cs_connector_coincides (&items[entry->index], &items[entry[k].index]))
        repeated[MAX (entry->index, entry[k].index)] = TRUE;
    }
  }
  for (guint i = 0; i < connectors->len; i++) {
    if (!repeated[i])
      items[n_kept++] = items[i];
  }
  g_array_set_size (connectors, n_kept);
}

GArray *
cs_list_unmatched_studs (CsConnectors these, CsConnectors those)
{
  g_autoptr (GArray) these_order = line_up (these);
  g_autoptr (GArray) those_order = line_up (those);
  const Entry *others = (const Entry *) those_order->data;
  g_autofree gboolean *matched = g_new0 (gboolean, these.len);
  GArray *unmatched = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0, first = 0; i < these.len; i++) {
    const Entry *entry = &g_array_index (these_order, Entry, i);

    while (first < those.len && others[first].place < entry->place - SAME_PLACE)
      first++;
    for (guint k = first;
         k < those.len && !matched[entry->index] && others[k].place <= entry->place + SAME_PLACE; k++)
      matched[entry->index] =
        cs_connector_coincides (&these.items[entry->index], &those.items[others[k].index]);
  }
  for (guint i = 0; i < these.len; i++) {
    if (these.items[i].kind == CS_CONNECTOR_STUD && !matched[i])
      g_array_append_val (unmatched, i);
  }
  return unmatched;
}

static int
compare_connectors (gconstpointer a, gconstpointer b)
{
  static const int axes[] = { 1, 2, 0 };
  const CsConnector *first = a, *second = b;
  int order = (int) first->kind - (int) second->kind;

  for (guint i = 0; i < G_N_ELEMENTS (axes) && order == 0; i++) {
    float one = roundf (cs_vec3_get (first->frame.origin, axes[i])),
          other = roundf (cs_vec3_get (second->frame.origin, axes[i]));

    order = (one > other) - (one < other);
  }
  return order;
}

void
cs_connectors_sort (GArray *connectors)
{
  g_array_sort (connectors, compare_connectors);
}

gboolean
cs_connectors_have (CsConnectors connectors, CsConnectorKind kind)
{
  for (guint i = 0; i < connectors.len; i++) {
    if (connectors.items[i].kind == kind)
      return TRUE;
  }
  return FALSE;
}
