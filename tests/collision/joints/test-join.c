#include "collision/joints/join.h"
#include "tests/support.h"

#define UP cs_vec3 (0, -1, 0)

static CsConnector
at (CsConnectorKind kind, float x, float y, CsVec3 direction)
{
  return cs_connector_new (kind, CS_SOURCE_GEOMETRY, cs_vec3 (x, y, 0), direction);
}

static gboolean
fit (CsConnector a, CsConnector b)
{
  g_assert_cmpint (!cs_connectors_fit (&a, &b), ==, !cs_connectors_fit (&b, &a));
  return cs_connectors_fit (&a, &b);
}

static gboolean
kinds_fit (CsConnectorKind a, CsConnectorKind b)
{
  return fit (at (a, 0, 0, UP), at (b, 0, 0, UP));
}

static void
test_fits (void)
{
  CsConnector open = at (CS_CONNECTOR_STUD, 0, 0, UP), left = at (CS_CONNECTOR_HINGE, 0, 0, UP), right = left;

  g_assert_true (kinds_fit (CS_CONNECTOR_STUD, CS_CONNECTOR_SOCKET));
  g_assert_true (kinds_fit (CS_CONNECTOR_AXLE, CS_CONNECTOR_PIN_HOLE));
  g_assert_true (kinds_fit (CS_CONNECTOR_BAR, CS_CONNECTOR_CLIP));
  g_assert_false (kinds_fit (CS_CONNECTOR_PIN, CS_CONNECTOR_AXLE_HOLE));
  g_assert_false (kinds_fit (CS_CONNECTOR_ROD, CS_CONNECTOR_CLIP));
  g_assert_false (kinds_fit (CS_CONNECTOR_POST, CS_CONNECTOR_STUD));
  open.flags = CS_CONNECTOR_HOLLOW;
  g_assert_true (fit (open, at (CS_CONNECTOR_POST, 0, 0, UP)));

  left.key = -176;
  right.key = -175;
  g_assert_true (fit (left, right));
  g_assert_false (fit (left, left));
}

/* Two 1 x 2 bricks go together in seven ways, with either on top. */
static void
test_ways (void)
{
  const CsConnector brick[] = { at (CS_CONNECTOR_STUD, -10, 0, UP), at (CS_CONNECTOR_STUD, 10, 0, UP),
                                at (CS_CONNECTOR_SOCKET, -10, 24, UP), at (CS_CONNECTOR_SOCKET, 10, 24, UP) };
  g_autoptr (GArray) joins = cs_list_joins ((CsConnectors){ brick, 4 }, (CsConnectors){ brick, 4 });

  g_assert_cmpuint (joins->len, ==, 14);
  assert_vec3 (g_array_index (joins, CsJoin, 0).placement.axes[0], 1, 0, 0, 1e-6);
  for (guint i = 0; i < joins->len; i++) {
    const CsJoin *join = &g_array_index (joins, CsJoin, i);
    CsVec3 seat = brick[join->fixed].frame.origin;

    assert_vec3 (cs_transform_point (&join->placement, brick[join->moving].frame.origin), seat.x, seat.y,
                 seat.z, 1e-4);
  }
}

static void
test_snapping (void)
{
  CsConnector stud = at (CS_CONNECTOR_STUD, 0, 0, UP), socket = at (CS_CONNECTOR_SOCKET, 0, 24, UP);
  CsTransform place = cs_transform_rotation (cs_vec3_unit (2), 4);
  CsJoin join;

  place.origin = cs_vec3 (1, -26, 2);
  g_assert_true (
    cs_find_near_join ((CsConnectors){ &stud, 1 }, (CsConnectors){ &socket, 1 }, &place, 5, &join));
  assert_vec3 (join.placement.origin, 0, -24, 0, 1e-3);
  assert_vec3 (join.placement.axes[1], 0, 1, 0, 1e-5);
  place.origin.x = 12;
  g_assert_false (
    cs_find_near_join ((CsConnectors){ &stud, 1 }, (CsConnectors){ &socket, 1 }, &place, 5, &join));
}

static void
test_sliding (void)
{
  CsConnector hole = at (CS_CONNECTOR_PIN_HOLE, 0, 0, cs_vec3_unit (0)),
              rod = at (CS_CONNECTOR_AXLE, 0, 0, cs_vec3_unit (0));
  CsTransform place = cs_transform_translation (cs_vec3 (3, 1, 0));
  CsJoin join;

  g_assert_true (cs_find_near_join ((CsConnectors){ &hole, 1 }, (CsConnectors){ &rod, 1 }, &place, 5, &join));
  assert_vec3 (join.placement.origin, 3, 0, 0, 1e-4);

  /* A collar stops at the mouth. */
  rod.flags = CS_CONNECTOR_START_CLOSED;
  g_assert_true (cs_find_near_join ((CsConnectors){ &hole, 1 }, (CsConnectors){ &rod, 1 }, &place, 5, &join));
  assert_vec3 (join.placement.origin, 0, 0, 0, 1e-4);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/join/kinds-fit-their-counterparts", test_fits);
  test_add ("/join/each-way-is-listed-once", test_ways);
  test_add ("/join/a-near-part-snaps-upright", test_snapping);
  test_add ("/join/a-rod-slides-as-far-as-its-collar", test_sliding);
  return g_test_run ();
}
