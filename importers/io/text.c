/* Lines, fields and numbers. They share one file so that the tests for space and digits are inlined. */
#include "importers/io/text.h"

#include <string.h>

CsText
cs_text_from_string (const char *string)
{
  return (CsText){ string, strlen (string) };
}

CsText
cs_text_from_bytes (GBytes *bytes)
{
  gsize len;
  const char *data = g_bytes_get_data (bytes, &len);

  return (CsText){ data != NULL ? data : "", len };
}

const char *
cs_text_line_end (CsText text)
{
  const char *feed = memchr (text.data, '\n', text.len);

  if (feed != NULL)
    return feed > text.data && feed[-1] == '\r' ? "\r\n" : "\n";
  return memchr (text.data, '\r', text.len) != NULL ? "\r" : "\n";
}

/* Control-Z counts as space, because DOS editors end a file with it. NUL does not, so that a file full of
 * zeros is reported as damaged rather than read as blank. */
static inline gboolean
is_space (char c)
{
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x1a;
}

static inline gboolean
is_digit (char c)
{
  return c >= '0' && c <= '9';
}

static inline CsText
skip_space (CsText text)
{
  for (; text.len > 0 && is_space (*text.data); text.len--)
    text.data++;
  return text;
}

CsText
cs_text_trim (CsText text)
{
  text = skip_space (text);
  while (text.len > 0 && is_space (text.data[text.len - 1]))
    text.len--;
  return text;
}

void
cs_text_locate (CsText text, const char *place, guint *line, guint *column)
{
  *line = *column = 1;
  for (const char *p = text.data; p < place; p++) {
    gboolean ends_line = cs_text_ends_line (p, text.data + text.len);

    *line += ends_line;
    *column = ends_line ? 1 : *column + ((*p & 0xc0) != 0x80);
  }
}

CsLineCounter
cs_line_counter_begin (CsText text)
{
  return (CsLineCounter){ text.data, text.data + text.len, 1 };
}

guint
cs_line_counter_seek (CsLineCounter *counter, const char *place)
{
  for (; counter->place < place; counter->place++)
    counter->line += cs_text_ends_line (counter->place, counter->end);
  for (; counter->place > place; counter->place--)
    counter->line -= cs_text_ends_line (counter->place - 1, counter->end);
  return counter->line;
}

CsLines
cs_lines_begin (CsText text)
{
  return (CsLines){ .rest = text };
}

/* The length of the first line, with its end. The search goes in strides, since looking for an LF through all
 * of a text that has only CRs would take quadratic time. */
static gsize
measure_line (CsText text)
{
  const gsize stride = 256;

  for (gsize done = 0; done < text.len; done += stride) {
    const char *start = text.data + done;
    gsize len = MIN (stride, text.len - done);
    const char *feed = memchr (start, '\n', len);
    const char *last = memchr (start, '\r', feed != NULL ? (gsize) (feed - start) : len);

    if (last == NULL)
      last = feed;
    if (last == NULL)
      continue;
    while (!cs_text_ends_line (last, text.data + text.len))
      last++;
    return (gsize) (last + 1 - text.data);
  }
  return text.len;
}

gboolean
cs_lines_next (CsLines *lines, CsText *line)
{
  while (lines->rest.len > 0) {
    lines->whole = (CsText){ lines->rest.data, measure_line (lines->rest) };
    lines->rest = (CsText){ lines->rest.data + lines->whole.len, lines->rest.len - lines->whole.len };
    lines->number++;
    *line = cs_text_trim (lines->whole);

    /* Files that were joined end to end keep their byte order marks. */
    if (line->len >= 3 && line->data[0] == '\xef' && memcmp (line->data, "\xef\xbb\xbf", 3) == 0)
      *line = skip_space ((CsText){ line->data + 3, line->len - 3 });
    if (line->len > 0)
      return TRUE;
  }
  return FALSE;
}

CsText
cs_text_take_field (CsText *text)
{
  CsText rest = skip_space (*text);
  gsize len = 0;

  while (len < rest.len && !is_space (rest.data[len]))
    len++;
  *text = (CsText){ rest.data + len, rest.len - len };
  return (CsText){ rest.data, len };
}

guint
cs_text_count_fields (CsText text)
{
  guint count = 0;

  while (cs_text_take_field (&text).len > 0)
    count++;
  return count;
}

gboolean
cs_text_take_word (CsText *text, const char *word)
{
  CsText rest = skip_space (*text);
  gsize len = strlen (word);

  if (rest.len < len || (rest.len > len && !is_space (rest.data[len])) ||
      g_ascii_strncasecmp (rest.data, word, len) != 0)
    return FALSE;
  *text = (CsText){ rest.data + len, rest.len - len };
  return TRUE;
}

/* The slow path of take_float(): exponents, more than 15 digits, decimal commas, "nan" and "inf". */
static gboolean
take_unusual_float (CsText *text, float *value)
{
  CsText rest = *text;
  CsText field = cs_text_take_field (&rest);
  char buffer[400];
  char *end, *comma;

  if (field.len == 0 || field.len >= sizeof buffer)
    return FALSE;
  memcpy (buffer, field.data, field.len);
  buffer[field.len] = '\0';
  comma = strchr (buffer, ',');
  if (comma != NULL && is_digit (comma[1]))
    *comma = '.';
  if (strpbrk (buffer, "xX") != NULL)
    return FALSE;

  *value = (float) g_ascii_strtod (buffer, &end);
  if (end != buffer + field.len)
    return FALSE;
  *text = rest;
  return TRUE;
}

/* Nearly all the time that it takes to read a library goes here. Up to 15 digits and a power of ten are both
 * exact as doubles, so their quotient is rounded correctly (Clinger, 1990). */
static inline gboolean
take_float (CsText *text, float *value)
{
  static const double powers[] = { 1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };
  const char *p = text->data, *end = p + text->len, *start;
  gint64 n_digits, n_decimals = 0;
  guint64 digits = 0;
  gboolean negative;

  while (p < end && *p == ' ')
    p++;
  negative = p < end && *p == '-';
  p += negative;
  for (start = p; p < end && is_digit (*p); p++)
    digits = 10 * digits + (guint64) (*p - '0');
  n_digits = p - start;
  if (p < end && *p == '.') {
    for (start = ++p; p < end && is_digit (*p); p++)
      digits = 10 * digits + (guint64) (*p - '0');
    n_decimals = p - start;
    n_digits += n_decimals;
  }
  if (G_UNLIKELY (n_digits == 0 || n_digits > 15 || (p < end && !is_space (*p))))
    return take_unusual_float (text, value);

  *value = (float) ((double) ((gint64) digits * (1 - 2 * negative)) / powers[n_decimals]);
  *text = (CsText){ p, (gsize) (end - p) };
  return TRUE;
}

guint
cs_text_take_floats (CsText *text, float *values, guint count)
{
  CsText rest = *text;
  guint n = 0;

  while (n < count && take_float (&rest, &values[n]))
    n++;
  *text = rest;
  return n;
}

gboolean
cs_text_take_integer (CsText *text, gint64 *value)
{
  CsText rest = *text;
  CsText field = cs_text_take_field (&rest);
  gboolean negative = field.len > 0 && field.data[0] == '-';
  gsize i = negative || (field.len > 0 && field.data[0] == '+');
  guint64 number = 0;
  int base = 10;

  if (field.len > 1 && (field.data[0] == '#' || (field.data[0] == '0' && (field.data[1] | 0x20) == 'x'))) {
    i = field.data[0] == '#' ? 1 : 2;
    base = 16;
  }
  if (i == field.len)
    return FALSE;
  for (; i < field.len; i++) {
    int digit = is_digit (field.data[i]) ? field.data[i] - '0' : g_ascii_xdigit_value (field.data[i]);

    if (digit < 0 || digit >= base)
      return FALSE;
    number = number < G_MAXINT64 / 16 ? number * (guint64) base + (guint64) digit : G_MAXINT64;
  }
  *value = negative ? -(gint64) number : (gint64) number;
  *text = rest;
  return TRUE;
}

char *
cs_text_excerpt (CsText text)
{
  const glong max_chars = 32;
  g_autofree char *valid = cs_text_to_utf8 ((CsText){ text.data, MIN (text.len, 8 * (gsize) max_chars) });
  GString *result = g_string_new (NULL);
  const char *p = valid;

  for (glong n = 0; *p != '\0' && n < max_chars; n++, p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);

    /* Text pasted from a web page has no-break spaces. Printed as they are, they would look like plain ones.
     */
    if (c > 0x7f && g_unichar_isspace (c))
      g_string_append_printf (result, "<U+%04X>", c);
    else
      g_string_append_unichar (result, g_unichar_isprint (c) ? c : 0xfffd);
  }
  if (*p != '\0')
    g_string_append (result, "…");
  return g_string_free (result, FALSE);
}
