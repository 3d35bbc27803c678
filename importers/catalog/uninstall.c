#include "importers/catalog/uninstall.h"

#include "importers/catalog/users.h"
#include "importers/io/problem.h"
#include "importers/io/text.h"
#include "importers/library/layout.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsUninstall *result;
  CsLedger *ledger;
  GPtrArray *entries;
  CsLibrary *library; /* NULL if there is no such folder */
  CsUninstallFlags flags;
  GHashTable *leaving; /* The folded names of the parts that are to go */
  GHashTable *users;   /* From the path of a file of theirs to a part that stays and is made of it */
} Plan;

static char *
key_of_part (const char *part)
{
  g_autofree char *name = cs_name_is_attachment (part) || cs_name_has_suffix (part, ".part")
                            ? cs_name_with_suffix (part, ".dat")
                            : g_strconcat (cs_path_get_name (part), ".dat", NULL);

  return cs_text_fold_string (name);
}

static guint
count_leaving (const Plan *plan, const CsLedgerEntry *entry)
{
  guint count = 0;

  for (guint i = 0; i < entry->parts->len; i++)
    count += g_hash_table_contains (plan->leaving, g_ptr_array_index (entry->parts, i)) != FALSE;
  return count;
}

/* The name of the leaving part whose own geometry @entry is, as the set has it; or NULL. */
static const char *
find_leaving_part (const Plan *plan, const CsLedgerEntry *entry)
{
  g_autofree char *key = cs_text_fold_string (cs_path_get_name (entry->path));

  return g_ptr_array_find_with_equal_func (entry->parts, key, g_str_equal, NULL)
           ? g_hash_table_lookup (plan->leaving, key)
           : NULL;
}

/* One that cannot be read is left alone too. One that the user has deleted is not theirs. */
static gboolean
is_users_work (const Plan *plan, const CsLedgerEntry *entry)
{
  g_autoptr (GBytes) present = NULL;

  return !(plan->flags & CS_UNINSTALL_TAKES_EDITED) &&
         (!cs_file_read_if_present (entry->path, &present, NULL) ||
          (present != NULL && !cs_ledger_entry_is_ours (entry, present)));
}

static void
find_users (Plan *plan, const CsProgress *progress)
{
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) going = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < plan->entries->len; i++) {
    const CsLedgerEntry *entry = g_ptr_array_index (plan->entries, i);

    if (count_leaving (plan, entry) == 0 || !cs_name_has_suffix (entry->path, ".dat"))
      continue;
    g_hash_table_add (paths, entry->path);
    if (count_leaving (plan, entry) == entry->parts->len && !is_users_work (plan, entry))
      g_hash_table_add (going, entry->path);
  }

  /* A part whose own file was there before goes back to what it was then, so it holds nothing back. */
  for (guint i = 0; plan->library != NULL && i < plan->library->n_assets; i++) {
    const CsAsset *asset = &plan->library->assets[i];

    if (g_hash_table_contains (plan->leaving, asset->key) &&
        cs_ledger_find (plan->ledger, asset->path) == NULL)
      g_hash_table_add (going, (gpointer) asset->path);
  }
  g_clear_pointer (&plan->users, g_hash_table_unref);
  plan->users = plan->library != NULL ? cs_library_find_users (plan->library, paths, going, progress)
                                      : g_hash_table_new (g_str_hash, g_str_equal);
}

/* A part whose own file has to stay keeps all its others, since it would be broken without them. Returns
 * whether there was such a part. */
static gboolean
hold_back_parts (const Plan *plan)
{
  guint n_leaving = g_hash_table_size (plan->leaving);

  for (guint i = 0; i < plan->entries->len; i++) {
    const CsLedgerEntry *entry = g_ptr_array_index (plan->entries, i);
    const char *part = find_leaving_part (plan, entry),
               *user = g_hash_table_lookup (plan->users, entry->path);
    g_autofree char *shown = g_filename_display_name (user != NULL ? user : entry->path);

    if (part != NULL && user != NULL && entry->replaced == NULL)
      g_ptr_array_add (plan->result->refusals,
                       g_strdup_printf (_ ("“%s” stays, since “%s” is made of it"), part, shown));
    else if (part != NULL && is_users_work (plan, entry))
      g_ptr_array_add (plan->result->refusals,
                       g_strdup_printf (_ ("“%s” stays, since “%s” has been edited"), part, shown));
    else
      continue;
    plan->result->counts[CS_UNINSTALL_KEPT_EDITED] += user == NULL;
    g_hash_table_remove (plan->leaving, part);
  }
  return g_hash_table_size (plan->leaving) < n_leaving;
}

static CsUninstallResult
decide (const Plan *plan, const CsLedgerEntry *entry)
{
  if (find_leaving_part (plan, entry) == NULL &&
      (count_leaving (plan, entry) < entry->parts->len || g_hash_table_contains (plan->users, entry->path)))
    return CS_UNINSTALL_KEPT_SHARED;
  if (is_users_work (plan, entry))
    return CS_UNINSTALL_KEPT_EDITED;
  return entry->replaced != NULL ? CS_UNINSTALL_RESTORED : CS_UNINSTALL_REMOVED;
}

static gboolean
take_back (const Plan *plan, const CsLedgerEntry *entry, GError **error)
{
  CsUninstalledFile file = { g_strdup (entry->path), decide (plan, entry) };

  g_array_append_val (plan->result->files, file);
  plan->result->counts[file.result]++;
  if (file.result == CS_UNINSTALL_REMOVED || file.result == CS_UNINSTALL_RESTORED)
    return cs_ledger_take_back (plan->ledger, entry, error);

  /* A file that no other recorded part needs stays with this one, so that it can be taken back later. */
  for (guint i = entry->parts->len; count_leaving (plan, entry) < entry->parts->len && i-- > 0;) {
    if (g_hash_table_contains (plan->leaving, g_ptr_array_index (entry->parts, i)))
      cs_ledger_release (plan->ledger, entry, g_ptr_array_index (entry->parts, i));
  }
  return TRUE;
}

/* Returns the keys of those of @parts that the ledger does not know. */
static GPtrArray *
choose_leaving (const Plan *plan, const char *const *parts)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *unknown = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < plan->entries->len; i++) {
    const CsLedgerEntry *entry = g_ptr_array_index (plan->entries, i);

    for (guint k = 0; k < entry->parts->len; k++)
      g_hash_table_add (known, g_ptr_array_index (entry->parts, k));
  }
  for (; *parts != NULL; parts++) {
    char *key = key_of_part (*parts);

    if (g_hash_table_contains (known, key))
      g_hash_table_add (plan->leaving, key);
    else
      g_ptr_array_add (unknown, key);
  }
  return unknown;
}

static void
clear_file (gpointer data)
{
  g_free (((CsUninstalledFile *) data)->path);
}

CsUninstall *
cs_uninstall (const char *root, const char *const *parts, CsUninstallFlags flags, CsProgress *progress,
              GError **error)
{
  g_autoptr (CsLedger) ledger = cs_ledger_open (root, error);
  g_autoptr (GPtrArray) entries = ledger != NULL ? cs_ledger_list (ledger) : NULL;
  g_autoptr (CsLibrary) library = cs_library_open_root (root, NULL);
  g_autoptr (GHashTable) leaving = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (CsUninstall) result = g_new0 (CsUninstall, 1);
  g_autofree char *folder = g_filename_display_name (root);
  g_autoptr (GPtrArray) unknown = NULL;
  Plan plan = { result, ledger, entries, library, flags, leaving, NULL };
  gboolean is_planned = TRUE;

  result->root = g_strdup (root);
  result->files = g_array_new (FALSE, FALSE, sizeof (CsUninstalledFile));
  g_array_set_clear_func (result->files, clear_file);
  result->refusals = g_ptr_array_new_with_free_func (g_free);
  if (ledger == NULL)
    return NULL;
  unknown = choose_leaving (&plan, parts);
  do
    find_users (&plan, progress);
  while (hold_back_parts (&plan));
  for (guint i = 0; i < unknown->len; i++)
    g_ptr_array_add (result->refusals,
                     g_strdup_printf (_ ("There is no record that anything was written for “%s” in “%s”"),
                                      (const char *) g_ptr_array_index (unknown, i), folder));
  result->n_unknown = unknown->len;
  result->n_parts = g_hash_table_size (leaving);

  for (guint i = 0; i < entries->len && is_planned; i++) {
    const CsLedgerEntry *entry = g_ptr_array_index (entries, i);

    is_planned = count_leaving (&plan, entry) == 0 || take_back (&plan, entry, error);
  }
  g_hash_table_unref (plan.users);
  if (!is_planned || cs_progress_set_error_if_cancelled (progress, error))
    return NULL;
  if (!(flags & CS_UNINSTALL_DRY_RUN) &&
      (result->changes = cs_ledger_commit (ledger, progress, error)) == NULL)
    return NULL;
  return g_steal_pointer (&result);
}

void
cs_uninstall_free (CsUninstall *uninstall)
{
  g_clear_pointer (&uninstall->changes, g_array_unref);
  g_ptr_array_unref (uninstall->refusals);
  g_array_unref (uninstall->files);
  g_free (uninstall->root);
  g_free (uninstall);
}
