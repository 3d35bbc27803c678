/* Items in disjoint sets, which can be merged: a union-find. */
#pragma once

#include <glib.h>

typedef struct {
  guint *parents;
  guint len;
} CsPartition;

/* Each of @len items starts out in a set of its own. */
CsPartition cs_partition_new (guint len);
CsPartition cs_partition_copy (const CsPartition *partition);
void cs_partition_clear (CsPartition *partition);

/* The lowest item of the set that has @item. */
static inline guint
cs_partition_find (CsPartition *partition, guint item)
{
  guint *parents = partition->parents;

  while (parents[item] != item) {
    parents[item] = parents[parents[item]];
    item = parents[item];
  }
  return item;
}

void cs_partition_merge (CsPartition *partition, guint a, guint b);

/* Each set as an ascending array of guint, in the order of their lowest items. */
GPtrArray *cs_partition_list_sets (CsPartition *partition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPartition, cs_partition_clear)
