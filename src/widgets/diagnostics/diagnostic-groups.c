#include "src/widgets/diagnostics/diagnostic-groups.h"

static int
compare_worst_first (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const CsDiagnostic *a = *(CsDiagnostic *const *) first, *b = *(CsDiagnostic *const *) second;

  if (a->severity != b->severity)
    return a->severity < b->severity ? 1 : -1;
  return (a->magnitude < b->magnitude) - (a->magnitude > b->magnitude);
}

void
cs_diagnostic_groups_set (CsDiagnosticGroups *groups, const CsDiagnostics *diagnostics)
{
  cs_diagnostic_groups_clear (groups);
  for (guint i = 0; i < diagnostics->len; i++)
    cs_diagnostics_append (&groups->cases[diagnostics->items[i]->code], diagnostics->items[i]);

  /* The sort is stable, so cases that are as bad as each other stay in the order of their lines. */
  for (CsCode code = 0; code < CS_N_CODES; code++) {
    if (groups->cases[code].len > 1)
      g_qsort_with_data (groups->cases[code].items, (int) groups->cases[code].len, sizeof (CsDiagnostic *),
                         compare_worst_first, NULL);
  }
}

void
cs_diagnostic_groups_clear (CsDiagnosticGroups *groups)
{
  for (CsCode code = 0; code < CS_N_CODES; code++)
    cs_diagnostics_clear (&groups->cases[code]);
}

static guint
count_rows (const CsDiagnosticGroups *groups, CsCode code)
{
  return groups->cases[code].len == 0 ? 0 : 1 + (groups->is_open[code] ? groups->cases[code].len : 0);
}

static guint
count_rows_before (const CsDiagnosticGroups *groups, CsCode end)
{
  guint count = 0;

  for (CsCode code = 0; code < end; code++)
    count += count_rows (groups, code);
  return count;
}

guint
cs_diagnostic_groups_count_rows (const CsDiagnosticGroups *groups)
{
  return count_rows_before (groups, CS_N_CODES);
}

CsDiagnosticEntry
cs_diagnostic_groups_get (const CsDiagnosticGroups *groups, guint position)
{
  for (CsCode code = 0; code < CS_N_CODES; code++) {
    if (position < count_rows (groups, code))
      return (CsDiagnosticEntry){ code, position > 0 ? groups->cases[code].items[position - 1] : NULL };
    position -= count_rows (groups, code);
  }
  return (CsDiagnosticEntry){ CS_N_CODES, NULL };
}

static gboolean
has_same_subject (const CsDiagnostic *a, const CsDiagnostic *b)
{
  return cs_element_equal (a->element, b->element) && a->other_actor == b->other_actor &&
         a->line == b->line && g_strcmp0 (a->actor_name, b->actor_name) == 0 &&
         g_strcmp0 (a->file, b->file) == 0;
}

guint
cs_diagnostic_groups_find (const CsDiagnosticGroups *groups, CsDiagnosticEntry entry)
{
  guint found = CS_NO_INDEX;

  if (entry.code == CS_N_CODES || groups->cases[entry.code].len == 0)
    return CS_NO_INDEX;
  if (entry.diagnostic == NULL)
    return count_rows_before (groups, entry.code);
  for (guint i = 0; i + 1 < count_rows (groups, entry.code); i++) {
    const CsDiagnostic *candidate = groups->cases[entry.code].items[i];

    if (candidate == entry.diagnostic ||
        (found == CS_NO_INDEX && has_same_subject (candidate, entry.diagnostic)))
      found = i;
  }
  return found != CS_NO_INDEX ? count_rows_before (groups, entry.code) + 1 + found : CS_NO_INDEX;
}
