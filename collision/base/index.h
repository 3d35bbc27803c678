/* Indices into arrays. */
#pragma once

#include <glib.h>

/* An index that points at nothing. */
#define CS_NO_INDEX G_MAXUINT

/* Orders pointers to guint, for sorting and searching. */
static inline int
cs_compare_indices (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}
