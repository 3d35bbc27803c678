#include "importers/check/accepted.h"

#include "collision/math/decimal.h"
#include "importers/io/file.h"
#include "importers/io/problem.h"
#include "importers/io/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEADING "colliderscope-accepted"
#define FORMAT_VERSION 2

/* The comment under the heading. That of version 1 is ours too, and is replaced. */
#define LEGEND "# code submodel part position other offset turn others note"
#define LEGEND_1 "# code submodel part position other offset others note"

/* The fields of a line. One of version 1 has no turn, and may stay so in a later file. */
enum {
  CODE,
  SUBMODEL,
  PART,
  POSITION,
  OTHER,
  OFFSET,
  TURN,
  N_OTHERS,
  NOTE,
  N_FIELDS
};

char *
cs_accepted_locate (const char *model)
{
  return g_strconcat (model, ".accepted", NULL);
}

/* Reads exactly @count vectors. */
static gboolean
parse_vectors (const char *field, CsVec3 *vectors, guint count)
{
  CsText text = cs_text_from_string (field);

  for (guint i = 0; i < count; i++) {
    float values[3];

    if (cs_text_take_floats (&text, values, 3) != 3)
      return FALSE;
    vectors[i] = cs_vec3 (values[0], values[1], values[2]);
    if (!cs_vec3_is_finite (vectors[i]))
      return FALSE;
  }
  return cs_text_trim (text).len == 0;
}

/* Where the comment at the end of @line begins, by the shell's rules; its end if it has none. */
static const char *
find_comment (CsText line)
{
  const char *end = line.data + line.len;
  char quote = '\0';

  for (const char *p = line.data; p < end; p++) {
    if (*p == '\\' && quote != '\'' && p + 1 < end)
      p++;
    else if (*p == quote)
      quote = '\0';
    else if (quote == '\0' && (*p == '\'' || *p == '"'))
      quote = *p;
    else if (quote == '\0' && *p == '#' && (p == line.data || g_ascii_isspace (p[-1])))
      return p;
  }
  return end;
}

/* Returns what is wrong with the line, or NULL. */
static const char *
read_line (CsText line, guint number, CsAcceptances *acceptances)
{
  g_autofree char *text = cs_text_to_utf8 ((CsText){ line.data, (gsize) (find_comment (line) - line.data) });
  g_auto (GStrv) fields = NULL;
  CsAcceptance acceptance = { .line = number };
  guint64 n_others;
  int n_fields, n_lacking;

  if (!g_shell_parse_argv (text, &n_fields, &fields, NULL))
    return _ ("A quotation mark is not closed");
  n_lacking = N_FIELDS - n_fields;
  if (n_lacking != 0 && n_lacking != 1)
    return _ ("An accepted finding needs nine fields, or eight without a turn. One that has spaces must be "
              "in quotation marks");
  while (acceptance.code < CS_N_CODES && !g_str_equal (fields[CODE], cs_code_name (acceptance.code)))
    acceptance.code++;
  if (acceptance.code == CS_N_CODES)
    return _ ("The first field is not the code of a finding");
  acceptance.has_turn = n_lacking == 0;
  if (acceptance.has_turn && !parse_vectors (fields[TURN], acceptance.pose.axes, 3))
    return _ ("The turn is not nine numbers. A note that has spaces must be in quotation marks");
  if (!parse_vectors (fields[POSITION], &acceptance.position, 1) ||
      !parse_vectors (fields[OFFSET], &acceptance.pose.origin, 1) ||
      !g_ascii_string_to_unsigned (fields[N_OTHERS - n_lacking], 10, 0, G_MAXUINT, &n_others, NULL))
    return _ ("A position is not three numbers, or the count of parts is not a whole number");
  acceptance.submodel = g_strdup (fields[SUBMODEL]);
  acceptance.part = g_strdup (fields[PART]);
  acceptance.other = g_strdup (fields[OTHER]);
  acceptance.n_others = (guint) n_others;
  acceptance.note = g_strdup (fields[NOTE - n_lacking]);
  cs_acceptances_add (acceptances, acceptance);
  return NULL;
}

static const char *
read_heading (CsText line)
{
  gint64 version;

  if (!cs_text_take_word (&line, HEADING) || !cs_text_take_integer (&line, &version) || version < 1)
    return _ ("This is not a list of accepted findings");
  return version > FORMAT_VERSION ? _ ("A later version of Colliderscope wrote these accepted findings")
                                  : NULL;
}

CsAcceptances *
cs_accepted_read (GBytes *raw, const char *path, CsDiagnostics *problems)
{
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_ref (raw));
  CsAcceptances *acceptances = cs_acceptances_new ();
  CsLines lines = cs_lines_begin (cs_text_from_bytes (decoded));
  gboolean has_heading = FALSE;
  guint n_bad = 0;

  acceptances->source = g_bytes_ref (raw);
  for (CsText line; cs_lines_next (&lines, &line);) {
    const char *fault;

    if (line.data[0] == '#')
      continue;
    fault = has_heading ? read_line (line, lines.number, acceptances) : read_heading (line);
    if (fault != NULL &&
        (!cs_problem_add_bad_line (problems, &n_bad, path, lines.number, fault) || !has_heading))
      break;
    has_heading = TRUE;
  }
  cs_diagnostics_add_rest (problems, CS_CODE_PARSE_ERROR, path, n_bad);
  return acceptances;
}

CsAcceptances *
cs_accepted_load (const char *model, CsDiagnostics *problems)
{
  g_autofree char *path = cs_accepted_locate (model);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) raw = !cs_path_is_unnamed (model) && cs_file_test (path, G_FILE_TEST_EXISTS)
                             ? cs_file_read (path, CS_READ_ALL, &error)
                             : NULL;

  if (error != NULL)
    cs_problem_add_error (problems, path, error);
  return raw != NULL ? cs_accepted_read (raw, path, problems) : cs_acceptances_new ();
}

static void
append_field (GString *text, const char *field)
{
  g_autofree char *line = g_strdelimit (g_strdup (field), "\r\n", ' ');
  g_autofree char *quoted = g_shell_quote (line);

  g_string_append_printf (text, " %s", quoted);
}

static CsDecimalTriple
format_vector (CsVec3 vector, int decimals)
{
  CsVec3 rounded = cs_vec3_round (vector, powf (10, (float) decimals));

  return cs_decimal_triple (cs_vec3_is_finite (rounded) ? rounded : vector, decimals, " ");
}

static void
append_acceptance (GString *text, const CsAcceptance *acceptance)
{
  const CsVec3 *axes = acceptance->pose.axes;

  g_string_append (text, cs_code_name (acceptance->code));
  append_field (text, acceptance->submodel);
  append_field (text, acceptance->part);
  append_field (text, format_vector (acceptance->position, 2).text);
  append_field (text, acceptance->other);
  append_field (text, format_vector (acceptance->pose.origin, 2).text);
  if (acceptance->has_turn)
    g_string_append_printf (text, " '%s %s %s'", format_vector (axes[0], 4).text,
                            format_vector (axes[1], 4).text, format_vector (axes[2], 4).text);
  g_string_append_printf (text, " %u", acceptance->n_others);
  append_field (text, acceptance->note);
}

/* Appends what stands in place of @line, which @acceptance was read from, up to its comment. Returns where
 * the text goes on. */
static const char *
rewrite_line (GString *out, const CsLines *lines, CsText line, const CsAcceptance *acceptance)
{
  const char *comment = find_comment (line);
  gboolean has_comment = comment < line.data + line.len;

  if (acceptance->is_withdrawn)
    return has_comment ? comment : lines->rest.data;
  append_acceptance (out, acceptance);
  g_string_append (out, has_comment ? " " : "");
  return comment;
}

/* Appends @text with its changes. Returns whether it has a heading. */
static gboolean
rewrite_source (GString *out, CsText text, const GArray *items)
{
  CsLines lines = cs_lines_begin (text);
  const char *done = text.data;
  gboolean has_heading = FALSE;
  guint next = 0;

  for (CsText line; cs_lines_next (&lines, &line);) {
    const CsAcceptance *acceptance =
      next < items->len && g_array_index (items, CsAcceptance, next).line == lines.number
        ? &g_array_index (items, CsAcceptance, next++)
        : NULL;

    g_string_append_len (out, done, lines.whole.data - done);
    done = lines.whole.data;
    if (acceptance != NULL && (acceptance->is_changed || acceptance->is_withdrawn)) {
      done = rewrite_line (out, &lines, line, acceptance);
    } else if (line.len == strlen (LEGEND_1) && memcmp (line.data, LEGEND_1, line.len) == 0) {
      g_string_append (out, LEGEND);
      done = line.data + line.len;
    } else if (!has_heading && line.data[0] != '#') {
      has_heading = TRUE;
      g_string_append (out, HEADING " " G_STRINGIFY (FORMAT_VERSION));
      cs_text_take_field (&line);
      cs_text_take_field (&line);
      done = line.data;
    }
  }
  g_string_append_len (out, done, text.data + text.len - done);
  return has_heading;
}

static void
begin_line (GString *out, const char *line_end)
{
  if (out->len > 0 && !cs_text_ends_line (out->str + out->len - 1, out->str + out->len))
    g_string_append (out, line_end);
}

GBytes *
cs_accepted_write (const CsAcceptances *acceptances)
{
  g_autoptr (GBytes) decoded =
    acceptances->source != NULL ? cs_text_decode (g_bytes_ref (acceptances->source)) : NULL;
  CsText text = decoded != NULL ? cs_text_from_bytes (decoded) : cs_text_from_string ("");
  const char *line_end = cs_text_line_end (text);
  GString *out = g_string_sized_new (text.len);

  if (!rewrite_source (out, text, acceptances->items)) {
    begin_line (out, line_end);
    g_string_append_printf (out, "%s %d%s%s%s", HEADING, FORMAT_VERSION, line_end, LEGEND, line_end);
  }
  for (guint i = 0; i < acceptances->items->len; i++) {
    const CsAcceptance *acceptance = &g_array_index (acceptances->items, CsAcceptance, i);

    if (acceptance->line > 0 || acceptance->is_withdrawn)
      continue;
    begin_line (out, line_end);
    append_acceptance (out, acceptance);
    g_string_append (out, line_end);
  }
  return cs_text_encode_like (out, acceptances->source);
}
