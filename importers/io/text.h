/* Text from files: its encoding (encoding.c), its lines, fields and numbers (text.c), and file names
 * (name.c). Nothing here depends on the locale. */
#pragma once

#include <gio/gio.h>

/* A slice of someone else's bytes, with no terminator. */
typedef struct {
  const char *data;
  gsize len;
} CsText;

CsText cs_text_from_string (const char *string);
CsText cs_text_from_bytes (GBytes *bytes);

/* Converts UTF-16 to UTF-8, even if it is damaged, and drops a byte order mark. Text in any other encoding is
 * returned as it is, so the result need not be valid UTF-8. Takes over @raw. */
GBytes *cs_text_decode (GBytes *raw);

/* The reverse of cs_text_decode(): @text in the encoding of the file @raw, with a byte order mark if that has
 * one. @raw is NULL for a new file. Takes over @text. */
GBytes *cs_text_encode_like (GString *text, GBytes *raw);

/* How the lines of @text end: "\n", "\r\n" or "\r". */
const char *cs_text_line_end (CsText text);

/* Whether the byte at @p, in a text that stops at @end, is the last of a line's end. That is an LF, a CR LF
 * or a CR, in any mixture; or the CR CR LF of a file that was converted for Windows twice. */
static inline gboolean
cs_text_ends_line (const char *p, const char *end)
{
  if (*p != '\r')
    return *p == '\n';
  return !(end - p > 1 && p[1] == '\n') && !(end - p > 2 && p[1] == '\r' && p[2] == '\n');
}

typedef struct {
  CsText rest;
  CsText whole; /* The line last returned, with the space around it and its end */
  guint number; /* Of that line, from 1 */
} CsLines;

CsLines cs_lines_begin (CsText text);

/* The next line that is not blank, without the space around it. */
gboolean cs_lines_next (CsLines *lines, CsText *line);

/* Gives the line number of a position in a text. It counts from the position last asked for, so it is fast
 * when they come nearly in order. */
typedef struct {
  const char *place;
  const char *end;
  guint line;
} CsLineCounter;

CsLineCounter cs_line_counter_begin (CsText text);
guint cs_line_counter_seek (CsLineCounter *counter, const char *place);

/* The line and the column of @place in @text, both from 1. */
void cs_text_locate (CsText text, const char *place, guint *line, guint *column);

CsText cs_text_trim (CsText text);

/* Removes the first field from @text and returns it. It is empty if there is none. */
CsText cs_text_take_field (CsText *text);
guint cs_text_count_fields (CsText text);

/* Removes the first field if it is @word, in any letter case. */
gboolean cs_text_take_word (CsText *text, const char *word);

/* Removes up to @count numbers, stopping before a field that is not a number, and returns how many it
 * stored. A comma serves as a decimal point. "nan" and "inf" are numbers. */
guint cs_text_take_floats (CsText *text, float *values, guint count);

/* Removes a whole number: decimal, or hexadecimal after "0x" or "#". */
gboolean cs_text_take_integer (CsText *text, gint64 *value);

/* A copy of @text in valid UTF-8. A byte that is no part of a UTF-8 character is read as Windows-1252, and a
 * zero byte becomes U+FFFD. */
char *cs_text_to_utf8 (CsText text);

/* A short, printable version of @text for a message. */
char *cs_text_excerpt (CsText text);

/* The form in which file names are compared: case-folded, with composed accents (NFC) and forward slashes. */
char *cs_text_fold_name (CsText name);

static inline char *
cs_text_fold_string (const char *name)
{
  return cs_text_fold_name (cs_text_from_string (name));
}

/* Whether @name ends in @suffix, in any letter case. */
gboolean cs_name_has_suffix (const char *name, const char *suffix);

/* Whether @name is that of a zip that may hold a library: a .zip, or LDCad's .csl. */
gboolean cs_name_is_zip (const char *name);

/* The last component of @path, with @suffix in place of its extension. */
char *cs_name_with_suffix (const char *path, const char *suffix);
