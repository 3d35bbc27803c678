#include "src/paint/glyphs.h"

/* How far the arrow of a stud, a socket or a post reaches, in LDU: out of a stud, but not through a tile. */
#define ARROW_LENGTH 7.8f
#define HEAD_LENGTH 3.4f

#define SIDES 16
#define COARSE_SIDES 4

/* Each is about the Y axis, with a radius of 1. The first four are 2 thick, and the others run from 0 to -1.
 */
typedef enum {
  PIECE_DISC,
  PIECE_RING,
  PIECE_OPEN_RING,
  PIECE_CROSS,
  PIECE_SHAFT,
  PIECE_HEAD,
  N_PIECES,
} Piece;

struct CsGlyphs {
  CsSurface *pieces[N_PIECES];
};

/* A corner of the outline that is turned about the axis. */
typedef struct {
  float radius;
  float y;
} Corner;

static CsVec3
turned (Corner corner, Piece piece, int side, int n_sides)
{
  float angle = (piece == PIECE_OPEN_RING ? 1.5f : 2.0f) * (float) G_PI * (float) side / (float) n_sides;

  return cs_vec3 (corner.radius * cosf (angle), corner.y, corner.radius * sinf (angle));
}

static void
add_quad (CsMesh *mesh, const CsVec3 corners[4])
{
  for (int i = 1; i <= 2; i++) {
    if (cs_vec3_distance (corners[0], corners[i]) > 0 && cs_vec3_distance (corners[i], corners[i + 1]) > 0 &&
        cs_vec3_distance (corners[0], corners[i + 1]) > 0)
      cs_mesh_add_triangle (mesh, corners[0], corners[i], corners[i + 1]);
  }
}

static void
add_cross (CsMesh *mesh)
{
  for (int bar = 0; bar < 2; bar++) {
    CsVec3 half = bar == 0 ? cs_vec3 (1, 1, 0.25f) : cs_vec3 (0.25f, 1, 1);

    for (int face = 0; face < 6; face++) {
      CsVec3 corners[4];

      for (int i = 0; i < 4; i++) {
        corners[i] = cs_vec3_with (cs_vec3_splat (face < 3 ? 1 : -1), (face + 1) % 3, i < 2 ? 1 : -1);
        corners[i] = cs_vec3_mul (cs_vec3_with (corners[i], (face + 2) % 3, i % 3 == 0 ? 1 : -1), half);
      }
      add_quad (mesh, corners);
    }
  }
}

static CsSurface *
piece_new (Piece piece, int n_sides)
{
  static const Corner outlines[N_PIECES][4] = {
    [PIECE_DISC] = { { 0, 1 }, { 1, 1 }, { 1, -1 }, { 0, -1 } },
    [PIECE_RING] = { { 0.76f, 1 }, { 1, 1 }, { 1, -1 }, { 0.76f, -1 } },
    [PIECE_OPEN_RING] = { { 0.7f, 1 }, { 1, 1 }, { 1, -1 }, { 0.7f, -1 } },
    [PIECE_SHAFT] = { { 0, 0 }, { 1, 0 }, { 1, -1 }, { 0, -1 } },
    [PIECE_HEAD] = { { 0, 0 }, { 1, 0 }, { 0, -1 }, { 0, -1 } },
  };
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  if (piece == PIECE_CROSS)
    add_cross (mesh);
  for (int i = 0; i < 4 * n_sides && piece != PIECE_CROSS; i++) {
    Corner from = outlines[piece][i % 4], to = outlines[piece][(i + 1) % 4];

    add_quad (mesh, (const CsVec3[]){
                      turned (from, piece, i / 4, n_sides), turned (to, piece, i / 4, n_sides),
                      turned (to, piece, i / 4 + 1, n_sides), turned (from, piece, i / 4 + 1, n_sides) });
  }
  mesh->bounds = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1));
  return cs_surface_new (mesh);
}

CsGlyphs *
cs_glyphs_new (void)
{
  CsGlyphs *glyphs = g_new (CsGlyphs, 1);

  for (Piece piece = 0; piece < N_PIECES; piece++) {
    glyphs->pieces[piece] = piece_new (piece, piece >= PIECE_SHAFT ? SIDES / 2 : SIDES);
    glyphs->pieces[piece]->coarser = piece_new (piece, COARSE_SIDES);
    glyphs->pieces[piece]->coarser->error = 0.3f;
  }
  return glyphs;
}

void
cs_glyphs_free (CsGlyphs *glyphs)
{
  for (Piece piece = 0; piece < N_PIECES; piece++)
    cs_surface_unref (glyphs->pieces[piece]);
  g_free (glyphs);
}

CsColor
cs_connector_color (const CsConnector *connector)
{
  return cs_connector_is_keyed (connector)    ? 0x13b5b1ffu
         : cs_connector_is_female (connector) ? 0xe040c8ffu
                                              : 0x2f7dffffu;
}

typedef struct {
  const CsGlyphs *glyphs;
  CsPicture *picture;
  CsTransform frame;
  CsColor color;
  CsFinish finish;
  float
    weight; /* Of its lines. A connector and its counterpart differ, or they would flicker in each other */
} Brush;

static void
add_piece (const Brush *brush, Piece piece, float depth, float radius, float length)
{
  CsTransform local = cs_transform_scaling (cs_vec3 (radius, length, radius));

  local.origin.y = -depth;
  local = cs_transform_compose (&brush->frame, &local);
  cs_picture_add_finished (brush->picture, brush->glyphs->pieces[piece], &local,
                           (CsPaint){ brush->color, brush->color }, brush->finish);
}

static void
add_arrow (const Brush *brush, float from, float to)
{
  float neck = MAX (to - HEAD_LENGTH, from + 0.1f);

  add_piece (brush, PIECE_SHAFT, from, 1.5f * brush->weight, neck - from);
  add_piece (brush, PIECE_HEAD, neck, 1.5f + brush->weight, HEAD_LENGTH);
}

/* A plate across the axis, a little wider than the plastic so that its rim shows: solid for what enters, and
 * a ring for what takes. */
static void
add_end (const Brush *brush, const CsConnector *connector, float depth)
{
  float radius = connector->radius + 0.9f;

  if (connector->kind == CS_CONNECTOR_AXLE || connector->kind == CS_CONNECTOR_AXLE_HOLE)
    add_piece (brush, PIECE_CROSS, depth, radius, 0.45f);
  if (connector->kind == CS_CONNECTOR_CLIP)
    add_piece (brush, PIECE_OPEN_RING, depth, radius + 0.5f, 0.5f);
  else if (connector->kind != CS_CONNECTOR_AXLE)
    add_piece (brush, cs_connector_is_female (connector) ? PIECE_RING : PIECE_DISC, depth, radius,
               1 - brush->weight);
}

/* From where to where along its axis the glyph reaches. */
static void
measure (const CsConnector *connector, float *from, float *to)
{
  gboolean is_centred = connector->kind == CS_CONNECTOR_HINGE || connector->kind == CS_CONNECTOR_BALL;

  *to = cs_connector_is_span (connector)       ? MAX (connector->length, 1)
        : connector->kind == CS_CONNECTOR_BALL ? connector->radius + 0.9f
                                               : ARROW_LENGTH;
  *from = is_centred ? -*to : 0;
}

void
cs_glyphs_paint (const CsGlyphs *glyphs, CsPicture *picture, const CsConnector *connector,
                 gboolean shows_through)
{
  Brush brush = { glyphs,
                  picture,
                  cs_connector_get_motion (connector),
                  cs_connector_color (connector),
                  shows_through ? CS_FINISH_SHOWS_THROUGH : CS_FINISH_SOLID,
                  cs_connector_is_female (connector) ? 0.4f : 0.6f };
  float from, to;

  measure (connector, &from, &to);
  add_arrow (&brush, from, to);
  if (connector->kind == CS_CONNECTOR_BALL) {
    for (int axis = 0; axis < 3; axis++) {
      add_piece (&brush, cs_connector_is_female (connector) ? PIECE_OPEN_RING : PIECE_RING, 0, to, 0.5f);
      brush.frame = cs_transform_compose (
        &brush.frame, &(CsTransform){ .axes = { { 0, 1, 0 }, { 0, 0, 1 }, { 1, 0, 0 } } });
    }
    return;
  }
  add_end (&brush, connector, 0);
  if (cs_connector_is_span (connector))
    add_end (&brush, connector, to);
}

CsTransform
cs_glyph_frame (const CsConnector *connector)
{
  CsTransform motion = cs_connector_get_motion (connector);
  float from, to, radius = connector->radius + 0.9f;

  measure (connector, &from, &to);
  return cs_aabb_frame ((CsAabb){ { -radius, -to - 0.5f, -radius }, { radius, 0.5f - from, radius } },
                        &motion);
}
