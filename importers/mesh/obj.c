#include "importers/mesh/obj.h"

#include "importers/format/mesh-loader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Assimp takes cubic time to cut a polygon into triangles. */
#define MAX_CORNERS 1024u

typedef struct {
  GString *out;
  guint n_vertices;
  guint n_objects;
  guint64 n_triangles;
  gint64 highest; /* The highest vertex number that a face has used, on @highest_line */
  guint highest_line;
} Reader;

static char *
read_vertex (Reader *reader, CsText rest)
{
  CsText numbers = rest;
  float v[3];

  if (cs_text_take_floats (&rest, v, 3) < 3)
    return g_strdup (_ ("Expected the three numbers of a vertex"));
  g_string_append_c (
    g_string_append_len (g_string_append_c (reader->out, 'v'), numbers.data, rest.data - numbers.data), '\n');
  reader->n_vertices++;
  return NULL;
}

static char *
read_face (Reader *reader, CsText rest, guint line)
{
  guint n_corners = 0;

  g_string_append_c (reader->out, 'f');
  for (CsText corner; (corner = cs_text_take_field (&rest)).len > 0 && corner.data[0] != '#'; n_corners++) {
    const char *slash = memchr (corner.data, '/', corner.len);
    CsText number = { corner.data, slash != NULL ? (gsize) (slash - corner.data) : corner.len };
    gint64 vertex;

    if (!cs_text_take_integer (&number, &vertex) || vertex == 0 || vertex < -(gint64) reader->n_vertices)
      return g_strdup (_ ("Expected the number of a vertex for each corner of the face"));
    if (vertex > reader->highest) {
      reader->highest = vertex;
      reader->highest_line = line;
    }
    g_string_append_printf (reader->out, " %" G_GINT64_FORMAT, vertex);
  }
  g_string_append_c (reader->out, '\n');
  if (n_corners < 3 || n_corners > MAX_CORNERS)
    return g_strdup_printf (_ ("Expected a face of 3 to %u corners, but it has %u"), MAX_CORNERS, n_corners);
  reader->n_triangles += n_corners - 2;
  return NULL;
}

/* Returns NULL, or else what is wrong. */
static char *
read_line (Reader *reader, CsText line, guint number)
{
  if (cs_text_take_word (&line, "v"))
    return read_vertex (reader, line);
  if (cs_text_take_word (&line, "f"))
    return read_face (reader, line, number);
  if (cs_text_take_word (&line, "o") || cs_text_take_word (&line, "usemtl"))
    g_string_append_printf (reader->out, "o %u\n", ++reader->n_objects);
  return NULL;
}

static gboolean
fail (guint line, const char *problem, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Line %u: %s"), line, problem);
  return FALSE;
}

static gboolean
read_lines (Reader *reader, CsText text, GError **error)
{
  g_autoptr (GString) joined = g_string_new (NULL);
  g_autofree char *problem = NULL;
  CsLines lines = cs_lines_begin (text);

  for (CsText line; problem == NULL && cs_lines_next (&lines, &line);) {
    gboolean goes_on = line.data[line.len - 1] == '\\' && line.data[0] != '#' && lines.rest.len > 0;

    g_string_append_c (g_string_append_len (joined, line.data, (gssize) line.len - goes_on), ' ');
    if (goes_on)
      continue;
    problem = read_line (reader, (CsText){ joined->str, joined->len }, lines.number);
    g_string_truncate (joined, 0);
  }
  if (problem != NULL)
    return fail (lines.number, problem, error);
  if (reader->highest > reader->n_vertices) {
    problem =
      g_strdup_printf (_ ("The face uses a vertex beyond the %u that the file has"), reader->n_vertices);
    return fail (reader->highest_line, problem, error);
  }
  if (reader->n_triangles == 0)
    return fail (MAX (lines.number, 1), _ ("The file ends before any face"), error);
  return cs_mesh_check_triangles (reader->n_triangles, error);
}

GBytes *
cs_obj_prepare (CsText text, GError **error)
{
  g_autoptr (GString) out = g_string_new ("o 0\n");

  return read_lines (&(Reader){ .out = out }, text, error) ? g_string_free_to_bytes (g_steal_pointer (&out))
                                                           : NULL;
}
