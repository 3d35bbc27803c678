#include "importers/syntax/ron.h"

#include "collision/base/grow.h"
#include "importers/io/limits.h"
#include "importers/syntax/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const char *p;
  const char *end;
  CsRon *nodes;
  guint n_nodes;
  guint depth;
  const char *expected; /* After a failure, what should have been at @p */
  gboolean too_large;
} Parser;

static const char *
skip_block_comment (const char *p, const char *end)
{
  for (guint depth = 0; p + 1 < end;) {
    if (p[0] == '/' && p[1] == '*') {
      depth++;
      p += 2;
    } else if (p[0] == '*' && p[1] == '/') {
      p += 2;
      if (--depth == 0)
        return p;
    } else {
      p++;
    }
  }
  return NULL;
}

/* A block comment that is never closed is not skipped, so the caller reports an error where it starts. */
const char *
cs_ron_skip_space (const char *p, const char *end)
{
  for (;;) {
    const char *after = NULL;

    while (p < end && g_ascii_isspace (*p))
      p++;
    if (end - p >= 2 && p[0] == '/' && p[1] == '*')
      after = skip_block_comment (p, end);
    else if (end - p >= 2 && p[0] == '/' && p[1] == '/')
      for (after = p; after < end && *after != '\n' && *after != '\r';)
        after++;
    if (after == NULL)
      return p;
    p = after;
  }
}

static gboolean
fail (Parser *parser, const char *expected)
{
  parser->expected = expected;
  return FALSE;
}

static char
at (const Parser *parser, gsize offset)
{
  return offset < (gsize) (parser->end - parser->p) ? parser->p[offset] : '\0';
}

static char
peek (Parser *parser)
{
  parser->p = cs_ron_skip_space (parser->p, parser->end);
  return at (parser, 0);
}

static gboolean
take (Parser *parser, char c)
{
  gboolean found = peek (parser) == c;

  parser->p += found;
  return found;
}

static gboolean
is_word_char (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

static gboolean
scan_quoted (Parser *parser)
{
  for (const char *p = parser->p + 1; p < parser->end; p += *p == '\\' && p + 1 < parser->end ? 2 : 1) {
    if (*p == *parser->p) {
      parser->p = p + 1;
      return TRUE;
    }
  }
  return fail (parser, _ ("a closing quote for this text"));
}

/* The length of the opening of a raw string, such as r##", or 0 if none starts here. */
static gsize
raw_opening (const Parser *parser)
{
  gsize len = 1;

  while (at (parser, 0) == 'r' && at (parser, len) == '#')
    len++;
  return at (parser, 0) == 'r' && at (parser, len) == '"' ? len + 1 : 0;
}

static gboolean
scan_raw (Parser *parser)
{
  gsize n_hashes = raw_opening (parser) - 2;

  for (const char *p = parser->p + n_hashes + 2; p + n_hashes < parser->end; p++) {
    if (*p == '"' && memcmp (p + 1, parser->p + 1, n_hashes) == 0) {
      parser->p = p + 1 + n_hashes;
      return TRUE;
    }
  }
  return fail (parser, _ ("a closing quote for this text"));
}

static gboolean
scan_number (Parser *parser)
{
  const char *start = parser->p;
  gboolean is_hex;

  parser->p += *start == '-' || *start == '+';
  is_hex = at (parser, 0) == '0' && at (parser, 1) == 'x';
  while (
    is_word_char (at (parser, 0)) || at (parser, 0) == '.' ||
    (!is_hex && (at (parser, 0) == '-' || at (parser, 0) == '+') && g_ascii_tolower (parser->p[-1]) == 'e'))
    parser->p++;
  if (cs_ron_to_float (&(CsRon){ start, (guint32) (parser->p - start), 1, CS_RON_NUMBER }, &(float){ 0 }))
    return TRUE;
  /* Report the first character that cannot belong to a decimal number. */
  parser->p = start + (*start == '-');
  for (int n_points = 0; g_ascii_isdigit (at (parser, 0)) || (at (parser, 0) == '.' && n_points++ == 0);)
    parser->p++;
  return fail (parser, parser->p > start ? _ ("the number to end") : _ ("a number"));
}

static void
scan_word (Parser *parser)
{
  gboolean is_raw = at (parser, 0) == 'r' && at (parser, 1) == '#';

  parser->p += is_raw ? 2 : 0;
  while (is_word_char (at (parser, 0)) ||
         (is_raw && at (parser, 0) != '\0' && strchr (".+-", at (parser, 0)) != NULL))
    parser->p++;
}

static gboolean parse_value (Parser *parser);

/* Reports a key that no colon follows. In "radius: 0,5" the 5 is read as such a key, and the real mistake is
 * the decimal comma. */
static gboolean
fail_without_colon (Parser *parser)
{
  const CsRon *key = &parser->nodes[parser->n_nodes - 1];

  if (key->kind != CS_RON_NUMBER || key->start[-1] != ',' || !g_ascii_isdigit (key->start[-2]))
    return fail (parser, "“:”");
  parser->p = key->start - 1;
  return fail (parser, _ ("a decimal point"));
}

static gboolean
parse_items (Parser *parser, CsRonKind kind, char closer)
{
  if (++parser->depth > CS_MAX_SYNTAX_DEPTH) {
    parser->too_large = TRUE;
    return FALSE;
  }
  while (!take (parser, closer)) {
    if (kind == CS_RON_MAP || kind == CS_RON_STRUCT) {
      if (!parse_value (parser))
        return FALSE;
      if (!take (parser, ':'))
        return fail_without_colon (parser);
    }
    if (!parse_value (parser))
      return FALSE;
    if (!take (parser, ',') && peek (parser) != closer)
      return fail (parser, closer == ')'   ? _ ("“,” or “)”")
                           : closer == ']' ? _ ("“,” or “]”")
                                           : _ ("“,” or “}”"));
  }
  parser->depth--;
  return TRUE;
}

/* Looks ahead from just after an opening parenthesis: a name and a colon start a struct, all else a tuple. */
static CsRonKind
look_for_fields (Parser parser)
{
  if (!is_word_char (peek (&parser)))
    return CS_RON_TUPLE;
  scan_word (&parser);
  return peek (&parser) == ':' ? CS_RON_STRUCT : CS_RON_TUPLE;
}

static gboolean
parse_kind (Parser *parser, CsRonKind *kind)
{
  char c = peek (parser);
  const char *after_word;

  if (c == 'b' && (at (parser, 1) == '"' || at (parser, 1) == '\'' ||
                   (at (parser, 1) == 'r' && (at (parser, 2) == '"' || at (parser, 2) == '#'))))
    c = *++parser->p;
  *kind = c == '[' ? CS_RON_LIST : c == '{' ? CS_RON_MAP : c == '\'' ? CS_RON_CHAR : CS_RON_STRING;
  if (c == '"' || c == '\'')
    return scan_quoted (parser);
  if (raw_opening (parser) > 0)
    return scan_raw (parser);
  if (take (parser, '[') || take (parser, '{'))
    return parse_items (parser, *kind, c == '[' ? ']' : '}');
  *kind = CS_RON_NUMBER;
  if (g_ascii_isdigit (c) || c == '-' || c == '+' || c == '.')
    return scan_number (parser);
  if (!is_word_char (c) && c != '(')
    return fail (parser, _ ("a value"));

  scan_word (parser);
  after_word = parser->p;
  *kind = take (parser, '(') ? look_for_fields (*parser) : CS_RON_WORD;
  if (*kind != CS_RON_WORD)
    return parse_items (parser, *kind, ')');
  parser->p = after_word;
  return TRUE;
}

static gboolean
parse_value (Parser *parser)
{
  const char *start = parser->p = cs_ron_skip_space (parser->p, parser->end);
  guint index = parser->n_nodes;
  CsRonKind kind;

  parser->too_large = index == CS_MAX_SYNTAX_VALUES;
  parser->nodes = CS_GROW (parser->nodes, parser->n_nodes);
  parser->n_nodes++;
  if (parser->too_large || !parse_kind (parser, &kind))
    return FALSE;
  parser->nodes[index] =
    (CsRon){ start, (guint32) (parser->p - start), (parser->n_nodes - index) & 0xfffffff, kind & 0xf };
  return TRUE;
}

/* Attributes such as #![enable(...)] change only how values map to Rust's types, so they can be ignored. */
static gboolean
skip_attributes (Parser *parser)
{
  while (take (parser, '#')) {
    if (!take (parser, '!') || !take (parser, '['))
      return fail (parser, "“#![”");
    while (!take (parser, ']')) {
      if (parser->p == parser->end)
        return fail (parser, "“]”");
      if (*parser->p != '"')
        parser->p++;
      else if (!scan_quoted (parser))
        return FALSE;
    }
  }
  return TRUE;
}

CsRon *
cs_ron_parse (CsText text, guint *line, GError **error)
{
  Parser parser = { .p = text.data, .end = text.data + text.len };

  if (!cs_syntax_check_for_zeros (text, line, error))
    return NULL;
  if (skip_attributes (&parser) && parse_value (&parser)) {
    parser.p = cs_ron_skip_space (parser.p, parser.end);
    if (parser.p == parser.end)
      return parser.nodes;
    parser.expected = _ ("the end of the file");
  }

  g_free (parser.nodes);
  if (parser.too_large)
    cs_syntax_error_too_large (text, parser.p, parser.depth, line, error);
  else
    cs_syntax_error_expected (text, parser.p, parser.expected, line, error);
  return NULL;
}
