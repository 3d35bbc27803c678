#include "importers/conn/conn.h"
#include "importers/conn/grid.h"
#include "importers/conn/record.h"

typedef struct {
  GByteArray *file;
  const CsConnectorSet *set;
  GHashTable *by_place; /* From a record and a node to the first connector of @set that claims them */
  gboolean *written;    /* Parallel to @set */
} Writer;

static guint
hash_place (gconstpointer key)
{
  const CsConnector *connector = key;

  return connector->record * 10007 + connector->node;
}

static gboolean
is_same_place (gconstpointer a, gconstpointer b)
{
  const CsConnector *first = a, *second = b;

  return first->record == second->record && first->node == second->node;
}

gboolean
cs_conn_can_hold (const CsConnector *connector)
{
  if (connector->record > 0)
    return TRUE;
  if (cs_connector_is_keyed (connector))
    return connector->group == 0 && (connector->key & ~1) != 0;
  return connector->group == 0 &&
         (cs_connector_is_node (connector) || cs_axle_type_for_connector (connector) != NULL);
}

static void
put_span (guint8 *record, const CsConnector *connector)
{
  record[CS_AT_START_CLOSED] = (connector->flags & CS_CONNECTOR_START_CLOSED) != 0;
  record[CS_AT_END_CLOSED] = (connector->flags & CS_CONNECTOR_END_CLOSED) != 0;
  cs_put_f32 (record + CS_AT_LENGTH, connector->length);
}

static void
append_single (GByteArray *file, const CsConnector *connector)
{
  static const CsRecordKind kinds[CS_N_CONNECTOR_KINDS] = {
    [CS_CONNECTOR_HINGE] = CS_RECORD_HINGE,
    [CS_CONNECTOR_BALL] = CS_RECORD_BALL,
    [CS_CONNECTOR_FIXED] = CS_RECORD_FIXED,
    [CS_CONNECTOR_SLIDER] = CS_RECORD_SLIDER,
  };
  const CsAxleType *type = cs_axle_type_for_connector (connector);
  CsRecordKind kind = kinds[connector->kind];
  guint8 *record = cs_record_append (file, kind, type != NULL ? type->subtype : connector->key,
                                     &connector->frame, cs_record_base_size (kind));

  if (cs_connector_is_span (connector))
    put_span (record, connector);
  if (connector->kind == CS_CONNECTOR_CLIP)
    record[CS_AT_GRIPS] = TRUE;
  if (connector->kind == CS_CONNECTOR_BAR)
    record[CS_AT_NEEDS_GRIP] = (connector->flags & CS_CONNECTOR_BOTH_CLOSED) == CS_CONNECTOR_BOTH_CLOSED;
}

/* A record that was moved or turned keeps its other fields, such as a hinge's limits. */
static void
copy_single (const Writer *writer, CsRecord record, const CsConnector *old)
{
  const CsConnector *now = g_hash_table_lookup (writer->by_place, old);
  guint8 *copy;

  if (now == NULL || now->kind != old->kind)
    return;
  writer->written[now - writer->set->items] = TRUE;
  g_byte_array_append (writer->file, record.data, (guint) record.size);
  if (cs_connector_equal (now, old))
    return;
  copy = writer->file->data + writer->file->len - record.size;
  cs_record_put_frame (copy, &now->frame);
  if (cs_connector_is_keyed (now))
    cs_put_i16 (copy + CS_AT_SUBTYPE, now->key);
  if (record.kind == CS_RECORD_RAIL)
    cs_put_f32 (copy + CS_AT_FIELDS, now->length);
  else if (cs_connector_is_span (now))
    put_span (copy, now);
}

/* A node that was changed or deleted leaves a filler in its grid, and a grid with none left goes. */
static void
copy_grid (const Writer *writer, CsRecord record, CsConnectors old)
{
  guint start = writer->file->len, n_kept = 0;

  g_byte_array_append (writer->file, record.data, (guint) record.size);
  for (guint i = 0; i < old.len; i++) {
    const CsConnector *now = g_hash_table_lookup (writer->by_place, &old.items[i]);

    if (now != NULL && cs_connector_equal (now, &old.items[i])) {
      writer->written[now - writer->set->items] = TRUE;
      n_kept++;
    } else {
      cs_put_i16 (writer->file->data + start + CS_AT_NODES + CS_NODE_BYTES * (gsize) old.items[i].node,
                  CS_NODE_FILLER);
    }
  }
  if (n_kept == 0)
    g_byte_array_set_size (writer->file, start);
}

/* Returns the offset at which the records that can be read end. */
static gsize
copy_records (const Writer *writer, GBytes *bytes)
{
  g_autoptr (CsConnectorSet) original = cs_conn_parse (bytes, NULL);
  g_autofree char *problem = NULL;
  guint first = 0, number = 0;
  CsRecord record;
  gsize at = 0;

  for (; cs_record_find (bytes, at, &record, &problem); at += record.size) {
    guint count = 0;

    number++;
    while (first + count < original->len && original->items[first + count].record == number)
      count++;
    if (count == 0)
      g_byte_array_append (writer->file, record.data, (guint) record.size);
    else if (cs_record_is_grid (record.kind))
      copy_grid (writer, record, (CsConnectors){ &original->items[first], count });
    else
      copy_single (writer, record, &original->items[first]);
    first += count;
  }
  return at;
}

GBytes *
cs_conn_write (const CsConnectorSet *set)
{
  g_autoptr (GHashTable) by_place = g_hash_table_new (hash_place, is_same_place);
  g_autofree gboolean *written = g_new0 (gboolean, set->len);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (CsConnector));
  const Writer writer = { g_byte_array_new (), set, by_place, written };
  GBytes *bytes = cs_attachment_get_own_bytes (&set->base);
  gsize end;

  for (guint i = set->len; i-- > 0;) {
    if (set->items[i].record > 0)
      g_hash_table_add (by_place, &set->items[i]);
  }
  end = bytes != NULL ? copy_records (&writer, bytes) : 0;
  for (guint i = 0; i < set->len; i++) {
    if (!written[i] && cs_connector_is_node (&set->items[i]) && cs_conn_can_hold (&set->items[i]))
      g_array_append_val (nodes, set->items[i]);
  }
  cs_conn_append_grids (writer.file, nodes);
  for (guint i = 0; i < set->len; i++) {
    if (!written[i] && !cs_connector_is_node (&set->items[i]) && cs_conn_can_hold (&set->items[i]))
      append_single (writer.file, &set->items[i]);
  }
  if (bytes != NULL && end < g_bytes_get_size (bytes))
    g_byte_array_append (writer.file, (const guint8 *) g_bytes_get_data (bytes, NULL) + end,
                         (guint) (g_bytes_get_size (bytes) - end));
  return g_byte_array_free_to_bytes (writer.file);
}
