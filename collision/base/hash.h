/* Hash functions for GHashTable. */
#pragma once

#include <glib.h>

/* Hashes a pointer to a guint64. Before GLib 2.76, g_int64_hash() looks at the low word only. */
static inline guint
cs_hash_uint64 (gconstpointer key)
{
  return (guint) (*(const guint64 *) key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32);
}
