/* The one place where text changes its encoding. GLib converts it; this file only chooses the character set.
 */
#include "importers/io/text.h"

#include <errno.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

typedef struct {
  const char *charset;
  const char *bom; /* Byte order mark */
} Encoding;

static const Encoding utf8 = { "UTF-8", "\xef\xbb\xbf" };
static const Encoding utf16le = { "UTF-16LE", "\xff\xfe" };
static const Encoding utf16be = { "UTF-16BE", "\xfe\xff" };

static gboolean
has_bom (CsText text, const Encoding *encoding)
{
  return text.len >= strlen (encoding->bom) && memcmp (text.data, encoding->bom, strlen (encoding->bom)) == 0;
}

/* Returns NULL for 8-bit text without a byte order mark, which is read and written as it is. UTF-16 without a
 * mark is recognised by the zero byte in each of its first two characters. */
static const Encoding *
detect_encoding (CsText text)
{
  const char *b = text.data;

  if (has_bom (text, &utf16le) || (text.len >= 4 && b[0] && !b[1] && b[2] && !b[3]))
    return &utf16le;
  if (has_bom (text, &utf16be) || (text.len >= 4 && !b[0] && b[1] && !b[2] && b[3]))
    return &utf16be;
  return has_bom (text, &utf8) ? &utf8 : NULL;
}

/* g_convert() returns nothing if one character is damaged, whereas g_iconv() can resume after it. A lone high
 * surrogate is dropped, as is a character that the end of @text cuts short. A lone low one becomes U+FFFD. */
static GBytes *
decode_utf16 (CsText text, const Encoding *encoding)
{
  GIConv converter = g_iconv_open ("UTF-8", encoding->charset);
  gsize room = text.len / 2 * 3, in_left = text.len, out_left = room;
  char *in = (char *) text.data, *decoded, *out;

  if (converter == (GIConv) -1)
    return g_bytes_new (text.data, text.len);
  out = decoded = g_malloc (room + 1);
  while (g_iconv (converter, &in, &in_left, &out, &out_left) == (gsize) -1 && errno == EILSEQ &&
         in_left >= 2) {
    if ((guchar) in[encoding == &utf16le] >= 0xdc) {
      out = g_stpcpy (out, REPLACEMENT_CHARACTER);
      out_left -= strlen (REPLACEMENT_CHARACTER);
    }
    in += 2;
    in_left -= 2;
  }
  g_iconv_close (converter);
  *out = '\0';
  return g_bytes_new_take (g_realloc (decoded, room - out_left + 1), room - out_left);
}

GBytes *
cs_text_decode (GBytes *raw)
{
  CsText text = cs_text_from_bytes (raw);
  const Encoding *encoding = detect_encoding (text);
  GBytes *decoded;
  gsize skip;

  if (encoding == NULL)
    return raw;
  skip = has_bom (text, encoding) ? strlen (encoding->bom) : 0;
  decoded = encoding == &utf8 ? g_bytes_new_from_bytes (raw, skip, text.len - skip)
                              : decode_utf16 ((CsText){ text.data + skip, text.len - skip }, encoding);
  g_bytes_unref (raw);
  return decoded;
}

/* Replaces @text with its UTF-16. Text that is not valid UTF-8 cannot be converted, and is left as it is. */
static gboolean
encode_utf16 (GString *text, const Encoding *encoding)
{
  gsize len;
  g_autofree char *encoded =
    g_convert (text->str, (gssize) text->len, encoding->charset, "UTF-8", NULL, &len, NULL);

  if (encoded != NULL)
    g_string_append_len (g_string_truncate (text, 0), encoded, (gssize) len);
  return encoded != NULL;
}

GBytes *
cs_text_encode_like (GString *text, GBytes *raw)
{
  CsText original = raw != NULL ? cs_text_from_bytes (raw) : cs_text_from_string ("");
  const Encoding *encoding = detect_encoding (original);

  if (encoding == &utf16le || encoding == &utf16be) {
    g_autoptr (GBytes) before = cs_text_decode (g_bytes_ref (raw));
    g_autoptr (GBytes) after = g_bytes_new_static (text->str, text->len);

    /* Decoding drops damaged characters, so only the original bytes can give an unedited file back exactly.
     */
    if (g_bytes_equal (before, after)) {
      g_string_free (text, TRUE);
      return g_bytes_ref (raw);
    }
    if (!encode_utf16 (text, encoding))
      encoding = NULL;
  }

  /* A file that had no byte order mark gets one if its new first characters would be taken for another
   * encoding. */
  if ((encoding != NULL && has_bom (original, encoding)) ||
      detect_encoding ((CsText){ text->str, text->len }) != encoding)
    g_string_prepend (text, encoding != NULL ? encoding->bom : utf8.bom);
  return g_string_free_to_bytes (text);
}

/* Appends the character that @byte is in Windows-1252. The five bytes that have none there keep their number,
 * as they do on Windows, so that no two bytes give the same character. */
static void
append_legacy (GString *text, char byte)
{
  static char *table[0x80];
  char **entry = &table[(guchar) byte - 0x80];

  if (g_once_init_enter (entry)) {
    char *converted = g_convert (&byte, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);

    g_once_init_leave (entry, converted != NULL
                                ? converted
                                : g_ucs4_to_utf8 (&(gunichar){ (guchar) byte }, 1, NULL, NULL, NULL));
  }
  g_string_append (text, *entry);
}

char *
cs_text_to_utf8 (CsText text)
{
  const char *rest = text.data, *end = text.data + text.len, *bad;
  GString *result;

  if (g_utf8_validate_len (text.data, text.len, NULL))
    return g_strndup (text.data, text.len);

  result = g_string_sized_new (text.len + 16);
  for (; !g_utf8_validate_len (rest, (gsize) (end - rest), &bad); rest = bad + 1) {
    g_string_append_len (result, rest, bad - rest);
    if (*bad == '\0')
      g_string_append (result, REPLACEMENT_CHARACTER);
    else
      append_legacy (result, *bad);
  }
  return g_string_free (g_string_append_len (result, rest, end - rest), FALSE);
}
