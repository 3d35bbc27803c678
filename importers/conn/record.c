#include "importers/conn/record.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Of two for one connector, the first is written. A clip is a bar hole that grips. */
static const CsAxleType axle_types[] = {
  { 2, CS_CONNECTOR_PIN_HOLE, 6 },  { 3, CS_CONNECTOR_PIN, 6 },  { 5, CS_CONNECTOR_PIN, 6 },
  { 6, CS_CONNECTOR_AXLE_HOLE, 6 }, { 7, CS_CONNECTOR_AXLE, 6 }, { 9, CS_CONNECTOR_AXLE, 6 },
  { 10, CS_CONNECTOR_ROD_HOLE, 6 }, { 11, CS_CONNECTOR_ROD, 6 }, { 12, CS_CONNECTOR_BAR_HOLE, 4 },
  { 12, CS_CONNECTOR_CLIP, 4 },     { 13, CS_CONNECTOR_BAR, 4 }, { 15, CS_CONNECTOR_BAR, 4 },
  { 14, CS_CONNECTOR_ROD_HOLE, 2 }, { 17, CS_CONNECTOR_ROD, 2 },
};

const CsAxleType *
cs_axle_type_for_subtype (int subtype)
{
  for (guint i = 0; i < G_N_ELEMENTS (axle_types); i++) {
    if (axle_types[i].subtype == subtype)
      return &axle_types[i];
  }
  return NULL;
}

const CsAxleType *
cs_axle_type_for_connector (const CsConnector *connector)
{
  for (guint i = 0; i < G_N_ELEMENTS (axle_types); i++) {
    if (axle_types[i].kind == connector->kind && fabsf (axle_types[i].radius - connector->radius) <= 0.3f)
      return &axle_types[i];
  }
  return NULL;
}

gsize
cs_record_base_size (CsRecordKind kind)
{
  static const gsize sizes[CS_N_RECORD_KINDS] = { 60, 52, 56, 56, 54, 0, 69, 56, 59 };

  return sizes[kind];
}

gboolean
cs_record_find (GBytes *bytes, gsize offset, CsRecord *record, char **problem)
{
  gsize total;
  const guint8 *data = g_bytes_get_data (bytes, &total);
  guint left = (guint) (total - offset), at = (guint) offset;
  int kind = left >= 2 ? cs_get_i16 (data + offset) : CS_RECORD_BALL;
  guint64 size;

  if (left == 0)
    return FALSE;
  if (kind < 0 || kind >= CS_N_RECORD_KINDS || kind == CS_RECORD_GEAR) {
    *problem = g_strdup_printf (
      _ ("The record at byte %u is of the unknown kind %d, so the file cannot be read from there on"), at,
      kind);
    return FALSE;
  }
  data += offset;
  size = cs_record_base_size (kind);
  if (cs_record_is_grid (kind) && size <= left) {
    int last_row = cs_get_i16 (data + CS_AT_LAST_ROW), last_column = cs_get_i16 (data + CS_AT_LAST_COLUMN);

    if (last_row < 0 || last_column < 0) {
      *problem = g_strdup_printf (
        _ ("The grid at byte %u has a negative size, so the file cannot be read from there on"), at);
      return FALSE;
    }
    size += CS_NODE_BYTES * (guint64) (last_row + 1) * (guint64) (last_column + 1);
  }
  if (size > left) {
    *problem =
      g_strdup_printf (_ ("The file is cut short: the record at byte %u needs %.0f bytes, and has only %u"),
                       at, (double) size, left);
    return FALSE;
  }
  *record = (CsRecord){ kind, data, size };
  return TRUE;
}

int
cs_get_i16 (const guint8 *at)
{
  return (gint16) (at[0] | at[1] << 8);
}

float
cs_get_f32 (const guint8 *at)
{
  guint32 bits;
  float value;

  memcpy (&bits, at, sizeof bits);
  bits = GUINT32_FROM_LE (bits);
  memcpy (&value, &bits, sizeof value);
  return value;
}

void
cs_put_i16 (guint8 *at, int value)
{
  at[0] = (guint8) value;
  at[1] = (guint8) ((guint) value >> 8);
}

void
cs_put_f32 (guint8 *at, float value)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);
  bits = GUINT32_TO_LE (bits);
  memcpy (at, &bits, sizeof bits);
}

CsTransform
cs_record_get_frame (const guint8 *record)
{
  CsVec3 rows[4];

  for (gsize i = 0; i < 4; i++) {
    const guint8 *at = record + CS_AT_FRAME + 12 * i;

    rows[i] = cs_vec3 (cs_get_f32 (at), cs_get_f32 (at + 4), cs_get_f32 (at + 8));
  }
  return (CsTransform){ { rows[0], rows[1], rows[2] }, rows[3] };
}

void
cs_record_put_frame (guint8 *record, const CsTransform *frame)
{
  for (gsize i = 0; i < 12; i++)
    cs_put_f32 (record + CS_AT_FRAME + 4 * i,
                cs_vec3_get (i < 9 ? frame->axes[i / 3] : frame->origin, (int) (i % 3)) + 0.0f);
}

guint8 *
cs_record_append (GByteArray *file, CsRecordKind kind, int subtype, const CsTransform *frame, gsize size)
{
  guint8 *record;

  g_byte_array_set_size (file, file->len + (guint) size);
  record = memset (file->data + file->len - size, 0, size);
  cs_put_i16 (record, (int) kind);
  cs_put_i16 (record + CS_AT_SUBTYPE, subtype);
  cs_record_put_frame (record, frame);
  return record;
}
