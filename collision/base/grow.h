/* Typed arrays that grow at the end, kept as a pointer and a length. */
#pragma once

#include <glib.h>

/* The capacity is the length rounded up to a power of two, so it need not be stored. */
static inline gpointer
cs_grow (gpointer items, guint length, gsize item_size)
{
  if ((length & (length - 1)) != 0)
    return items;
  return g_realloc_n (items, MAX (2 * (gsize) length, 1), item_size);
}

/* Returns @items with room for one more item, reallocated if need be. The array must have started as NULL and
 * grown only in this way. It may have shrunk since. */
#define CS_GROW(items, length) cs_grow ((items), (length), sizeof (__typeof__ (*(items))))
