#include "importers/conn/grid.h"

#include "importers/conn/record.h"

/* A grid reaches at most this many nodes from its first connector. The largest real one is as wide. */
#define MAX_REACH 100

typedef struct {
  const CsConnector *connector;
  int row;
  int column;
} Member;

typedef struct {
  guint8 *nodes;
  int n_columns;
  gboolean has_studs;
} Grid;

static int
subtype_of (const CsConnector *node)
{
  if (node->kind == CS_CONNECTOR_STUD)
    return CS_GRID_STUDS;
  return node->flags & CS_CONNECTOR_AT_PIN_HOLE ? CS_GRID_PIN_HOLE
         : node->flags & CS_CONNECTOR_SHALLOW   ? CS_GRID_PLATE
                                                : CS_GRID_BRICK;
}

/* Whether @node lies on the lattice of @first, and where. */
static gboolean
find_place (const CsConnector *first, const CsTransform *frame, const CsConnector *node, Member *member)
{
  CsVec3 local = cs_vec3_scale (
    cs_transform_transposed (frame, cs_vec3_sub (node->frame.origin, frame->origin)), 1 / CS_HALF_STUD);
  CsVec3 nearest = cs_vec3 (roundf (local.x), 0, roundf (local.z));

  if (subtype_of (node) != subtype_of (first) || !(cs_vec3_distance (local, nearest) < 0.01f) ||
      cs_vec3_largest (cs_vec3_abs (nearest)) > MAX_REACH ||
      cs_vec3_dot (cs_connector_direction (node), cs_connector_direction (first)) < 0.9999f)
    return FALSE;
  *member = (Member){ node, (int) -nearest.z, (int) nearest.x };
  return TRUE;
}

static guint8 *
node_at (Grid grid, int row, int column)
{
  return grid.nodes + CS_NODE_BYTES * (gsize) (row * grid.n_columns + column);
}

/* Around a stud, the middles of the square's sides are covered whatever lies beyond, and its corners are
 * flat. */
static void
add_square (Grid grid, int row, int column)
{
  for (int down = -1; down <= 1; down++) {
    for (int across = -1; across <= 1; across++) {
      guint8 *node = node_at (grid, row + down, column + across);
      gboolean is_corner = down != 0 && across != 0;
      int cover = cs_get_i16 (node + 2) + (is_corner ? 1 : grid.has_studs ? 4 : 2);

      cs_put_i16 (node, is_corner && grid.has_studs ? CS_NODE_FLAT : CS_NODE_FILLER);
      cs_put_i16 (node + 2, MIN (cover, 4));
    }
  }
}

static void
append_grid (GByteArray *file, CsTransform frame, const Member *members, guint n_members)
{
  int top = 0, left = 0, bottom = 0, right = 0, n_nodes;
  Grid grid = { .has_studs = members->connector->kind == CS_CONNECTOR_STUD };
  guint8 *record;

  for (const Member *member = members; member < members + n_members; member++) {
    top = MIN (top, member->row - 1);
    bottom = MAX (bottom, member->row + 1);
    left = MIN (left, member->column - 1);
    right = MAX (right, member->column + 1);
  }
  frame.origin =
    cs_transform_point (&frame, cs_vec3 (CS_HALF_STUD * (float) left, 0, -CS_HALF_STUD * (float) top));
  grid.n_columns = right - left + 1;
  n_nodes = (bottom - top + 1) * grid.n_columns;
  record =
    cs_record_append (file, grid.has_studs ? CS_RECORD_STUD_GRID : CS_RECORD_HOLE_GRID,
                      subtype_of (members->connector), &frame, CS_AT_NODES + CS_NODE_BYTES * (gsize) n_nodes);
  cs_put_i16 (record + CS_AT_LAST_ROW, bottom - top);
  cs_put_i16 (record + CS_AT_LAST_COLUMN, right - left);
  grid.nodes = record + CS_AT_NODES;

  for (int i = 0; i < n_nodes; i++)
    cs_put_i16 (node_at (grid, 0, i), CS_NODE_NOTHING);
  for (const Member *member = members; member < members + n_members; member++) {
    if (member->connector->flags & CS_CONNECTOR_ON_SQUARE)
      add_square (grid, member->row - top, member->column - left);
  }
  for (const Member *member = members; member < members + n_members; member++) {
    guint8 *node = node_at (grid, member->row - top, member->column - left);

    cs_put_i16 (node, member->connector->kind == CS_CONNECTOR_POST     ? CS_NODE_POST
                      : member->connector->flags & CS_CONNECTOR_HOLLOW ? CS_NODE_HOLLOW
                                                                       : CS_NODE_PLAIN);
    cs_put_i16 (node + 2, 4);
  }
}

void
cs_conn_append_grids (GByteArray *file, const GArray *nodes)
{
  const CsConnector *items = (const CsConnector *) nodes->data;
  g_autofree gboolean *placed = g_new0 (gboolean, nodes->len);
  g_autofree Member *members = g_new (Member, nodes->len);

  for (guint i = 0; i < nodes->len; i++) {
    CsTransform frame = cs_connector_get_motion (&items[i]);
    guint n_members = 1;

    if (placed[i])
      continue;
    members[0] = (Member){ &items[i], 0, 0 };
    for (guint k = i + 1; k < nodes->len; k++) {
      if (!placed[k] && find_place (&items[i], &frame, &items[k], &members[n_members])) {
        placed[k] = TRUE;
        n_members++;
      }
    }
    append_grid (file, frame, members, n_members);
  }
}
