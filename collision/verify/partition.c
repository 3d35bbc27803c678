#include "collision/verify/partition.h"

CsPartition
cs_partition_new (guint len)
{
  CsPartition partition = { g_new (guint, len), len };

  for (guint i = 0; i < len; i++)
    partition.parents[i] = i;
  return partition;
}

CsPartition
cs_partition_copy (const CsPartition *partition)
{
  return (CsPartition){ g_memdup2 (partition->parents, partition->len * sizeof (guint)), partition->len };
}

void
cs_partition_clear (CsPartition *partition)
{
  g_clear_pointer (&partition->parents, g_free);
}

void
cs_partition_merge (CsPartition *partition, guint a, guint b)
{
  a = cs_partition_find (partition, a);
  b = cs_partition_find (partition, b);
  partition->parents[MAX (a, b)] = MIN (a, b);
}

GPtrArray *
cs_partition_list_sets (CsPartition *partition)
{
  GPtrArray *sets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree GArray **by_lowest = g_new0 (GArray *, partition->len);

  for (guint i = 0; i < partition->len; i++) {
    guint lowest = cs_partition_find (partition, i);

    if (lowest == i) {
      by_lowest[i] = g_array_new (FALSE, FALSE, sizeof (guint));
      g_ptr_array_add (sets, by_lowest[i]);
    }
    g_array_append_val (by_lowest[lowest], i);
  }
  return sets;
}
