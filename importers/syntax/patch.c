#include "importers/syntax/patch.h"

#include "collision/math/decimal.h"

#include <string.h>

typedef struct {
  char *replacement;
  gboolean removed;
  GPtrArray *appended;
} Change;

struct CsPatch {
  CsText text;
  const char *indent;
  const char *line_end;
  CsFloatsFormatter format_floats;
  GHashTable *changes; /* By node */
};

static void
free_change (gpointer data)
{
  Change *change = data;

  g_free (change->replacement);
  g_ptr_array_unref (change->appended);
  g_free (change);
}

CsPatch *
cs_patch_new_with_formatter (CsText text, const char *indent, CsFloatsFormatter format_floats)
{
  CsPatch *patch = g_new (CsPatch, 1);

  *patch = (CsPatch){ text, indent, cs_text_line_end (text), format_floats,
                      g_hash_table_new_full (NULL, NULL, NULL, free_change) };
  return patch;
}

static char *
format_tuple (const float *values, int count)
{
  return cs_format_floats (values, count, "()");
}

CsPatch *
cs_patch_new (CsText text, const char *indent)
{
  return cs_patch_new_with_formatter (text, indent, format_tuple);
}

void
cs_patch_free (CsPatch *patch)
{
  g_hash_table_unref (patch->changes);
  g_free (patch);
}

static Change *
change_of (CsPatch *patch, const CsRon *node)
{
  Change *change = g_hash_table_lookup (patch->changes, node);

  if (change == NULL) {
    change = g_new0 (Change, 1);
    change->appended = g_ptr_array_new_with_free_func (g_free);
    g_hash_table_insert (patch->changes, (gpointer) node, change);
  }
  return change;
}

void
cs_patch_replace (CsPatch *patch, const CsRon *node, char *text)
{
  Change *change = change_of (patch, node);

  g_free (change->replacement);
  change->replacement = text;
}

void
cs_patch_append (CsPatch *patch, const CsRon *container, char *text)
{
  g_ptr_array_add (change_of (patch, container)->appended, text);
}

void
cs_patch_remove (CsPatch *patch, const CsRon *node)
{
  change_of (patch, node)->removed = TRUE;
}

static void
append_float (GString *out, float value)
{
  CsDecimal text = cs_decimal (value, 9);

  if (isfinite (value))
    g_string_append (g_string_append (out, text.text), strchr (text.text, '.') == NULL ? ".0" : "");
  else
    g_string_append (out, isnan (value) ? "NaN" : text.text);
}

char *
cs_format_floats (const float *values, int count, const char *brackets)
{
  GString *out = g_string_new_len (brackets, count > 1);

  for (int i = 0; i < count; i++)
    append_float (g_string_append (out, i > 0 ? ", " : ""), values[i]);
  return g_string_free (count > 1 ? g_string_append_c (out, brackets[1]) : out, FALSE);
}

char *
cs_format_quoted (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_new ("\"");

  for (const char *p = valid; *p != '\0'; p++) {
    if (*p == '"' || *p == '\\')
      g_string_append_c (out, '\\');
    g_string_append_c (out, (guchar) *p < ' ' ? ' ' : *p);
  }
  return g_string_free (g_string_append_c (out, '"'), FALSE);
}

void
cs_patch_set (CsPatch *patch, const CsRon *container, const char *key, char *text)
{
  const CsRon *node = cs_ron_get (container, key, -1);
  g_autofree char *owned = text;

  if (node != NULL)
    cs_patch_replace (patch, node, g_steal_pointer (&owned));
  else
    cs_patch_append (patch, container,
                     g_strdup_printf (container->kind == CS_RON_MAP ? "\"%s\": %s" : "%s: %s", key, text));
}

void
cs_patch_set_floats (CsPatch *patch, const CsRon *container, const char *key, int position,
                     const float *values, int count)
{
  static const char *const keys[] = { "x", "y", "z", "w" };
  const CsRon *node = cs_ron_get (container, key, position);
  float old[4];

  if (node == NULL) {
    cs_patch_set (patch, container, key, patch->format_floats (values, count));
  } else if (count == 1 ? !cs_ron_to_float (node, old) : !cs_ron_to_floats (node, old, count)) {
    cs_patch_replace (patch, node, patch->format_floats (values, count));
  } else {
    for (int i = 0; i < count; i++) {
      if (old[i] != values[i])
        cs_patch_replace (patch, count == 1 ? node : cs_ron_get (cs_ron_unwrap (node), keys[i], i),
                          patch->format_floats (&values[i], 1));
    }
  }
}

/* New text gets the line ends that the file has. */
static void
append_text (const CsPatch *patch, GString *out, const char *text)
{
  for (const char *p = text; *p != '\0'; p++) {
    if (*p == '\n' && (p == text || p[-1] != '\r'))
      g_string_append (out, patch->line_end);
    else
      g_string_append_c (out, *p);
  }
}

static const char *
space_before (const char *p, const char *limit)
{
  while (p > limit && g_ascii_isspace (p[-1]))
    p--;
  return p;
}

/* A line break, and the indentation of the line that @p is on. */
static char *
break_like (const CsPatch *patch, const char *p)
{
  gsize len = 0;

  while (p > patch->text.data && p[-1] != '\n' && p[-1] != '\r')
    p--;
  while (p[len] == ' ' || p[len] == '\t')
    len++;
  return g_strdup_printf ("%s%.*s", patch->line_end, (int) len, p);
}

/* The state of copying one container from the original text to the output. */
typedef struct {
  GString *out;
  const char *copied;     /* How far the original text has been copied or skipped */
  const char *last_start; /* The start of the last item seen in the original text; NULL if none */
  gboolean had_comma;     /* Whether a comma followed that item */
  gboolean kept_any;
  gssize comma; /* Where in @out the comma after the last kept item is, or -1 */
} Copy;

static void
copy_to (Copy *copy, const char *end)
{
  g_string_append_len (copy->out, copy->copied, end - copy->copied);
  copy->copied = end;
}

static void
append_items (const CsPatch *patch, const CsRon *node, Copy *copy, const GPtrArray *texts)
{
  const char *space = copy->last_start != NULL ? space_before (copy->last_start, node->start) : NULL;
  gboolean is_inline =
    space != NULL && memchr (space, *patch->line_end, (gsize) (copy->last_start - space)) == NULL;
  g_autofree char *line_break =
    is_inline ? g_strdup (" ") : break_like (patch, space != NULL ? copy->last_start : node->start);

  if (copy->last_start == NULL)
    copy_to (copy, space_before (node->start + node->len - 1, node->start));
  for (guint i = 0; i < texts->len; i++) {
    g_string_append (copy->out, i > 0 || (copy->kept_any && copy->comma < 0) ? "," : "");
    g_string_append (g_string_append (copy->out, line_break), space == NULL ? patch->indent : "");
    append_text (patch, copy->out, g_ptr_array_index (texts, i));
  }
  g_string_append (copy->out, copy->had_comma ? "," : "");
  if (copy->last_start == NULL) {
    g_string_append (copy->out, line_break);
    copy->copied = node->start + node->len - 1;
  }
}

static void
render (CsPatch *patch, const CsRon *node, GString *out)
{
  const Change *change = g_hash_table_lookup (patch->changes, node);
  const char *end = node->start + node->len;
  Copy copy = { .out = out, .copied = node->start, .comma = -1 };

  for (CsRonItem item = { 0 };
       (change == NULL || change->replacement == NULL) && cs_ron_next (node, &item);) {
    const Change *inner = g_hash_table_lookup (patch->changes, item.value);
    const char *after = item.value->start + item.value->len, *next = cs_ron_skip_space (after, end);

    copy.last_start = (item.key != NULL ? item.key : item.value)->start;
    copy.had_comma = *next == ',';
    if (inner != NULL && inner->removed) {
      const char *space = space_before (copy.last_start, copy.copied);

      /* The space before the item goes with it, unless a comment comes first, which needs its line break. */
      copy_to (&copy,
               memchr (copy.copied, '/', (gsize) (space - copy.copied)) != NULL ? copy.last_start : space);
      copy.copied = copy.had_comma ? next + 1 : after;
      g_hash_table_remove (patch->changes, item.value);
      continue;
    }
    copy_to (&copy, item.value->start);
    render (patch, item.value, out);
    copy.copied = after;
    copy_to (&copy, copy.had_comma ? next + 1 : after);
    copy.kept_any = TRUE;
    copy.comma = copy.had_comma ? (gssize) out->len - 1 : -1;
  }

  if (change != NULL && change->replacement != NULL) {
    append_text (patch, out, change->replacement);
    copy.copied = end;
  } else if (change != NULL && change->appended->len > 0) {
    append_items (patch, node, &copy, change->appended);
  } else if (!copy.had_comma && copy.comma >= 0) {
    g_string_erase (out, copy.comma, 1);
  }
  copy_to (&copy, end);
  g_hash_table_remove (patch->changes, node);
}

char *
cs_patch_render (CsPatch *patch, const CsRon *node)
{
  GString *out = g_string_new (NULL);

  render (patch, node, out);
  return g_string_free (out, FALSE);
}

GBytes *
cs_patch_finish (CsPatch *patch, const CsRon *root, GBytes *raw)
{
  GString *out = g_string_new_len (patch->text.data, root->start - patch->text.data);
  const char *rest = root->start + root->len;

  render (patch, root, out);
  g_string_append_len (out, rest, patch->text.data + patch->text.len - rest);
  return cs_text_encode_like (out, raw);
}
