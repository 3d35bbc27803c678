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

static void
add_ref (CsLineReader *reader, guint32 color, const float *v, CsText name)
{
  CsLdrawBlock *block = reader->block;
  CsLdrawRef ref = {
    .transform = { .axes = { { v[3], v[6], v[9] }, { v[4], v[7], v[10] }, { v[5], v[8], v[11] } },
                   .origin = { v[0], v[1], v[2] } },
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
add_face (CsLineReader *reader, guint32 color, const float *v, gsize second)
{
  CsLdrawBlock *block = reader->block;
  gsize swap = reader->bfc.clockwise != FALSE;

  block->faces = CS_GROW (block->faces, block->n_faces);
  block->faces[block->n_faces++] = (CsFace){
    .points = { point_at (v, 0), point_at (v, second + swap), point_at (v, second + 1 - swap) },
    .color = color,
    .two_sided = !reader->bfc.certified || reader->bfc.no_clip,
  };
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
  } else if (type == 3 || type == 4) {
    add_face (reader, color, v, 1);
    if (type == 4)
      add_face (reader, color, v, 2);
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
