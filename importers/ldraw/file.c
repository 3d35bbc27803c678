#include "importers/ldraw/file.h"

#include "collision/base/grow.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Back-face culling, as set by a block's "0 BFC" lines. */
typedef struct {
  gboolean certified;
  gboolean no_clip;
  gboolean clockwise;
  gboolean invert_next;
} Bfc;

typedef struct {
  CsLdrawFile *file;
  CsDetail detail;
  CsLines lines;
  CsLdrawBlock *block; /* NULL between blocks */
  GHashTable *names;   /* A key to its index in the block's names, plus one */
  Bfc bfc;
  guint kept_line; /* The number of the last line that was added to a collider block's text */
} Reader;

char *
cs_ldraw_read_description (CsText text)
{
  static const char *const commands[] = { "Name:", "Author:", "BFC", "STEP", "NOFILE", "//" };
  CsLines lines = cs_lines_begin (text);
  CsText line;

  while (cs_lines_next (&lines, &line) && cs_text_take_word (&line, "0")) {
    line = cs_text_trim (line);

    /* Part Designer starts even a single part with "0 FILE". */
    if (line.len == 0 || (lines.number <= 2 && line.len > 5 && memcmp (line.data, "FILE ", 5) == 0))
      continue;
    for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
      if (cs_text_take_word (&line, commands[i]))
        return g_strdup ("");
    }
    return line.data[0] == '!' ? g_strdup ("")
                               : cs_text_to_utf8 ((CsText){ line.data, MIN (line.len, 1024) });
  }
  return g_strdup ("");
}

static void
begin_block (Reader *reader)
{
  CsLdrawFile *file = reader->file;

  file->blocks = CS_GROW (file->blocks, file->n_blocks);
  reader->block = &file->blocks[file->n_blocks++];
  *reader->block = (CsLdrawBlock){ .description = cs_ldraw_read_description (reader->lines.rest) };
  reader->bfc = (Bfc){ 0 };
  g_hash_table_remove_all (reader->names);
}

static void
clear_block (CsLdrawBlock *block)
{
  for (guint i = 0; i < block->n_names; i++) {
    g_free (block->names[i].spelled);
    g_free (block->names[i].key);
  }
  g_free (block->name);
  g_free (block->description);
  if (block->collider != NULL)
    g_string_free (block->collider, TRUE);
  cs_diagnostics_clear (&block->problems);
  g_free (block->faces);
  g_free (block->edges);
  g_free (block->contours);
  g_free (block->refs);
  g_free (block->names);
}

static void
begin_named_block (Reader *reader, CsText name)
{
  CsLdrawFile *file = reader->file;
  const CsLdrawBlock *first = &file->blocks[0];
  g_autofree char *key = cs_text_fold_name (name);

  /* What comes before the first "0 FILE" is the main block only if it draws something. */
  if (file->n_blocks == 1 && first->name == NULL && first->n_faces + first->n_refs + first->n_lines == 0)
    clear_block (&file->blocks[--file->n_blocks]);
  begin_block (reader);
  reader->block->name = cs_text_to_utf8 (name);
  if (g_str_has_suffix (key, ".col")) {
    reader->block->collider = g_string_new (NULL);
    reader->block->collider_line = reader->kept_line = reader->lines.number;
  }
  if (!g_hash_table_contains (file->by_key, key))
    g_hash_table_insert (file->by_key, g_steal_pointer (&key), GUINT_TO_POINTER (file->n_blocks));
}

static void
read_bfc (Bfc *bfc, CsText rest)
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

static CsLdrawType
read_type (CsText rest)
{
  g_autofree char *type = cs_text_fold_name (cs_text_take_field (&rest));

  if (strstr (type, "model") != NULL)
    return CS_LDRAW_MODEL;
  return strstr (type, "primitive") != NULL || strstr (type, "subpart") != NULL ? CS_LDRAW_PRIMITIVE
                                                                                : CS_LDRAW_PART;
}

/* Whatever is not known is a comment. So are the "0 !:" lines of !TEXMAP, which leaves its fallback. */
static void
read_meta (Reader *reader, CsText rest)
{
  CsText command = cs_text_trim (rest);

  /* In any other letter case, "0 File ..." is a comment. */
  if (command.len > 5 && memcmp (command.data, "FILE", 4) == 0 && cs_text_take_word (&rest, "FILE")) {
    begin_named_block (reader, cs_text_trim (rest));
  } else if (cs_text_take_word (&rest, "NOFILE") || cs_text_take_word (&rest, "!DATA")) {
    reader->block = NULL;
  } else if (cs_text_take_word (&rest, "!COLOUR")) {
    if (reader->detail == CS_DETAIL_FULL)
      cs_palette_define (&reader->file->palette, rest);
  } else if (reader->block == NULL) {
    return;
  } else if (cs_text_take_word (&rest, "BFC")) {
    read_bfc (&reader->bfc, rest);
  } else if (reader->block->type == CS_LDRAW_UNTYPED && cs_text_take_word (&rest, "!LDRAW_ORG")) {
    reader->block->type = read_type (rest);
  }
}

static guint
intern_name (Reader *reader, CsText name)
{
  CsLdrawBlock *block = reader->block;
  g_autofree char *key = cs_text_fold_name (name);
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (reader->names, key));

  if (position > 0)
    return position - 1;
  block->names = CS_GROW (block->names, block->n_names);
  block->names[block->n_names] =
    (CsLdrawName){ cs_text_to_utf8 (name), g_steal_pointer (&key), reader->lines.number };
  g_hash_table_insert (reader->names, block->names[block->n_names].key,
                       GUINT_TO_POINTER (block->n_names + 1));
  return block->n_names++;
}

static void
add_ref (Reader *reader, guint32 color, const float *v, CsText name)
{
  CsLdrawBlock *block = reader->block;
  CsLdrawRef ref = {
    .transform = { .axes = { { v[3], v[6], v[9] }, { v[4], v[7], v[10] }, { v[5], v[8], v[11] } },
                   .origin = { v[0], v[1], v[2] } },
    .color = color,
    .name = intern_name (reader, name),
    .line = reader->lines.number,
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
add_face (Reader *reader, guint32 color, const float *v, gsize second)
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
add_line (Reader *reader, int type, guint32 color, const float *v)
{
  CsLdrawBlock *block = reader->block;

  block->n_lines++;
  if (reader->detail != CS_DETAIL_FULL)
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

/* Inside an .io, Studio writes type 5 lines without their controls. They still mark a surface as smooth, so
 * they get controls on opposite sides, with which they never show. */
static void
add_seam (Reader *reader, guint32 color, float v[12])
{
  for (int i = 0; i < 3; i++) {
    v[6 + i] = v[i] + 0.3f * (float) (i + 1);
    v[9 + i] = v[i] - 0.3f * (float) (i + 1);
  }
  add_line (reader, 5, color, v);
}

static gboolean
take_color (CsText *rest, guint32 *color)
{
  gint64 code;

  if (!cs_text_take_integer (rest, &code))
    return FALSE;
  /* Studio writes -1 and -2 for the main and edge colours. */
  *color = code == -1 ? CS_LDRAW_MAIN_COLOR : code == -2 ? CS_LDRAW_EDGE_COLOR : (guint32) code;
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
read_geometry (Reader *reader, int type, CsText rest)
{
  static const guint counts[] = { [1] = 12, [2] = 6, [3] = 9, [4] = 12, [5] = 12 };
  float v[12] = { 0 };
  CsText after_color = rest;
  gboolean is_studio_edge = type == 5 && cs_text_take_word (&after_color, "-2");
  gboolean finite = TRUE;
  guint32 color;
  guint n;

  if (!take_color (&rest, &color))
    return expected (_ ("a colour number"), rest);
  n = cs_text_take_floats (&rest, v, counts[type]);
  if (type == 5 && n == 6 && rest.len == 0 && is_studio_edge) {
    add_seam (reader, color, v);
    return NULL;
  }
  if (n < counts[type]) {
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
  } else {
    add_line (reader, type, color, v);
  }
  return NULL;
}

/* Appends @line to a collider block's text. Skipped lines become blank ones, so that line numbers stay
 * right. */
static void
keep_line (Reader *reader, CsText line)
{
  GString *text = reader->block->collider;

  while (++reader->kept_line < reader->lines.number)
    g_string_append_c (text, '\n');
  g_string_append_c (g_string_append_len (text, line.data, (gssize) line.len), '\n');
}

static char *
read_line (Reader *reader, CsText line)
{
  CsText rest = line;
  CsText field = cs_text_take_field (&rest);
  int type = field.len == 1 ? field.data[0] - '0' : -1;
  char *problem;

  if (type == 0) {
    read_meta (reader, rest);
    return NULL;
  }
  if (reader->block == NULL)
    return NULL;
  if (reader->block->collider != NULL) {
    keep_line (reader, line);
    return NULL;
  }
  problem = type >= 1 && type <= 5 ? read_geometry (reader, type, rest)
                                   : expected (_ ("a line type from 0 to 5"), line);
  reader->bfc.invert_next = FALSE;
  return problem;
}

CsLdrawFile *
cs_ldraw_file_read (CsText text, const char *path, CsDetail detail)
{
  CsLdrawFile *file = g_atomic_rc_box_new0 (CsLdrawFile);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  Reader reader = { .file = file, .detail = detail, .lines = cs_lines_begin (text), .names = names };
  guint n_bad = 0;
  CsText line;

  file->path = g_strdup (path);
  file->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  begin_block (&reader);

  while (cs_lines_next (&reader.lines, &line)) {
    g_autofree char *problem = read_line (&reader, line);

    if (problem != NULL &&
        !cs_problem_add_bad_line (&reader.block->problems, &n_bad, path, reader.lines.number, problem))
      break;
  }
  cs_diagnostics_add_rest (&file->blocks[0].problems, CS_CODE_PARSE_ERROR, path, n_bad);
  return file;
}

CsLdrawFile *
cs_ldraw_file_ref (CsLdrawFile *file)
{
  return g_atomic_rc_box_acquire (file);
}

static void
clear_file (gpointer data)
{
  CsLdrawFile *file = data;

  for (guint i = 0; i < file->n_blocks; i++)
    clear_block (&file->blocks[i]);
  g_free (file->blocks);
  g_free (file->path);
  g_hash_table_unref (file->by_key);
  cs_palette_clear (&file->palette);
}

void
cs_ldraw_file_unref (CsLdrawFile *file)
{
  g_atomic_rc_box_release_full (file, clear_file);
}
