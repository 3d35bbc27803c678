/* Writes JSON as it goes, so that a million boxes need no tree in memory. A @key is NULL
 * inside an array and at the top. */
#pragma once

#include "collision/math/vec3.h"
#include "collision/scene/diagnostic.h"

/* Takes the next piece of the text. */
typedef void (*CsJsonSink) (const char *text);

typedef struct {
  GString *pending;
  CsJsonSink sink;
  gboolean needs_comma;
} CsJson;

/* Opens the outermost object. With a NULL @sink, all is kept for cs_json_finish_text(). */
CsJson cs_json_begin (CsJsonSink sink);

/* Closes the outermost object, writes what is still buffered, and frees the buffer. */
void cs_json_finish (CsJson *json);

/* Closes the outermost object, and returns the whole text. */
char *cs_json_finish_text (CsJson *json);

void cs_json_begin_object (CsJson *json, const char *key);
void cs_json_end_object (CsJson *json);
void cs_json_begin_array (CsJson *json, const char *key);
void cs_json_end_array (CsJson *json);

void cs_json_null (CsJson *json, const char *key);
void cs_json_bool (CsJson *json, const char *key, gboolean value);
void cs_json_count (CsJson *json, const char *key, guint64 value);

/* A number that is not finite, and a NULL string, become null. */
void cs_json_number (CsJson *json, const char *key, float value);
void cs_json_string (CsJson *json, const char *key, const char *value);
void cs_json_vector (CsJson *json, const char *key, CsVec3 value);

/* Writes @diagnostics as an array under the key "diagnostics". */
void cs_json_diagnostics (CsJson *json, const CsDiagnostics *diagnostics);
