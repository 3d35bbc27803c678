#include "importers/syntax/json-outline.h"

#include "collision/base/grow.h"
#include "importers/io/limits.h"
#include "importers/syntax/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const char *p;
  const char *end;
  gboolean keeps_nodes;
  CsRon *nodes;
  guint n_nodes;
  guint depth;
  const char *expected; /* After a failure, what should have been at @p. NULL if a limit was passed */
} Scanner;

static gboolean
fail (Scanner *scanner, const char *expected)
{
  scanner->expected = expected;
  return FALSE;
}

/* Skips space, and returns the next character, or 0 at the end. */
static char
peek (Scanner *scanner)
{
  while (scanner->p < scanner->end && g_ascii_isspace (*scanner->p))
    scanner->p++;
  return scanner->p < scanner->end ? *scanner->p : '\0';
}

static gboolean
take (Scanner *scanner, char c)
{
  gboolean found = peek (scanner) == c;

  scanner->p += found;
  return found;
}

/* The UTF-16 code unit of the "\uXXXX" at @p, or 0 if there is none. */
static gunichar
read_code_unit (const char *p, const char *end)
{
  gunichar unit = 0;

  if (end - p < 6 || p[0] != '\\' || p[1] != 'u')
    return 0;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (p[i]))
      return 0;
    unit = 16 * unit + (gunichar) g_ascii_xdigit_value (p[i]);
  }
  return unit;
}

/* The length of the escape at @p, or 0 if it stands for no character. json-glib 1.6 does not check this: it
 * reads the Windows path "assets\a.ntmd" as "assetsa.ntmd", and aborts on half a surrogate pair. */
static gsize
measure_escape (const char *p, const char *end)
{
  gunichar unit = read_code_unit (p, end);

  if (unit >> 10 == 0xd800 >> 10)
    return read_code_unit (p + 6, end) >> 10 == 0xdc00 >> 10 ? 12 : 0;
  if (unit != 0)
    return g_unichar_validate (unit) ? 6 : 0;
  return end - p >= 2 && strchr ("\"\\/bfnrt", p[1]) != NULL ? 2 : 0;
}

static gboolean
skip_string (Scanner *scanner)
{
  for (const char *p = scanner->p + 1; p < scanner->end;) {
    gsize len = *p == '\\' ? measure_escape (p, scanner->end) : 1;

    if (len == 0) {
      scanner->p = p;
      return fail (scanner, _ ("valid JSON"));
    }
    if (*p == '"') {
      scanner->p = p + 1;
      return TRUE;
    }
    p += len;
  }
  return fail (scanner, _ ("a closing quote for this text"));
}

/* A number, true, false or null. json-glib judges its spelling, except that a second decimal point, a typo
 * that real scenes have, gets a message of its own. */
static gboolean
skip_literal (Scanner *scanner)
{
  const char *start = scanner->p;
  guint n_points = 0;

  for (; scanner->p < scanner->end; scanner->p++) {
    char c = *scanner->p;
    gboolean allows_sign = scanner->p == start || g_ascii_tolower (scanner->p[-1]) == 'e';

    if (c == '.' && ++n_points > 1)
      return fail (scanner, _ ("the number to end"));
    if (!g_ascii_isalnum (c) && c != '.' && !(allows_sign && (c == '-' || c == '+')))
      break;
  }
  return scanner->p > start || fail (scanner, _ ("a value"));
}

static gboolean scan_value (Scanner *scanner);

static gboolean
scan_key (Scanner *scanner)
{
  const char *start = scanner->p;

  /* With a decimal comma, as in "radius": 0,5, the 5 stands where a key should. */
  if (start < scanner->end && g_ascii_isdigit (*start) && start[-1] == ',' && g_ascii_isdigit (start[-2])) {
    scanner->p--;
    return fail (scanner, _ ("a decimal point"));
  }
  return scan_value (scanner) && (take (scanner, ':') || fail (scanner, "“:”"));
}

/* Starts just after the opening bracket. */
static gboolean
scan_items (Scanner *scanner, char closer)
{
  if (++scanner->depth > CS_MAX_SYNTAX_DEPTH)
    return FALSE;
  while (!take (scanner, closer)) {
    if ((closer == '}' && !scan_key (scanner)) || !scan_value (scanner))
      return FALSE;
    if (!take (scanner, ',') && peek (scanner) != closer)
      return fail (scanner, closer == ']' ? _ ("“,” or “]”") : _ ("“,” or “}”"));
  }
  scanner->depth--;
  return TRUE;
}

static gboolean
scan_value (Scanner *scanner)
{
  char first = peek (scanner);
  const char *start = scanner->p;
  guint index = scanner->n_nodes;
  CsRonKind kind = first == '{'              ? CS_RON_MAP
                   : first == '['            ? CS_RON_LIST
                   : first == '"'            ? CS_RON_STRING
                   : g_ascii_isalpha (first) ? CS_RON_WORD
                                             : CS_RON_NUMBER;
  gboolean found;

  if (index == CS_MAX_SYNTAX_VALUES)
    return FALSE;
  if (scanner->keeps_nodes)
    scanner->nodes = CS_GROW (scanner->nodes, scanner->n_nodes);
  scanner->n_nodes++;

  if (take (scanner, '{') || take (scanner, '['))
    found = scan_items (scanner, kind == CS_RON_MAP ? '}' : ']');
  else
    found = kind == CS_RON_STRING ? skip_string (scanner) : skip_literal (scanner);
  if (found && scanner->keeps_nodes)
    scanner->nodes[index] =
      (CsRon){ start, (guint32) (scanner->p - start), (scanner->n_nodes - index) & 0xfffffff, kind & 0xf };
  return found;
}

/* Stores the tree in @root, unless that is NULL. */
static gboolean
scan_text (CsText text, CsRon **root, guint *line, GError **error)
{
  Scanner scanner = { .p = text.data, .end = text.data + text.len, .keeps_nodes = root != NULL };

  if (!cs_syntax_check_for_zeros (text, line, error))
    return FALSE;
  if (scan_value (&scanner) && (peek (&scanner) == '\0' || fail (&scanner, _ ("the end of the file")))) {
    if (root != NULL)
      *root = scanner.nodes;
    return TRUE;
  }
  g_free (scanner.nodes);
  if (scanner.expected != NULL)
    cs_syntax_error_expected (text, scanner.p, scanner.expected, line, error);
  else
    cs_syntax_error_too_large (text, scanner.p, scanner.depth, line, error);
  return FALSE;
}

CsRon *
cs_json_outline (CsText text, guint *line, GError **error)
{
  CsRon *root = NULL;

  scan_text (text, &root, line, error);
  return root;
}

gboolean
cs_json_outline_check (CsText text, guint *line, GError **error)
{
  return scan_text (text, NULL, line, error);
}
