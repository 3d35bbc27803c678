#include "importers/ldcad/snap.h"

#include "collision/joints/connector.h"
#include "importers/io/limits.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A line as far as it has been read. What "caps=one" means depends on a gender that may come later. */
typedef struct {
  CsSnap snap;
  gboolean has_one_cap;
} Reading;

static gboolean
take_numbers (CsText *text, float *values, guint count)
{
  if (cs_text_take_floats (text, values, count) != count)
    return FALSE;
  for (guint i = 0; i < count; i++) {
    if (!(fabsf (values[i]) < CS_MAX_CONNECTOR_REACH))
      return FALSE;
  }
  return TRUE;
}

static guint
hash_name (CsText text)
{
  g_autofree char *folded = cs_text_fold_name (text);

  return *folded != '\0' ? g_str_hash (folded) : 0;
}

static gboolean
read_sections (CsSnap *snap, CsText value)
{
  for (snap->n_sections = 0; cs_text_trim (value).len > 0; snap->n_sections++) {
    CsSectionShape shape;
    float size[2];

    if (cs_text_take_word (&value, "R"))
      shape = CS_SECTION_ROUND;
    else if (cs_text_take_word (&value, "A"))
      shape = CS_SECTION_CROSS;
    else if (cs_text_take_word (&value, "S"))
      shape = CS_SECTION_SQUARE;
    else if (cs_text_take_word (&value, "_L") || cs_text_take_word (&value, "L_"))
      shape = CS_SECTION_LIP;
    else
      return FALSE;
    if (snap->n_sections == CS_MAX_SNAP_SECTIONS || !take_numbers (&value, size, 2))
      return FALSE;
    snap->sections[snap->n_sections] = (CsSection){ shape, size[0], size[1] };
  }
  return TRUE;
}

/* "C 4 C 2 20 20" has counts and then steps, along X and Z, or along all three axes. */
static gboolean
read_grid (CsSnap *snap, CsText value)
{
  gboolean centred[6];
  float numbers[6];
  double total = 1;
  guint n = 0;

  for (; n < G_N_ELEMENTS (numbers) && cs_text_trim (value).len > 0; n++) {
    centred[n] = cs_text_take_word (&value, "C");
    if (!take_numbers (&value, &numbers[n], 1))
      return FALSE;
  }
  if ((n != 4 && n != 6) || cs_text_trim (value).len > 0)
    return FALSE;
  for (guint i = 0; i < n / 2; i++) {
    total *= numbers[i];
    if (numbers[i] < 1 || total > CS_MAX_CONNECTORS)
      return FALSE;
    snap->grid[n == 4 ? 2 * i : i] = (CsSnapRow){ (guint) numbers[i], numbers[n / 2 + i], centred[i] };
  }
  return TRUE;
}

static gboolean
read_orientation (CsSnap *snap, CsText value)
{
  float m[9];

  if (!take_numbers (&value, m, 9))
    return FALSE;
  for (int axis = 0; axis < 3; axis++)
    snap->frame.axes[axis] = cs_vec3 (m[axis], m[3 + axis], m[6 + axis]);
  return cs_vec3_length (snap->frame.axes[1]) > 1e-3f;
}

static gboolean
read_position (CsSnap *snap, CsText value)
{
  float p[3] = { 0 };
  gboolean is_whole = take_numbers (&value, p, 3);

  snap->frame.origin = cs_vec3 (p[0], p[1], p[2]);
  return is_whole;
}

static gboolean
read_bounding (CsSnap *snap, CsText value)
{
  snap->is_sphere = cs_text_take_word (&value, "sph");
  return !snap->is_sphere || take_numbers (&value, &snap->sections->radius, 1);
}

static void
read_caps (Reading *reading, CsText value)
{
  gboolean both = cs_text_take_word (&value, "two");

  reading->has_one_cap = cs_text_take_word (&value, "one");
  reading->snap.start_closed = both || cs_text_take_word (&value, "A");
  reading->snap.end_closed = both || cs_text_take_word (&value, "B");
}

/* Keys that are not known, or make no difference to a connector, are passed over. */
static gboolean
read_value (Reading *reading, CsText key, CsText value)
{
  CsSnap *snap = &reading->snap;

  if (cs_text_take_word (&key, "pos"))
    return read_position (snap, value);
  if (cs_text_take_word (&key, "ori"))
    return read_orientation (snap, value);
  if (cs_text_take_word (&key, "secs"))
    return snap->kind != CS_SNAP_CYLINDER || read_sections (snap, value);
  if (cs_text_take_word (&key, "grid"))
    return read_grid (snap, value);
  if (cs_text_take_word (&key, "bounding"))
    return read_bounding (snap, value);
  if (cs_text_take_word (&key, "radius"))
    return take_numbers (&value, &snap->sections->radius, 1);
  if (cs_text_take_word (&key, "length"))
    return take_numbers (&value, &snap->sections->length, 1);

  if (cs_text_take_word (&key, "seq")) {
    snap->sections->length = 0;
    for (float width; take_numbers (&value, &width, 1);)
      snap->sections->length += width;
  } else if (cs_text_take_word (&key, "gender") || cs_text_take_word (&key, "genderOfs")) {
    snap->is_male = value.len > 0 && g_ascii_toupper (value.data[0]) == 'M';
  } else if (cs_text_take_word (&key, "caps")) {
    read_caps (reading, value);
  } else if (cs_text_take_word (&key, "center")) {
    snap->is_centred = cs_text_take_word (&value, "true");
  } else if (cs_text_take_word (&key, "scale")) {
    gboolean both = cs_text_take_word (&value, "YandR");

    snap->stretches = both || cs_text_take_word (&value, "YOnly");
    snap->widens = both || cs_text_take_word (&value, "ROnly");
  } else if (cs_text_take_word (&key, "mirror")) {
    snap->mirrors = !cs_text_take_word (&value, "none");
  } else if (cs_text_take_word (&key, "id")) {
    snap->id = hash_name (value);
  } else if (cs_text_take_word (&key, "group")) {
    snap->group = hash_name (value);
  } else if (cs_text_take_word (&key, "ref")) {
    g_autofree char *folded = cs_text_fold_name (value);

    return g_strlcpy (snap->ref, folded, sizeof snap->ref) < sizeof snap->ref;
  }
  return TRUE;
}

/* Returns FALSE for a line of another sort. */
static gboolean
begin_line (CsText *line, Reading *reading)
{
  static const struct {
    const char *word;
    CsSnapKind kind;
  } metas[] = {
    { "SNAP_CYL", CS_SNAP_CYLINDER }, { "SNAP_CLP", CS_SNAP_CLIP },    { "SNAP_FGR", CS_SNAP_FINGERS },
    { "SNAP_GEN", CS_SNAP_GENERIC },  { "SNAP_SPH", CS_SNAP_GENERIC }, { "SNAP_INCL", CS_SNAP_INCLUDE },
    { "SNAP_CLEAR", CS_SNAP_CLEAR },
  };
  const char *bracket = memchr (line->data, '[', line->len);
  CsText head = { line->data, bracket != NULL ? (gsize) (bracket - line->data) : line->len };

  *line = (CsText){ line->data + head.len, line->len - head.len };
  if (!cs_text_take_word (&head, "0") || !cs_text_take_word (&head, "!LDCAD"))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (metas); i++) {
    CsSnapKind kind = metas[i].kind;

    if (!cs_text_take_word (&head, metas[i].word))
      continue;
    reading->has_one_cap = kind == CS_SNAP_CYLINDER;
    reading->snap = (CsSnap){ .kind = kind,
                              .frame = CS_TRANSFORM_IDENTITY,
                              .is_male = kind != CS_SNAP_CLIP,
                              .is_centred = kind == CS_SNAP_FINGERS,
                              .mirrors = kind == CS_SNAP_CYLINDER,
                              .is_sphere = g_str_equal (metas[i].word, "SNAP_SPH"),
                              .sections = { { CS_SECTION_ROUND, 4, kind == CS_SNAP_CLIP ? 8 : 0 } },
                              .n_sections = kind != CS_SNAP_CYLINDER,
                              .grid = { { .count = 1 }, { .count = 1 }, { .count = 1 } } };
    return TRUE;
  }
  return FALSE;
}

/* Returns a message, or NULL if all is well. */
static char *
read_brackets (Reading *reading, CsText rest)
{
  for (const char *open; (open = memchr (rest.data, '[', rest.len)) != NULL;) {
    const char *end = rest.data + rest.len, *close = memchr (open, ']', (gsize) (end - open));
    const char *equals = close != NULL ? memchr (open, '=', (gsize) (close - open)) : NULL;

    if (close == NULL ||
        (equals != NULL &&
         !read_value (reading, cs_text_trim ((CsText){ open + 1, (gsize) (equals - open - 1) }),
                      cs_text_trim ((CsText){ equals + 1, (gsize) (close - equals - 1) })))) {
      g_autofree char *excerpt =
        cs_text_excerpt ((CsText){ open, (gsize) ((close != NULL ? close + 1 : end) - open) });

      return g_strdup_printf (_ ("The snap line is left out, since “%s” is incomplete or out of range"),
                              excerpt);
    }
    rest = (CsText){ close + 1, (gsize) (end - close - 1) };
  }
  if (reading->snap.n_sections == 0 || (reading->snap.kind == CS_SNAP_INCLUDE && *reading->snap.ref == '\0'))
    return g_strdup_printf (_ ("The snap line is left out, since it has no “%s”"),
                            reading->snap.n_sections == 0 ? "secs" : "ref");
  return NULL;
}

GArray *
cs_snaps_read (CsText text, const char *path, CsDiagnostics *problems)
{
  GArray *snaps = g_array_new (FALSE, FALSE, sizeof (CsSnap));
  CsLines lines = cs_lines_begin (text);
  guint n_bad = 0;

  for (CsText line; cs_lines_next (&lines, &line);) {
    g_autofree char *fault = NULL;
    Reading reading;

    if (!begin_line (&line, &reading))
      continue;
    if (snaps->len == CS_MAX_SNAP_LINES) {
      cs_diagnostics_add (problems, CS_CODE_LIMIT_EXCEEDED, path, lines.number,
                          _ ("The file has more than %u snap lines, which is the limit"), CS_MAX_SNAP_LINES);
      break;
    }
    fault = read_brackets (&reading, line);
    if (fault != NULL && !cs_problem_add_bad_line (problems, &n_bad, path, lines.number, fault))
      break;
    reading.snap.line = lines.number;
    reading.snap.start_closed |= reading.has_one_cap && reading.snap.is_male;
    reading.snap.end_closed |= reading.has_one_cap && !reading.snap.is_male;
    if (fault == NULL)
      g_array_append_val (snaps, reading.snap);
  }
  cs_diagnostics_add_rest (problems, CS_CODE_PARSE_ERROR, path, n_bad);
  return snaps;
}

guint
cs_snap_count_copies (const CsSnap *snap)
{
  return snap->grid[0].count * snap->grid[1].count * snap->grid[2].count;
}

CsTransform
cs_snap_get_copy (const CsSnap *snap, guint index)
{
  CsTransform copy = snap->frame;

  for (int axis = 0; axis < 3; axis++) {
    CsSnapRow row = snap->grid[axis];
    float steps = (float) (index % row.count) - (row.is_centred ? (float) (row.count - 1) / 2 : 0);

    copy.origin = cs_vec3_mul_add (copy.origin, snap->frame.axes[axis], steps * row.step);
    index /= row.count;
  }
  return copy;
}
