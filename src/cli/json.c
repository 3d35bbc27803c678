#include "src/cli/json.h"

#include "collision/math/decimal.h"
#include "src/platform/terminal.h"

#include <stdio.h>

static void
flush (CsJson *json)
{
  cs_terminal_write (stdout, json->pending->str);
  g_string_truncate (json->pending, 0);
}

static void
put (CsJson *json, const char *key, const char *text)
{
  if (json->pending->len > 65536)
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
cs_json_begin (void)
{
  return (CsJson){ g_string_new ("{"), FALSE };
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
