/* JSON through json-glib, with a limit on nesting, and with the line of each object. */
#pragma once

#include "collision/math/vec3.h"
#include "importers/io/text.h"

#include <json-glib/json-glib.h>

typedef struct {
  JsonParser *parser;
  JsonObject *root;
  GHashTable *lines; /* From each JsonObject to the line of its opening brace */
} CsJsonFile;

/* The text must hold an object. On failure it sets @line, and the error gives that and the column. */
gboolean cs_json_file_parse (CsJsonFile *file, CsText text, guint *line, GError **error);
void cs_json_file_clear (CsJsonFile *file);
guint cs_json_file_get_line (const CsJsonFile *file, const JsonObject *object);

typedef enum {
  CS_JSON_OBJECT,
  CS_JSON_ARRAY,
  CS_JSON_STRING,
  CS_JSON_BOOLEAN,
  CS_JSON_NUMBER,
  CS_JSON_VECTOR, /* An array of three numbers */
} CsJsonType;

/* Whether @node is of @type. If not, the error says what it is, and calls it @name. */
gboolean cs_json_check (JsonNode *node, const char *name, CsJsonType type, GError **error);

/* The member @key of @object, which may be NULL. Returns NULL without an error if the member is missing or
 * null, and with one if it is not of @type. */
JsonNode *cs_json_find (JsonObject *object, const char *key, CsJsonType type, GError **error);

float cs_json_to_float (JsonNode *number);
CsVec3 cs_json_to_vector (JsonNode *vector);

/* One number, or an array of @count. JSON has no infinity or NaN, and the engine aborts on a null, so those
 * are written as 0. */
char *cs_json_format_floats (const float *values, int count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsJsonFile, cs_json_file_clear)
