#include "importers/nutshell/json.h"

#include "importers/syntax/ron.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Walks the two trees of one text together. */
static void
note_lines (CsJsonFile *file, JsonNode *node, const CsRon *syntax, CsLineCounter *counter)
{
  gboolean is_object = node != NULL && JSON_NODE_HOLDS_OBJECT (node) && syntax->kind == CS_RON_MAP;
  guint position = 0;

  if (!is_object && !(node != NULL && JSON_NODE_HOLDS_ARRAY (node) && syntax->kind == CS_RON_LIST))
    return;
  if (is_object)
    g_hash_table_insert (file->lines, json_node_get_object (node),
                         GUINT_TO_POINTER (cs_line_counter_seek (counter, syntax->start)));

  for (CsRonItem item = { 0 }; cs_ron_next (syntax, &item); position++) {
    g_autofree char *key = is_object && item.value->kind >= CS_RON_LIST ? cs_ron_to_string (item.key) : NULL;

    if (key != NULL)
      note_lines (file, json_object_get_member (json_node_get_object (node), key), item.value, counter);
    else if (!is_object && position < json_array_get_length (json_node_get_array (node)))
      note_lines (file, json_array_get_element (json_node_get_array (node), position), item.value, counter);
  }
}

static void
on_error (JsonParser *parser, const GError *error, gpointer user_data)
{
  guint *place = user_data;

  place[0] = json_parser_get_current_line (parser);
  place[1] = json_parser_get_current_pos (parser);
}

/* The code of the "\uXXXX" at @p, or 0. A string's closing quote stops it. */
static gunichar
read_unit (const char *p)
{
  gunichar unit = 0;

  if (p[0] != '\\' || p[1] != 'u')
    return 0;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (p[i]))
      return 0;
    unit = 16 * unit + (gunichar) g_ascii_xdigit_value (p[i]);
  }
  return unit;
}

/* Of the escape at @p, or 0 if it does not stand for a character. */
static gsize
measure_escape (const char *p)
{
  gunichar unit = read_unit (p);

  if (unit >> 10 == 0xd800 >> 10)
    return read_unit (p + 6) >> 10 == 0xdc00 >> 10 ? 12 : 0;
  if (unit != 0)
    return g_unichar_validate (unit) ? 6 : 0;
  return strchr ("\"\\/bfnrt", p[1]) != NULL ? 2 : 0;
}

/* JSON has no comments, and the two parsers end them in different places. Returns the first, or NULL. */
static const char *
find_comment (CsText text)
{
  gboolean is_quoted = FALSE;

  for (gsize i = 0; i < text.len; i++) {
    if (!is_quoted && text.data[i] == '/')
      return text.data + i;
    is_quoted ^= text.data[i] == '"';
    i += text.data[i] == '\\';
  }
  return NULL;
}

/* json-glib guesses at strings that are not JSON's, and otherwise than the RON parser does, so that saving
 * would not find the keys that were read. Returns the place of the first such fault, or NULL. */
static const char *
find_bad_string (const CsRon *syntax)
{
  for (const CsRon *node = syntax; node < syntax + syntax->size; node++) {
    if (node->kind != CS_RON_STRING && node->kind != CS_RON_CHAR)
      continue;
    if (*node->start != '"')
      return node->start;
    for (const char *p = node->start; p < node->start + node->len;) {
      gsize len = *p == '\\' ? measure_escape (p) : 1;

      if (len == 0)
        return p;
      p += len;
    }
  }
  return NULL;
}

/* json-glib has no limit on nesting, and keeps no places. The RON parser supplies both, and its tree is also
 * what saving patches, so a file that opens can be saved. */
gboolean
cs_json_file_parse (CsJsonFile *file, CsText text, guint *line, GError **error)
{
  g_autofree CsRon *syntax = cs_ron_parse (text, line, error);
  CsLineCounter counter = cs_line_counter_begin (text);
  gboolean is_plain = counter.separator == '\n' && g_utf8_validate_len (text.data, text.len, NULL);
  g_autofree char *valid = syntax != NULL && !is_plain ? cs_text_to_utf8 (text) : NULL;
  const char *fault = syntax != NULL ? find_bad_string (syntax) : NULL;
  guint place[2] = { 1, 1 };

  *file = (CsJsonFile){ json_parser_new (), NULL, g_hash_table_new (NULL, NULL) };
  if (syntax == NULL)
    return FALSE;

  /* json-glib counts only line feeds. */
  if (counter.separator == '\r')
    g_strdelimit (valid, "\r", '\n');
  if (fault == NULL)
    fault = find_comment (text);
  g_signal_connect (file->parser, "error", G_CALLBACK (on_error), place);
  if (fault != NULL)
    cs_text_locate (text, fault, &place[0], &place[1]);
  if (fault != NULL ||
      !json_parser_load_from_data (file->parser, valid != NULL ? valid : text.data,
                                   valid != NULL ? -1 : (gssize) text.len, NULL) ||
      json_parser_get_root (file->parser) == NULL) {
    *line = place[0];
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Expected valid JSON on line %u, column %u"),
                 place[0], MAX (place[1], 1));
    return FALSE;
  }
  *line = 1;
  if (!cs_json_check (json_parser_get_root (file->parser), NULL, CS_JSON_OBJECT, error))
    return FALSE;
  file->root = json_node_get_object (json_parser_get_root (file->parser));
  note_lines (file, json_parser_get_root (file->parser), syntax, &counter);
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
