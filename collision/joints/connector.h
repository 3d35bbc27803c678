/* A connector is a place where a part holds on to another: a stud, a socket, a pin and so on. Lengths are in
 * LDU. */
#pragma once

#include "collision/base/index.h"
#include "collision/math/transform.h"

#define CS_STUD_RADIUS 6.0f
#define CS_STUD_HEIGHT 4.0f
#define CS_PLATE_HEIGHT 8.0f
#define CS_BRICK_HEIGHT 24.0f
#define CS_BAR_RADIUS 4.0f
#define CS_TOW_BALL_RADIUS 8.0f
#define CS_TECHNIC_BALL_RADIUS 12.7f

/* Studs stand twice this far apart, with the tubes and posts of a brick's underside in between. */
#define CS_HALF_STUD 10.0f

/* No part is anywhere near this large, so a greater coordinate or length is a mistake. */
#define CS_MAX_CONNECTOR_REACH 1e6f

typedef enum {
  CS_CONNECTOR_STUD,
  CS_CONNECTOR_SOCKET, /* Takes a stud */
  CS_CONNECTOR_POST,   /* Between two sockets. It enters an open stud */
  CS_CONNECTOR_PIN,
  CS_CONNECTOR_PIN_HOLE,
  CS_CONNECTOR_AXLE,
  CS_CONNECTOR_AXLE_HOLE,
  CS_CONNECTOR_BAR,
  CS_CONNECTOR_CLIP,
  CS_CONNECTOR_BAR_HOLE,
  CS_CONNECTOR_ROD, /* Any other cylinder, such as a minifigure's neck */
  CS_CONNECTOR_ROD_HOLE,
  CS_CONNECTOR_HINGE, /* This and the later kinds fit only their like, by key or by group */
  CS_CONNECTOR_BALL,
  CS_CONNECTOR_FIXED,
  CS_CONNECTOR_SLIDER,
  CS_N_CONNECTOR_KINDS,
} CsConnectorKind;

typedef enum {
  CS_SOURCE_STUDIO, /* A .conn file */
  CS_SOURCE_LDCAD,  /* The shadow library */
  CS_SOURCE_GEOMETRY,

} CsConnectorSource;

typedef enum {
  CS_CONNECTOR_START_CLOSED = 1 << 0, /* Nothing can slide past that end */
  CS_CONNECTOR_END_CLOSED = 1 << 1,
  CS_CONNECTOR_BOTH_CLOSED = CS_CONNECTOR_START_CLOSED | CS_CONNECTOR_END_CLOSED,
  CS_CONNECTOR_HOLLOW = 1 << 2,      /* An open stud, or a socket that is a tube */
  CS_CONNECTOR_ON_SQUARE = 1 << 3,   /* A stud or a socket has a flat square of 20 LDU around it */
  CS_CONNECTOR_SHALLOW = 1 << 4,     /* A socket of a plate, and not of a brick */
  CS_CONNECTOR_AT_PIN_HOLE = 1 << 5, /* A socket that is the mouth of a pin hole */
} CsConnectorFlags;

typedef struct {
  CsConnectorKind kind;
  CsConnectorSource source;
  CsConnectorFlags flags;

  /* It starts at the origin, which is a stud's foot and a socket's mouth, and runs along -Y. So a stud and
   * the socket that it is in point the same way. A hinge and a ball are centred on the origin. */
  CsTransform frame;
  float length;
  float radius;

  /* For a hinge and the later kinds. An odd key is male, and fits the even one below it. */
  int key;
  guint group; /* The hash of a name. Only connectors of one group fit; 0 for most */

  /* Where its file has it: the record's position plus one, or 0 for none; and the node of a grid. */
  guint record;
  guint node;
} CsConnector;

/* The connectors of one part, in its own space. */
typedef struct {
  const CsConnector *items;
  guint len;
} CsConnectors;

/* Studio's keys for the ball of a tow bar, for Technic's, and for the hinge brick, without
 * the bit for male. */
enum {
  CS_KEY_TOW_BALL = 2,
  CS_KEY_TECHNIC_BALL = 4,
  CS_KEY_HINGE_BRICK = 58,
};

/* A connector of the usual size for @kind, which runs from @position along the unit vector @direction. */
CsConnector cs_connector_new (CsConnectorKind kind, CsConnectorSource source, CsVec3 position,
                              CsVec3 direction);

/* A rotation whose -Y is the unit vector @direction. Its X is along an axis if it can be. */
CsTransform cs_frame_along (CsVec3 direction);

/* The name of @kind or of @source as in JSON, such as "pin-hole". */
const char *cs_connector_kind_name (CsConnectorKind kind);
const char *cs_connector_source_name (CsConnectorSource source);

static inline CsVec3
cs_connector_direction (const CsConnector *connector)
{
  return cs_vec3_normalize (cs_vec3_neg (connector->frame.axes[1]));
}

/* The point on its axis that is @distance from its start. */
static inline CsVec3
cs_connector_point (const CsConnector *connector, float distance)
{
  return cs_vec3_mul_add (connector->frame.origin, cs_connector_direction (connector), distance);
}

/* Whether it is a stud, a socket or a post: those have one place in each other, and do not slide. */
static inline gboolean
cs_connector_is_node (const CsConnector *connector)
{
  return connector->kind <= CS_CONNECTOR_POST;
}

static inline gboolean
cs_connector_is_keyed (const CsConnector *connector)
{
  return connector->kind >= CS_CONNECTOR_HINGE;
}

/* Whether it is a rod, a bore or a slider, whose length is its own. */
static inline gboolean
cs_connector_is_span (const CsConnector *connector)
{
  return connector->kind == CS_CONNECTOR_SLIDER ||
         !(cs_connector_is_node (connector) || cs_connector_is_keyed (connector));
}

/* Whether it takes another, rather than entering one. */
gboolean cs_connector_is_female (const CsConnector *connector);

/* Compares everything but the source and the place in a file. */
gboolean cs_connector_equal (const CsConnector *a, const CsConnector *b);

/* Whether they are of one kind and, but for rounding, in one place. */
gboolean cs_connector_coincides (const CsConnector *a, const CsConnector *b);

/* Its frame with perpendicular, right-handed unit axes, whatever its file has. */
CsTransform cs_connector_get_motion (const CsConnector *connector);

CsConnector cs_connector_placed (CsConnector connector, const CsTransform *placement);

/* Removes from @connectors, an array of CsConnector, each that coincides with an earlier one. */
void cs_connectors_remove_repeats (GArray *connectors);

/* The indices of the studs of @these that no stud of @those coincides with, as an array of guint. */
GArray *cs_list_unmatched_studs (CsConnectors these, CsConnectors those);

/* Sorts them by kind and then by place: from top to bottom, and row by row. */
void cs_connectors_sort (GArray *connectors);

gboolean cs_connectors_have (CsConnectors connectors, CsConnectorKind kind);
