#include "importers/syntax/json-writer.h"

#include "collision/math/decimal.h"

static void
flush (CsJson *json)
{
  json->sink (json->pending->str);
  g_string_truncate (json->pending, 0);
}

static void
put (CsJson *json, const char *key, const char *text)
{
  if (json->sink != NULL && json->pending->len > 65536)
    flush (json);
  if (json->needs_comma)
    g_string_append (json->pending, ", ");
  if (key != NULL) {
    g_string_append_c (json->pending, '"');
    g_string_append (json->pending, key);
    g_string_append (json->pending, "\": ");
  }
  g_string_append (json->pending, text);
  json->needs_comma = *text != '{' && *text != '[';
}

static void
close_with (CsJson *json, char bracket)
{
  g_string_append_c (json->pending, bracket);
  json->needs_comma = TRUE;
}

CsJson
cs_json_begin (CsJsonSink sink)
{
  return (CsJson){ g_string_new ("{"), sink, FALSE };
}

char *
cs_json_finish_text (CsJson *json)
{
  return g_string_free (g_string_append_c (g_steal_pointer (&json->pending), '}'), FALSE);
}

void
cs_json_finish (CsJson *json)
{
  g_string_append (json->pending, "}\n");
  flush (json);
  g_string_free (g_steal_pointer (&json->pending), TRUE);
}

void
cs_json_begin_object (CsJson *json, const char *key)
{
  put (json, key, "{");
}

void
cs_json_end_object (CsJson *json)
{
  close_with (json, '}');
}

void
cs_json_begin_array (CsJson *json, const char *key)
{
  put (json, key, "[");
}

void
cs_json_end_array (CsJson *json)
{
  close_with (json, ']');
}

void
cs_json_null (CsJson *json, const char *key)
{
  put (json, key, "null");
}

void
cs_json_bool (CsJson *json, const char *key, gboolean value)
{
  put (json, key, value ? "true" : "false");
}

void
cs_json_count (CsJson *json, const char *key, guint64 value)
{
  char text[24];

  g_snprintf (text, sizeof text, "%" G_GUINT64_FORMAT, value);
  put (json, key, text);
}

void
cs_json_number (CsJson *json, const char *key, float value)
{
  CsDecimal decimal = cs_decimal (value, 9);

  put (json, key, isfinite (value) ? decimal.text : "null");
}

void
cs_json_string (CsJson *json, const char *key, const char *value)
{
  g_autofree char *repaired = NULL;

  if (value == NULL) {
    cs_json_null (json, key);
    return;
  }
  if (!g_utf8_validate (value, -1, NULL))
    value = repaired = g_utf8_make_valid (value, -1);

  put (json, key, "\"");
  for (const char *p = value; *p != '\0'; p++) {
    if (*p == '"' || *p == '\\')
      g_string_append_c (json->pending, '\\');
    if ((guchar) *p < 0x20 || *p == 0x7f)
      g_string_append_printf (json->pending, "\\u%04x", (guint) *p);
    else if (*p == '\xc2' && (guchar) p[1] < 0xa0) /* U+0080 to U+009F, which some terminals obey too */
      g_string_append_printf (json->pending, "\\u%04x", (guchar) * ++p);
    else
      g_string_append_c (json->pending, *p);
  }
  g_string_append_c (json->pending, '"');
}

void
cs_json_vector (CsJson *json, const char *key, CsVec3 value)
{
  cs_json_begin_array (json, key);
  for (int axis = 0; axis < 3; axis++)
    cs_json_number (json, NULL, cs_vec3_get (value, axis));
  cs_json_end_array (json);
}

void
cs_json_diagnostics (CsJson *json, const CsDiagnostics *diagnostics)
{
  cs_json_begin_array (json, "diagnostics");
  for (guint i = 0; i < diagnostics->len; i++) {
    const CsDiagnostic *diagnostic = diagnostics->items[i];

    cs_json_begin_object (json, NULL);
    cs_json_string (json, "code", cs_code_name (diagnostic->code));
    cs_json_string (json, "severity", cs_severity_name (diagnostic->severity));
    cs_json_string (json, "actor", diagnostic->actor_name);
    cs_json_string (json, "file", diagnostic->file);
    if (diagnostic->line > 0)
      cs_json_count (json, "line", diagnostic->line);
    else
      cs_json_null (json, "line");
    cs_json_string (json, "message", diagnostic->message);
    cs_json_end_object (json);
  }
  cs_json_end_array (json);
}
