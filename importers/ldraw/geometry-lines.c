#include "importers/ldraw/geometry-lines.h"

#include "collision/base/grow.h"

#include <glib/gi18n-lib.h>

void
cs_bfc_read (CsBfc *bfc, CsText rest)
{
  while (rest.len > 0) {
    if (cs_text_take_word (&rest, "INVERTNEXT")) {
      bfc->invert_next = TRUE;
    } else if (cs_text_take_word (&rest, "CERTIFY")) {
      bfc->certified = TRUE;
    } else if (cs_text_take_word (&rest, "NOCERTIFY")) {
      bfc->certified = FALSE;
    } else if (cs_text_take_word (&rest, "CW")) {
      bfc->clockwise = TRUE;
    } else if (cs_text_take_word (&rest, "CCW")) {
      bfc->clockwise = FALSE;
    } else if (cs_text_take_word (&rest, "CLIP")) {
      bfc->no_clip = FALSE;
    } else if (cs_text_take_word (&rest, "NOCLIP")) {
      bfc->no_clip = TRUE;
    } else {
      cs_text_take_field (&rest);
    }
  }
}

static guint
intern_name (CsLineReader *reader, CsText name)
{
  CsLdrawBlock *block = reader->block;
  g_autofree char *spelled = cs_text_to_utf8 (name);
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (reader->names, spelled));

  if (position > 0)
    return position - 1;
  g_hash_table_insert (reader->names, spelled, GUINT_TO_POINTER (block->n_names + 1));
  block->names = CS_GROW (block->names, block->n_names);
  block->names[block->n_names] =
    (CsLdrawName){ .spelled = g_steal_pointer (&spelled), .key = cs_text_fold_name (name) };
  return block->n_names++;
}

/* A line has the origin, and then the matrix row by row. */
static CsTransform
transform_of (const float v[12])
{
  return (CsTransform){ .axes = { { v[3], v[6], v[9] }, { v[4], v[7], v[10] }, { v[5], v[8], v[11] } },
                        .origin = { v[0], v[1], v[2] } };
}

static void
add_ref (CsLineReader *reader, guint32 color, const float *v, CsText name)
{
  CsLdrawBlock *block = reader->block;
  CsLdrawRef ref = {
    .transform = transform_of (v),
    .color = color,
    .name = intern_name (reader, name),
    .line = reader->line,
    .step = reader->step,
    .run = reader->run,
    .invert = reader->bfc.invert_next,
    .cull = reader->bfc.certified && !reader->bfc.no_clip,
  };

  block->refs = CS_GROW (block->refs, block->n_refs);
  block->refs[block->n_refs++] = ref;
}

static CsVec3
point_at (const float *v, gsize i)
{
  return cs_vec3 (v[3 * i], v[3 * i + 1], v[3 * i + 2]);
}

static void
add_face (CsLineReader *reader, guint32 color, CsVec3 a, CsVec3 b, CsVec3 c)
{
  CsLdrawBlock *block = reader->block;

  block->faces = CS_GROW (block->faces, block->n_faces);
  block->faces[block->n_faces++] = (CsFace){
    .points = { a, reader->bfc.clockwise ? c : b, reader->bfc.clockwise ? b : c },
    .color = color,
    .two_sided = !reader->bfc.certified || reader->bfc.no_clip,
  };
}

/* Whether the triangles a b c and a c d lie back to back, so that they are not the quad's two halves. */
static gboolean
folds_over (CsVec3 a, CsVec3 b, CsVec3 c, CsVec3 d)
{
  CsVec3 diagonal = cs_vec3_sub (c, a);
  CsVec3 first = cs_vec3_cross (cs_vec3_sub (b, a), diagonal),
         second = cs_vec3_cross (diagonal, cs_vec3_sub (d, a));
  float dot = cs_vec3_dot (first, second);

  return dot < 0 && dot < -0.9f * cs_vec3_length (first) * cs_vec3_length (second);
}

/* A quad should be convex, with its corners in order, but viewers forgive it if it is not. One that is dented
 * is cut along its other diagonal. One whose outline crosses itself, a bow tie, has two corners swapped, and
 * then nothing tells which side is the front. */
static void
add_quad (CsLineReader *reader, guint32 color, CsVec3 a, CsVec3 b, CsVec3 c, CsVec3 d)
{
  CsLdrawBlock *block = reader->block;

  if (!folds_over (a, b, c, d)) {
    add_face (reader, color, a, b, c);
    add_face (reader, color, a, c, d);
  } else if (!folds_over (b, c, d, a)) {
    add_face (reader, color, b, c, d);
    add_face (reader, color, b, d, a);
  } else {
    gboolean swaps_last = !folds_over (a, b, d, c);

    add_face (reader, color, a, swaps_last ? b : c, swaps_last ? d : b);
    add_face (reader, color, a, swaps_last ? d : b, swaps_last ? c : d);
    block->faces[block->n_faces - 2].two_sided = block->faces[block->n_faces - 1].two_sided = TRUE;
  }
}

static void
add_line (CsLineReader *reader, int type, guint32 color, const float *v)
{
  CsLdrawBlock *block = reader->block;

  block->n_lines++;
  if (reader->reading.detail != CS_DETAIL_FULL)
    return;
  if (type == 2) {
    block->edges = CS_GROW (block->edges, block->n_edges);
    block->edges[block->n_edges++] = (CsEdge){ { point_at (v, 0), point_at (v, 1) }, color };
  } else {
    block->contours = CS_GROW (block->contours, block->n_contours);
    block->contours[block->n_contours++] =
      (CsContour){ { point_at (v, 0), point_at (v, 1) }, { point_at (v, 2), point_at (v, 3) }, color };
  }
}

/* Studio writes type 5 lines without their controls, mostly in its edge colour, -2. They still mark a surface
 * as smooth, so they get controls on opposite sides, with which they never show. */
static void
add_seam (CsLineReader *reader, guint32 color, float v[12])
{
  for (int i = 0; i < 3; i++) {
    v[6 + i] = v[i] + 0.3f * (float) (i + 1);
    v[9 + i] = v[i] - 0.3f * (float) (i + 1);
  }
  add_line (reader, 5, color, v);
}

static gboolean
take_color (CsText *rest, guint32 offset, guint32 *color)
{
  gint64 code;

  if (!cs_text_take_integer (rest, &code))
    return FALSE;
  /* Studio writes -1 and -2 for the main and edge colours. */
  *color = code == -1 ? CS_LDRAW_MAIN_COLOR : code == -2 ? CS_LDRAW_EDGE_COLOR : (guint32) code;
  if (code >= 0 && code <= 0xffffff && code != CS_LDRAW_MAIN_COLOR)
    *color += offset;
  return TRUE;
}

static char *
expected (const char *what, CsText rest)
{
  g_autofree char *found = cs_text_excerpt (cs_text_take_field (&rest));

  /* Translators: the first %s is a phrase such as "a colour number". */
  return *found != '\0' ? g_strdup_printf (_ ("Expected %s, but found “%s”"), what, found)
                        : g_strdup_printf (_ ("Expected %s, but the line ends"), what);
}

/* Returns NULL on success, or else a message on what was expected. Numbers after the coordinates, such as
 * Studio's UVs, are passed over. */
static char *
read_geometry (CsLineReader *reader, int type, CsText rest)
{
  static const guint counts[] = { [1] = 12, [2] = 6, [3] = 9, [4] = 12, [5] = 12 };
  float v[12] = { 0 };
  CsText after_color = rest;
  gboolean may_be_short =
    type == 5 && (reader->reading.short_contours || cs_text_take_word (&after_color, "-2"));
  gboolean finite = TRUE, is_short;
  guint32 color;
  guint n;

  if (!take_color (&rest, reader->reading.color_offset, &color))
    return expected (_ ("a colour number"), rest);
  n = cs_text_take_floats (&rest, v, counts[type]);
  is_short = may_be_short && n == 6 && rest.len == 0;
  if (n < counts[type] && !is_short) {
    g_autofree char *what =
      g_strdup_printf (_ ("number %u of the %u on a type %d line"), n + 1, counts[type], type);

    return expected (what, rest);
  }
  for (guint i = 0; i < G_N_ELEMENTS (v); i++)
    finite &= isfinite (v[i]) != 0;
  if (!finite)
    return g_strdup (_ ("Expected finite numbers"));

  if (type == 1) {
    if (rest.len == 0)
      return expected (_ ("a file name"), rest);
    add_ref (reader, color, v, cs_text_trim (rest));
  } else if (type == 3) {
    add_face (reader, color, point_at (v, 0), point_at (v, 1), point_at (v, 2));
  } else if (type == 4) {
    add_quad (reader, color, point_at (v, 0), point_at (v, 1), point_at (v, 2), point_at (v, 3));
  } else if (is_short) {
    add_seam (reader, color, v);
  } else {
    add_line (reader, type, color, v);
  }
  return NULL;
}

char *
cs_line_reader_add (CsLineReader *reader, CsText line)
{
  CsText rest = line;
  CsText field = cs_text_take_field (&rest);
  int type = field.len == 1 ? field.data[0] - '0' : -1;
  char *problem = type >= 1 && type <= 5 ? read_geometry (reader, type, rest)
                                         : expected (_ ("a line type from 0 to 5"), line);

  reader->bfc.invert_next = FALSE;
  return problem;
}

gboolean
cs_ldraw_read_placement (CsText line, CsTransform *transform, CsText *numbers)
{
  float v[12];
  guint32 color;

  if (!cs_text_take_word (&line, "1") || !take_color (&line, 0, &color))
    return FALSE;
  numbers->data = line.data;
  if (cs_text_take_floats (&line, v, G_N_ELEMENTS (v)) < G_N_ELEMENTS (v))
    return FALSE;
  numbers->len = (gsize) (line.data - numbers->data);
  *transform = transform_of (v);
  return TRUE;
}
