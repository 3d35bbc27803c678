#include "importers/nutshell/json.h"

#include "importers/syntax/json-outline.h"
#include "importers/syntax/patch.h"

#include <glib/gi18n-lib.h>

/* json-glib's nodes keep no positions, so these are noted from its signals while it parses. */
typedef struct {
  GHashTable *lines;
  GArray *open_lines; /* Of the objects that have started and not yet ended */
  guint error_line;
  guint error_column;
} Positions;

static void
on_object_start (JsonParser *parser, gpointer user_data)
{
  Positions *positions = user_data;
  guint line = json_parser_get_current_line (parser);

  g_array_append_val (positions->open_lines, line);
}

static void
on_object_end (JsonParser *parser, JsonObject *object, gpointer user_data)
{
  Positions *positions = user_data;
  guint last = positions->open_lines->len - 1;

  g_hash_table_insert (positions->lines, object,
                       GUINT_TO_POINTER (g_array_index (positions->open_lines, guint, last)));
  g_array_set_size (positions->open_lines, last);
}

static void
on_error (JsonParser *parser, const GError *error, gpointer user_data)
{
  Positions *positions = user_data;

  positions->error_line = json_parser_get_current_line (parser);
  positions->error_column = MAX (json_parser_get_current_pos (parser), 1);
}

static gboolean
decode (CsJsonFile *file, CsText text, guint *line, GError **error)
{
  g_autofree char *valid = cs_text_to_utf8 (text);
  g_autoptr (GArray) open_lines = g_array_new (FALSE, FALSE, sizeof (guint));
  Positions positions = { file->lines, open_lines, 1, 1 };
  gboolean loaded;

  /* json-glib counts only line feeds as the ends of lines. */
  for (char *p = valid, *end = valid + strlen (valid); p < end; p++) {
    if (cs_text_ends_line (p, end))
      *p = '\n';
  }
  g_signal_connect (file->parser, "object-start", G_CALLBACK (on_object_start), &positions);
  g_signal_connect (file->parser, "object-end", G_CALLBACK (on_object_end), &positions);
  g_signal_connect (file->parser, "error", G_CALLBACK (on_error), &positions);
  loaded = json_parser_load_from_data (file->parser, valid, -1, NULL);
  g_signal_handlers_disconnect_by_data (file->parser, &positions);
  if (loaded && json_parser_get_root (file->parser) != NULL)
    return TRUE;

  *line = positions.error_line;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Expected valid JSON on line %u, column %u"),
               positions.error_line, positions.error_column);
  return FALSE;
}

gboolean
cs_json_file_parse (CsJsonFile *file, CsText text, guint *line, GError **error)
{
  *file = (CsJsonFile){ json_parser_new (), NULL, g_hash_table_new (NULL, NULL) };
  if (!cs_json_outline_check (text, line, error) || !decode (file, text, line, error))
    return FALSE;
  *line = 1;
  if (!cs_json_check (json_parser_get_root (file->parser), NULL, CS_JSON_OBJECT, error))
    return FALSE;
  file->root = json_node_get_object (json_parser_get_root (file->parser));
  return TRUE;
}

void
cs_json_file_clear (CsJsonFile *file)
{
  g_clear_object (&file->parser);
  g_clear_pointer (&file->lines, g_hash_table_unref);
}

guint
cs_json_file_get_line (const CsJsonFile *file, const JsonObject *object)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (file->lines, object));
}

static CsJsonType
type_of (JsonNode *node)
{
  if (!JSON_NODE_HOLDS_VALUE (node))
    return JSON_NODE_HOLDS_ARRAY (node) ? CS_JSON_ARRAY : CS_JSON_OBJECT;
  return json_node_get_value_type (node) == G_TYPE_STRING    ? CS_JSON_STRING
         : json_node_get_value_type (node) == G_TYPE_BOOLEAN ? CS_JSON_BOOLEAN
                                                             : CS_JSON_NUMBER;
}

static gboolean
is_vector (JsonNode *node)
{
  gboolean fits = JSON_NODE_HOLDS_ARRAY (node) && json_array_get_length (json_node_get_array (node)) == 3;

  for (guint i = 0; fits && i < 3; i++)
    fits = type_of (json_array_get_element (json_node_get_array (node), i)) == CS_JSON_NUMBER;
  return fits;
}

gboolean
cs_json_check (JsonNode *node, const char *name, CsJsonType type, GError **error)
{
  static const char *const phrases[] = { N_ ("an object"), N_ ("an array"),
                                         N_ ("a string"),  N_ ("true or false"),
                                         N_ ("a number"),  N_ ("an array of three numbers") };
  const char *found = JSON_NODE_HOLDS_NULL (node) ? "null"
                      : type == CS_JSON_VECTOR && JSON_NODE_HOLDS_ARRAY (node)
                        ? N_ ("an array of other items, or of more or fewer")
                        : phrases[type_of (node)];

  if (!JSON_NODE_HOLDS_NULL (node) && (type == CS_JSON_VECTOR ? is_vector (node) : type_of (node) == type))
    return TRUE;
  if (name != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Expected %s for “%s”, but found %s"),
                 _ (phrases[type]), name, _ (found));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Expected the file to hold %s, but found %s"),
                 _ (phrases[type]), _ (found));
  return FALSE;
}

JsonNode *
cs_json_find (JsonObject *object, const char *key, CsJsonType type, GError **error)
{
  JsonNode *node = object != NULL ? json_object_get_member (object, key) : NULL;

  return node != NULL && !JSON_NODE_HOLDS_NULL (node) && cs_json_check (node, key, type, error) ? node : NULL;
}

float
cs_json_to_float (JsonNode *number)
{
  double value = json_node_get_double (number);

  return fabs (value) > G_MAXFLOAT ? (float) copysign (INFINITY, value) : (float) value;
}

CsVec3
cs_json_to_vector (JsonNode *vector)
{
  JsonArray *array = json_node_get_array (vector);

  return cs_vec3 (cs_json_to_float (json_array_get_element (array, 0)),
                  cs_json_to_float (json_array_get_element (array, 1)),
                  cs_json_to_float (json_array_get_element (array, 2)));
}

char *
cs_json_format_floats (const float *values, int count)
{
  GString *out = g_string_new (count > 1 ? "[" : "");

  for (int i = 0; i < count; i++) {
    g_autofree char *number = cs_format_floats (isfinite (values[i]) ? &values[i] : &(float){ 0 }, 1, "");

    g_string_append (g_string_append (out, i > 0 ? ", " : ""), number);
  }
  return g_string_free (g_string_append (out, count > 1 ? "]" : ""), FALSE);
}
