#include "importers/conn/conn.h"
#include "importers/conn/record.h"
#include "importers/io/limits.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static CsConnector
connector_at (CsConnectorKind kind, const CsTransform *frame, guint number)
{
  CsConnector connector = cs_connector_new (kind, CS_SOURCE_STUDIO, frame->origin, cs_vec3_unit (1));

  connector.frame = *frame;
  connector.record = number;
  return connector;
}

static void
read_grid (CsConnectorSet *set, CsRecord record, const CsTransform *frame, guint number)
{
  guint n_columns = (guint) cs_get_i16 (record.data + CS_AT_LAST_COLUMN) + 1;
  guint n_nodes = (guint) ((record.size - CS_AT_NODES) / CS_NODE_BYTES);
  gboolean has_studs = record.kind == CS_RECORD_STUD_GRID;

  for (guint node = 0; node < n_nodes && set->len <= CS_MAX_CONNECTORS; node++) {
    int code = cs_get_i16 (record.data + CS_AT_NODES + CS_NODE_BYTES * (gsize) node);
    guint row = node / n_columns, column = node % n_columns;
    CsConnector connector;

    if (code != CS_NODE_PLAIN && code != CS_NODE_HOLLOW && (code != CS_NODE_POST || has_studs))
      continue;
    connector = connector_at (has_studs              ? CS_CONNECTOR_STUD
                              : code == CS_NODE_POST ? CS_CONNECTOR_POST
                                                     : CS_CONNECTOR_SOCKET,
                              frame, number);
    connector.frame.origin =
      cs_transform_point (frame, cs_vec3 (CS_HALF_STUD * (float) column, 0, -CS_HALF_STUD * (float) row));
    connector.node = node;
    connector.flags = code == CS_NODE_HOLLOW ? CS_CONNECTOR_HOLLOW : 0;
    if (!has_studs && cs_get_i16 (record.data + CS_AT_SUBTYPE) == CS_GRID_PLATE)
      connector.flags |= CS_CONNECTOR_SHALLOW;
    if (!has_studs && cs_get_i16 (record.data + CS_AT_SUBTYPE) == CS_GRID_PIN_HOLE)
      connector.flags |= CS_CONNECTOR_AT_PIN_HOLE;
    cs_connector_set_add (set, connector);
  }
}

static CsConnector
read_axle (CsRecord record, const CsTransform *frame, guint number)
{
  int subtype = cs_get_i16 (record.data + CS_AT_SUBTYPE);
  const CsAxleType *type = cs_axle_type_for_subtype (subtype);
  CsConnector connector = connector_at (type != NULL  ? type->kind
                                        : subtype & 1 ? CS_CONNECTOR_ROD
                                                      : CS_CONNECTOR_ROD_HOLE,
                                        frame, number);

  if (connector.kind == CS_CONNECTOR_BAR_HOLE && record.data[CS_AT_GRIPS] != 0)
    connector.kind = CS_CONNECTOR_CLIP;
  if (type != NULL)
    connector.radius = type->radius;
  return connector;
}

static CsConnector
read_single (CsRecord record, const CsTransform *frame, guint number)
{
  static const CsConnectorKind kinds[CS_N_RECORD_KINDS] = {
    [CS_RECORD_BALL] = CS_CONNECTOR_BALL,     [CS_RECORD_FIXED] = CS_CONNECTOR_FIXED,
    [CS_RECORD_HINGE] = CS_CONNECTOR_HINGE,   [CS_RECORD_RAIL] = CS_CONNECTOR_SLIDER,
    [CS_RECORD_SLIDER] = CS_CONNECTOR_SLIDER,
  };
  CsConnector connector = record.kind == CS_RECORD_AXLE ? read_axle (record, frame, number)
                                                        : connector_at (kinds[record.kind], frame, number);

  if (cs_connector_is_keyed (&connector))
    connector.key = cs_get_i16 (record.data + CS_AT_SUBTYPE);
  if (record.kind == CS_RECORD_BALL && (connector.key & ~1) == CS_KEY_TECHNIC_BALL)
    connector.radius = CS_TECHNIC_BALL_RADIUS;
  if (record.kind == CS_RECORD_RAIL) {
    connector.length = cs_get_f32 (record.data + CS_AT_FIELDS);
  } else if (cs_connector_is_span (&connector)) {
    connector.length = cs_get_f32 (record.data + CS_AT_LENGTH);
    connector.flags = (record.data[CS_AT_START_CLOSED] != 0 ? CS_CONNECTOR_START_CLOSED : 0) |
                      (record.data[CS_AT_END_CLOSED] != 0 ? CS_CONNECTOR_END_CLOSED : 0);
  }
  return connector;
}

/* Real files have axes that are not quite perpendicular, or are left-handed, and Studio takes them. */
static gboolean
is_usable (const CsTransform *frame)
{
  return cs_transform_is_finite (frame) &&
         cs_vec3_largest (cs_vec3_abs (frame->origin)) < CS_MAX_CONNECTOR_REACH &&
         cs_vec3_largest (cs_transform_lengths (frame)) < CS_MAX_CONNECTOR_REACH &&
         cs_vec3_length (frame->axes[1]) > 1e-3f;
}

static gboolean
read_record (CsConnectorSet *set, CsRecord record, guint number)
{
  CsTransform frame = cs_record_get_frame (record.data);
  CsConnector connector;

  if (!is_usable (&frame))
    return FALSE;
  if (cs_record_is_grid (record.kind)) {
    read_grid (set, record, &frame, number);
    return TRUE;
  }
  connector = read_single (record, &frame, number);
  if (!(fabsf (connector.length) < CS_MAX_CONNECTOR_REACH))
    return FALSE;
  cs_connector_set_add (set, connector);
  return TRUE;
}

CsConnectorSet *
cs_conn_parse (GBytes *bytes, const char *path)
{
  CsConnectorSet *set = cs_connector_set_new (path);
  g_autofree char *problem = NULL;
  guint number = 0, n_bad = 0;
  CsRecord record;

  set->base.bytes = g_bytes_ref (bytes);
  for (gsize at = 0; cs_record_find (bytes, at, &record, &problem); at += record.size) {
    if (!read_record (set, record, ++number) && n_bad++ < CS_MAX_REPEATS)
      cs_diagnostics_add (&set->base.problems, CS_CODE_PARSE_ERROR, path, 0,
                          _ ("The record at byte %u has no usable place, direction or length"), (guint) at);
    if (set->len > CS_MAX_CONNECTORS) {
      set->len = CS_MAX_CONNECTORS;
      cs_diagnostics_add (&set->base.problems, CS_CODE_LIMIT_EXCEEDED, path, 0,
                          _ ("The record at byte %u takes the file past %u connectors, which is the limit"),
                          (guint) at, CS_MAX_CONNECTORS);
      break;
    }
  }
  cs_diagnostics_add_rest (&set->base.problems, CS_CODE_PARSE_ERROR, path, n_bad);
  if (g_bytes_get_size (bytes) >= 4 && memcmp (g_bytes_get_data (bytes, NULL), "!!HS", 4) == 0)
    cs_diagnostics_add (&set->base.problems, CS_CODE_CONNECTORS_VERSIONED, path, 0,
                        _ ("The file starts with “!!HS” at byte 0, so it is in Studio's versioned form, "
                           "whose layout is not known"));
  else if (problem != NULL)
    cs_diagnostics_add (&set->base.problems, CS_CODE_PARSE_ERROR, path, 0, "%s", problem);
  return set;
}

CsConnectorSet *
cs_conn_load (const CsAsset *asset)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = cs_asset_read_raw (asset, CS_READ_ALL, &error);
  CsConnectorSet *set;

  if (bytes != NULL)
    return cs_conn_parse (bytes, asset->path);
  set = cs_connector_set_new (asset->path);
  cs_problem_add_error (&set->base.problems, asset->path, error);
  return set;
}
