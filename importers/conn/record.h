/* The layout of a .conn record, for the reader and the writer. docs/connectors.md has it as a table. */
#pragma once

#include "collision/joints/connector.h"

typedef enum {
  CS_RECORD_AXLE, /* Any rod or bore */
  CS_RECORD_BALL,
  CS_RECORD_HOLE_GRID,
  CS_RECORD_STUD_GRID,
  CS_RECORD_FIXED,
  CS_RECORD_GEAR, /* Its layout is not known */
  CS_RECORD_HINGE,
  CS_RECORD_RAIL,
  CS_RECORD_SLIDER,
  CS_N_RECORD_KINDS,
} CsRecordKind;

/* Offsets in a record. */
enum {
  CS_AT_SUBTYPE = 2,
  CS_AT_FRAME = 4,
  CS_AT_FIELDS = 52,
  CS_AT_START_CLOSED = 52,
  CS_AT_END_CLOSED = 53,
  CS_AT_LENGTH = 54,
  CS_AT_GRIPS = 58,
  CS_AT_NEEDS_GRIP = 59,
  CS_AT_LAST_ROW = 52,
  CS_AT_LAST_COLUMN = 54,
  CS_AT_NODES = 56,
};

/* A node is a code and then its cover, which counts the quarters around it that the part fills. */
#define CS_NODE_BYTES 4

typedef enum {
  CS_NODE_NOTHING = -1,
  CS_NODE_FILLER = 0,
  CS_NODE_FLAT = 3, /* A corner between studs */
  CS_NODE_PLAIN = 10,
  CS_NODE_HOLLOW = 20,
  CS_NODE_POST = 30,
} CsNodeCode;

/* The subtypes of grids. */
enum {
  CS_GRID_BRICK = 0,
  CS_GRID_PLATE = 1,
  CS_GRID_PIN_HOLE = 2,
  CS_GRID_STUDS = 23
};

/* A whole record within a file's bytes. */
typedef struct {
  CsRecordKind kind;
  const guint8 *data;
  gsize size;
} CsRecord;

static inline gboolean
cs_record_is_grid (CsRecordKind kind)
{
  return kind == CS_RECORD_HOLE_GRID || kind == CS_RECORD_STUD_GRID;
}

/* The size of a record of @kind, without any nodes. */
gsize cs_record_base_size (CsRecordKind kind);

/* Sets @record to the one at @offset of @bytes. If there is none that can be read, it sets @problem to a new
 * message, unless the file ends there. */
gboolean cs_record_find (GBytes *bytes, gsize offset, CsRecord *record, char **problem);

/* Little-endian numbers at @at. */
int cs_get_i16 (const guint8 *at);
float cs_get_f32 (const guint8 *at);
void cs_put_i16 (guint8 *at, int value);
void cs_put_f32 (guint8 *at, float value);

CsTransform cs_record_get_frame (const guint8 *record);
void cs_record_put_frame (guint8 *record, const CsTransform *frame);

/* Appends a record of @size bytes that is all zeros after its frame, and returns it. */
guint8 *cs_record_append (GByteArray *file, CsRecordKind kind, int subtype, const CsTransform *frame,
                          gsize size);

/* What the subtype of an axle record stands for. */
typedef struct {
  int subtype;
  CsConnectorKind kind;
  float radius;
} CsAxleType;

/* NULL for a subtype that is not known, and for a connector that has none. */
const CsAxleType *cs_axle_type_for_subtype (int subtype);
const CsAxleType *cs_axle_type_for_connector (const CsConnector *connector);
