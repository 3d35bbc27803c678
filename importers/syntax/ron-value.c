/* What the nodes of a RON tree mean. */
#include "importers/syntax/ron.h"

#include <math.h>
#include <string.h>

/* The characters of a number that are read. The largest double, written out in full, has 309 digits. */
#define MAX_NUMBER 400

gboolean
cs_ron_next (const CsRon *node, CsRonItem *item)
{
  const CsRon *next = item->value != NULL ? item->value + item->value->size : node != NULL ? node + 1 : NULL;

  if (node == NULL || next == node + node->size)
    return FALSE;
  item->key = node->kind == CS_RON_STRUCT || node->kind == CS_RON_MAP ? next : NULL;
  item->value = item->key != NULL ? next + next->size : next;
  return TRUE;
}

gboolean
cs_ron_is (const CsRon *node, const char *name)
{
  gsize len = strlen (name);
  CsText text = node != NULL ? cs_ron_text (node) : (CsText){ 0 };
  gsize lead = text.len > 2 && memcmp (text.data, "r#", 2) == 0 ? 2 : text.len > 0 && *text.data == '"';

  if (text.len > 0 && node->kind == CS_RON_STRING && memchr (text.data, '\\', text.len) != NULL) {
    g_autofree char *meant = cs_ron_to_string (node);

    return g_str_equal (meant, name);
  }
  if (text.len < lead + len || text.len == 0 || memcmp (text.data + lead, name, len) != 0)
    return FALSE;
  if (node->kind == CS_RON_TUPLE || node->kind == CS_RON_STRUCT)
    return *cs_ron_skip_space (text.data + lead + len, text.data + text.len - 1) == '(';
  return text.len == lead + len + (node->kind == CS_RON_STRING);
}

const CsRon *
cs_ron_get (const CsRon *node, const char *name, int position)
{
  const CsRon *found = NULL;

  for (CsRonItem item = { 0 }; cs_ron_next (node, &item); position--) {
    if (item.key != NULL ? name != NULL && cs_ron_is (item.key, name) : position == 0)
      found = item.value;
    if (found != NULL && node->kind != CS_RON_MAP)
      break;
  }
  return found;
}

const CsRon *
cs_ron_unwrap (const CsRon *node)
{
  while (node != NULL && node->kind == CS_RON_TUPLE && node->size > 1 && node[1].size == node->size - 1 &&
         (*node->start == '(' || cs_ron_is (node, "Some")))
    node++;
  return node;
}

/* Copies a number into @text without its underscores, and converts it. Returns its type suffix, such as "f32"
 * or "", or NULL if it has no digits. */
static const char *
read_number (const CsRon *node, char text[MAX_NUMBER + 1], double *value, guint64 *whole)
{
  const char *digits = text;
  char *end;
  gsize len = 0;
  guint radix;

  for (guint32 i = 0; i < node->len && len < MAX_NUMBER; i++) {
    if (node->start[i] != '_')
      text[len++] = node->start[i];
  }
  text[len] = '\0';
  digits += *text == '-' || *text == '+';
  radix = digits[0] != '0' ? 10 : digits[1] == 'x' ? 16 : digits[1] == 'o' ? 8 : digits[1] == 'b' ? 2 : 10;
  *whole = g_ascii_strtoull (radix != 10 ? digits + 2 : digits, &end, radix);
  *value = radix != 10 ? (*text == '-' ? -1.0 : 1.0) * (double) *whole : g_ascii_strtod (text, &end);
  return end > (radix != 10 ? digits + 2 : digits) ? end : NULL;
}

static gboolean
to_number (const CsRon *node, double *value, guint64 *whole)
{
  static const char *const suffixes[] = { "",     "f32", "f64", "i8",  "i16", "i32",  "i64",
                                          "i128", "u8",  "u16", "u32", "u64", "u128", NULL };
  char text[MAX_NUMBER + 1];
  const char *suffix;

  node = cs_ron_unwrap (node);
  suffix = node != NULL && (node->kind == CS_RON_NUMBER || node->kind == CS_RON_WORD)
             ? read_number (node, text, value, whole)
             : NULL;
  return suffix != NULL && g_strv_contains (suffixes, suffix);
}

gboolean
cs_ron_to_float (const CsRon *node, float *value)
{
  double number;

  if (!to_number (node, &number, &(guint64){ 0 }))
    return FALSE;
  *value = fabs (number) > G_MAXFLOAT ? (float) copysign (INFINITY, number) : (float) number;
  return TRUE;
}

gboolean
cs_ron_to_id (const CsRon *node, guint64 *value)
{
  double number;

  return to_number (node, &number, value) && number == (double) *value;
}

gboolean
cs_ron_to_floats (const CsRon *node, float *values, int count)
{
  static const char *const keys[] = { "x", "y", "z", "w" };

  node = cs_ron_unwrap (node);
  for (int i = 0; i < count; i++) {
    if (!cs_ron_to_float (cs_ron_get (node, keys[i], i), &values[i]))
      return FALSE;
  }
  return cs_ron_get (node, NULL, count) == NULL;
}

static const char *
unescape (GString *out, const char *p, const char *end)
{
  static const char plain[] = "nrtbf0", meant[] = "\n\r\t\b\f?";
  const char *known = *p != '\0' ? strchr (plain, *p) : NULL;
  gboolean braced = *p == 'u' && p + 1 < end && p[1] == '{';
  int n_digits = braced ? 6 : *p == 'u' ? 4 : 2;
  gunichar code = 0;

  if (*p != 'u' && *p != 'x') {
    g_string_append_c (out, known != NULL ? meant[known - plain] : *p);
    return p + 1;
  }
  for (p += 1 + braced; p < end && n_digits-- > 0 && g_ascii_isxdigit (*p); p++)
    code = 16 * code + (gunichar) g_ascii_xdigit_value (*p);
  g_string_append_unichar (out, code != 0 && g_unichar_validate (code) ? code : 0xfffd);
  return p + (braced && p < end && *p == '}');
}

char *
cs_ron_to_string (const CsRon *node)
{
  g_autoptr (GString) out = NULL;
  const char *p, *end;
  gboolean is_raw;

  node = cs_ron_unwrap (node);
  if (node == NULL || node->kind != CS_RON_STRING)
    return NULL;
  p = (const char *) memchr (node->start, '"', node->len) + 1;
  is_raw = memchr (node->start, 'r', (gsize) (p - node->start)) != NULL;
  for (end = node->start + node->len - 1; *end != '"';)
    end--;
  out = g_string_new (NULL);
  while (p < end) {
    if (*p == '\\' && !is_raw)
      p = unescape (out, p + 1, end);
    else
      g_string_append_c (out, *p++);
  }
  return cs_text_to_utf8 ((CsText){ out->str, out->len });
}
