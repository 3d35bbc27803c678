#include "importers/ldraw/accepted.h"

#include "collision/math/decimal.h"
#include "importers/io/file.h"
#include "importers/io/problem.h"
#include "importers/io/text.h"

#include <glib/gi18n-lib.h>

#define HEADING "colliderscope-accepted"
#define FORMAT_VERSION 1

/* The fields of a line. */
enum {
  CODE,
  SUBMODEL,
  PART,
  POSITION,
  OTHER,
  OFFSET,
  N_OTHERS,
  NOTE,
  N_FIELDS
};

char *
cs_accepted_locate (const char *model)
{
  return g_strconcat (model, ".accepted", NULL);
}

static gboolean
parse_vector (const char *field, CsVec3 *vector)
{
  CsText text = cs_text_from_string (field);
  float values[3] = { 0 };
  gboolean is_whole = cs_text_take_floats (&text, values, 3) == 3 && text.len == 0;

  *vector = cs_vec3 (values[0], values[1], values[2]);
  return is_whole && cs_vec3_is_finite (*vector);
}

/* Returns what is wrong with the line, or NULL. */
static const char *
read_line (CsText line, GArray *acceptances)
{
  g_autofree char *text = cs_text_to_utf8 (line);
  g_auto (GStrv) fields = NULL;
  CsAcceptance acceptance = { 0 };
  guint64 n_others;
  int n_fields;

  if (!g_shell_parse_argv (text, &n_fields, &fields, NULL))
    return _ ("A quotation mark is not closed");
  if (n_fields != N_FIELDS)
    return _ ("An accepted finding needs eight fields. One that has spaces must be in quotation marks");
  while (acceptance.code < CS_N_CODES && !g_str_equal (fields[CODE], cs_code_name (acceptance.code)))
    acceptance.code++;
  if (acceptance.code == CS_N_CODES)
    return _ ("The first field is not the code of a finding");
  if (!parse_vector (fields[POSITION], &acceptance.position) ||
      !parse_vector (fields[OFFSET], &acceptance.offset) ||
      !g_ascii_string_to_unsigned (fields[N_OTHERS], 10, 0, G_MAXUINT, &n_others, NULL))
    return _ ("A position is not three numbers, or the count of parts is not a whole number");
  acceptance.submodel = g_strdup (fields[SUBMODEL]);
  acceptance.part = g_strdup (fields[PART]);
  acceptance.other = g_strdup (fields[OTHER]);
  acceptance.n_others = (guint) n_others;
  acceptance.note = g_strdup (fields[NOTE]);
  g_array_append_val (acceptances, acceptance);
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

GArray *
cs_accepted_read (GBytes *raw, const char *path, CsDiagnostics *problems)
{
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_ref (raw));
  GArray *acceptances = cs_acceptances_new ();
  CsLines lines = cs_lines_begin (cs_text_from_bytes (decoded));
  gboolean has_heading = FALSE;
  guint n_bad = 0;

  for (CsText line; cs_lines_next (&lines, &line);) {
    const char *fault;

    if (line.data[0] == '#')
      continue;
    fault = has_heading ? read_line (line, acceptances) : read_heading (line);
    if (fault != NULL &&
        (!cs_problem_add_bad_line (problems, &n_bad, path, lines.number, fault) || !has_heading))
      break;
    has_heading = TRUE;
  }
  cs_diagnostics_add_rest (problems, CS_CODE_PARSE_ERROR, path, n_bad);
  return acceptances;
}

GArray *
cs_accepted_load (const char *model, CsDiagnostics *problems)
{
  g_autofree char *path = cs_accepted_locate (model);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) raw =
    cs_file_test (path, G_FILE_TEST_EXISTS) ? cs_file_read (path, CS_READ_ALL, &error) : NULL;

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

GBytes *
cs_accepted_write (const GArray *acceptances)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s %d\n# code submodel part position other offset others note\n", HEADING,
                   FORMAT_VERSION);
  for (guint i = 0; i < acceptances->len; i++) {
    const CsAcceptance *acceptance = &g_array_index (acceptances, CsAcceptance, i);

    g_string_append (text, cs_code_name (acceptance->code));
    append_field (text, acceptance->submodel);
    append_field (text, acceptance->part);
    append_field (text, cs_decimal_triple (cs_vec3_round (acceptance->position, 100), 2, " ").text);
    append_field (text, acceptance->other);
    append_field (text, cs_decimal_triple (cs_vec3_round (acceptance->offset, 100), 2, " ").text);
    g_string_append_printf (text, " %u", acceptance->n_others);
    append_field (text, acceptance->note);
    g_string_append_c (text, '\n');
  }
  return g_string_free_to_bytes (text);
}
