/* Rusty Object Notation, as a tree that points into its text. */
#pragma once

#include "importers/io/text.h"

typedef enum {
  CS_RON_NUMBER,
  CS_RON_STRING,
  CS_RON_CHAR,
  CS_RON_WORD,  /* true, None, or any other name with nothing after it */
  CS_RON_TUPLE, /* A tuple or a struct may have a name before its parenthesis */
  CS_RON_STRUCT,
  CS_RON_LIST,
  CS_RON_MAP,
} CsRonKind;

/* Nodes lie in one array, each followed by its descendants. In a struct or a map, a key comes before
 * each value. */
typedef struct {
  const char *start;
  guint32 len;
  guint32 size : 28; /* The number of nodes in its subtree, itself included */
  guint32 kind : 4;
} CsRon;

typedef struct {
  const CsRon *key; /* NULL in a tuple or a list */
  const CsRon *value;
} CsRonItem;

/* Returns the root, which is freed with g_free(). On failure it sets @line, and the error gives that and the
 * column. */
CsRon *cs_ron_parse (CsText text, guint *line, GError **error);

/* Passes over space and comments. */
const char *cs_ron_skip_space (const char *p, const char *end);

/* The functions below accept NULL for a node, and then find nothing. */

/* Moves @item, which starts as zeros, to the next one in @node. */
gboolean cs_ron_next (const CsRon *node, CsRonItem *item);

/* Whether @node is the word, the string, or the tuple or struct called @name. */
gboolean cs_ron_is (const CsRon *node, const char *name);

/* The value under the key @name, or in a tuple or list the one at @position. Where a map repeats a key, the
 * last counts. */
const CsRon *cs_ron_get (const CsRon *node, const char *name, int position);

/* Strips Some() and unnamed tuples of one item from around a value: Some((5)) gives 5. */
const CsRon *cs_ron_unwrap (const CsRon *node);

/* These call cs_ron_unwrap() first, and return FALSE or NULL for a node of another kind. */
gboolean cs_ron_to_float (const CsRon *node, float *value);
gboolean cs_ron_to_id (const CsRon *node, guint64 *value);
char *cs_ron_to_string (const CsRon *node);

/* Exactly @count numbers, in a tuple or list, or under the keys x, y, z and w. */
gboolean cs_ron_to_floats (const CsRon *node, float *values, int count);

static inline CsText
cs_ron_text (const CsRon *node)
{
  return (CsText){ node->start, node->len };
}
