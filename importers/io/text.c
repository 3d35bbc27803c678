#include "importers/io/text.h"

#include <math.h>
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

static GBytes *
decode_utf16 (const guint8 *data, gsize len, gboolean big_endian)
{
  GString *text = g_string_sized_new (len / 2);
  gunichar high = 0;

  for (gsize i = 0; i + 1 < len; i += 2) {
    gunichar unit = (gunichar) data[i + !big_endian] << 8 | data[i + (big_endian != FALSE)];

    if (unit >= 0xd800 && unit < 0xdc00)
      high = unit;
    else if (unit >= 0xdc00 && unit < 0xe000)
      g_string_append_unichar (text, high != 0 ? 0x10000 + ((high - 0xd800) << 10) + unit - 0xdc00 : 0xfffd);
    else if (i > 0 || unit != 0xfeff)
      g_string_append_unichar (text, unit);
  }
  return g_string_free_to_bytes (text);
}

typedef enum {
  ENCODING_PLAIN,
  ENCODING_MARKED_UTF8,
  ENCODING_UTF16_LE,
  ENCODING_UTF16_BE,
} Encoding;

static Encoding
encoding_of (const guint8 *b, gsize len)
{
  if (len >= 3 && b[0] == 0xef && b[1] == 0xbb && b[2] == 0xbf)
    return ENCODING_MARKED_UTF8;
  /* Without a mark, UTF-16 shows by the zero half of its first two characters. */
  if ((len >= 2 && b[0] == 0xff && b[1] == 0xfe) || (len >= 4 && b[0] && !b[1] && b[2] && !b[3]))
    return ENCODING_UTF16_LE;
  if ((len >= 2 && b[0] == 0xfe && b[1] == 0xff) || (len >= 4 && !b[0] && b[1] && !b[2] && b[3]))
    return ENCODING_UTF16_BE;
  return ENCODING_PLAIN;
}

GBytes *
cs_text_decode (GBytes *raw)
{
  g_autoptr (GBytes) owned = raw;
  gsize len;
  const guint8 *data = g_bytes_get_data (owned, &len);
  Encoding encoding = encoding_of (data, len);

  if (encoding == ENCODING_PLAIN)
    return g_steal_pointer (&owned);
  return encoding == ENCODING_MARKED_UTF8 ? g_bytes_new_from_bytes (owned, 3, len - 3)
                                          : decode_utf16 (data, len, encoding == ENCODING_UTF16_BE);
}

static void
append_unit (GString *out, gunichar unit, gboolean big_endian)
{
  g_string_append_c (out, (char) (big_endian ? unit >> 8 : unit));
  g_string_append_c (out, (char) (big_endian ? unit : unit >> 8));
}

GBytes *
cs_text_encode_like (GString *text, GBytes *raw)
{
  gsize len = 0;
  const guint8 *data = raw != NULL ? g_bytes_get_data (raw, &len) : NULL;
  Encoding encoding = encoding_of (data, len);
  gboolean big_endian = encoding == ENCODING_UTF16_BE;
  g_autoptr (GBytes) before = NULL;
  GString *out;

  /* A mark is also added if what has come to stand first would pass for another encoding. */
  if (encoding == ENCODING_MARKED_UTF8 ||
      (encoding == ENCODING_PLAIN && encoding_of ((const guint8 *) text->str, text->len) != ENCODING_PLAIN))
    g_string_prepend (text, "\xef\xbb\xbf");
  if (encoding == ENCODING_PLAIN || encoding == ENCODING_MARKED_UTF8)
    return g_string_free_to_bytes (text);

  /* Decoding forgives damage that encoding would not bring back. */
  before = decode_utf16 (data, len, big_endian);
  if (g_bytes_get_size (before) == text->len &&
      memcmp (cs_text_from_bytes (before).data, text->str, text->len) == 0) {
    g_string_free (text, TRUE);
    return g_bytes_ref (raw);
  }

  out = g_string_sized_new (2 * text->len);
  for (const char *p = text->str; p < text->str + text->len; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);

    if (c >= 0x10000)
      append_unit (out, 0xd800 + ((c - 0x10000) >> 10), big_endian);
    append_unit (out, c >= 0x10000 ? 0xdc00 + (c & 0x3ff) : c, big_endian);
  }
  if ((data[0] != 0 && data[1] != 0) || encoding_of ((const guint8 *) out->str, out->len) != encoding)
    g_string_prepend (out, big_endian ? "\xfe\xff" : "\xff\xfe");
  g_string_free (text, TRUE);
  return g_string_free_to_bytes (out);
}

const char *
cs_text_line_end (CsText text)
{
  const char *feed = memchr (text.data, '\n', text.len);

  if (feed != NULL)
    return feed > text.data && feed[-1] == '\r' ? "\r\n" : "\n";
  return memchr (text.data, '\r', text.len) != NULL ? "\r" : "\n";
}

/* DOS editors end a file with Control-Z. A NUL is no space: a file of them is damaged, not blank. */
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
  char separator = cs_lines_begin (text).separator;

  *line = *column = 1;
  for (const char *p = text.data; p < place; p++) {
    *line += *p == separator;
    *column = *p == separator ? 1 : *column + ((*p & 0xc0) != 0x80);
  }
}

CsLineCounter
cs_line_counter_begin (CsText text)
{
  return (CsLineCounter){ text.data, cs_lines_begin (text).separator, 1 };
}

guint
cs_line_counter_seek (CsLineCounter *counter, const char *place)
{
  for (; counter->place < place; counter->place++)
    counter->line += *counter->place == counter->separator;
  for (; counter->place > place; counter->place--)
    counter->line -= counter->place[-1] == counter->separator;
  return counter->line;
}

CsLines
cs_lines_begin (CsText text)
{
  return (CsLines){ text, memchr (text.data, '\n', text.len) != NULL ? '\n' : '\r', 0 };
}

gboolean
cs_lines_next (CsLines *lines, CsText *line)
{
  while (lines->rest.len > 0) {
    const char *end = memchr (lines->rest.data, lines->separator, lines->rest.len);
    gsize len = end != NULL ? (gsize) (end - lines->rest.data) + 1 : lines->rest.len;

    *line = cs_text_trim ((CsText){ lines->rest.data, len });
    lines->rest = (CsText){ lines->rest.data + len, lines->rest.len - len };
    lines->number++;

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

/* Exponents, long numbers, decimal commas and the names of non-numbers. */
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
cs_text_to_utf8 (CsText text)
{
  GString *result;

  if (g_utf8_validate_len (text.data, text.len, NULL))
    return g_strndup (text.data, text.len);

  result = g_string_sized_new (text.len + 8);
  for (gsize i = 0; i < text.len; i++)
    g_string_append_unichar (result, text.data[i] != '\0' ? (guchar) text.data[i] : 0xfffd);
  return g_string_free (result, FALSE);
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

    /* A no-break space, as text from a web page has, would pass for the space that was expected. */
    if (c > 0x7f && g_unichar_isspace (c))
      g_string_append_printf (result, "<U+%04X>", c);
    else
      g_string_append_unichar (result, g_unichar_isprint (c) ? c : 0xfffd);
  }
  if (*p != '\0')
    g_string_append (result, "…");
  return g_string_free (result, FALSE);
}

char *
cs_text_fold_name (CsText name)
{
  char *folded = g_malloc (name.len + 1);
  gboolean ascii = TRUE;

  for (gsize i = 0; i < name.len; i++) {
    char c = name.data[i];

    ascii &= (guchar) c < 0x80;
    folded[i] = (char) (c == '\\' ? '/' : c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c);
  }
  folded[name.len] = '\0';

  if (!ascii) {
    g_autofree char *valid = cs_text_to_utf8 ((CsText){ folded, name.len });
    g_autofree char *lower = g_utf8_casefold (valid, -1);

    g_free (folded);
    folded = g_utf8_normalize (lower, -1, G_NORMALIZE_NFC);
  }
  return folded;
}

gboolean
cs_name_has_suffix (const char *name, const char *suffix)
{
  gsize len = strlen (name), suffix_len = strlen (suffix);

  return len >= suffix_len && g_ascii_strcasecmp (name + len - suffix_len, suffix) == 0;
}

char *
cs_name_with_suffix (const char *path, const char *suffix)
{
  g_autofree char *name = g_path_get_basename (path);
  char *dot =
    cs_name_has_suffix (name, ".scn.ron") ? name + strlen (name) - strlen (".scn.ron") : strrchr (name, '.');

  if (dot != NULL)
    *dot = '\0';
  return g_strconcat (name, suffix, NULL);
}
