#include "importers/library/ledger-format.h"

#include "importers/io/text.h"
#include "importers/library/layout.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define GROUP "Colliderscope"
#define FORMAT_VERSION 1

/* By CsWrittenAs. */
static const char *const origins[] = { "copied", "generated", "edited" };

CsLedgerEntry *
cs_ledger_entry_new (const char *path)
{
  CsLedgerEntry *entry = g_new0 (CsLedgerEntry, 1);

  entry->path = g_strdup (path);
  entry->parts = g_ptr_array_new_with_free_func (g_free);
  return entry;
}

void
cs_ledger_entry_free (CsLedgerEntry *entry)
{
  g_free (entry->path);
  g_ptr_array_unref (entry->parts);
  g_free (entry->checksum);
  g_free (entry->replaced);
  g_free (entry);
}

static gboolean
is_checksum (const char *text)
{
  return text != NULL && strlen (text) == 64 && strspn (text, "0123456789abcdef") == 64;
}

/* A record may come with a downloaded folder, so its names must not lead out of that. */
static CsLedgerEntry *
parse_entry (GKeyFile *file, const char *group, const char *root)
{
  g_autofree char *name = g_uri_unescape_string (group, NULL);
  g_autofree char *path = name != NULL ? cs_path_within (root, name) : NULL;
  g_autofree char *origin = g_key_file_get_value (file, group, "origin", NULL);
  g_auto (GStrv) parts = g_key_file_get_string_list (file, group, "parts", NULL, NULL);
  CsLedgerEntry *entry;

  if (path == NULL || !cs_file_is_within (path, root) || !cs_name_is_attachment (path) || parts == NULL)
    return NULL;
  entry = cs_ledger_entry_new (path);
  for (char *const *part = parts; *part != NULL; part++)
    g_ptr_array_add (entry->parts, g_strdup (*part));
  entry->checksum = g_key_file_get_string (file, group, "checksum", NULL);
  entry->replaced = g_key_file_get_string (file, group, "replaced", NULL);
  entry->basis = g_key_file_get_uint64 (file, group, "basis", NULL);
  while (entry->written_as < G_N_ELEMENTS (origins) && g_strcmp0 (origin, origins[entry->written_as]) != 0)
    entry->written_as++;
  if (entry->written_as < G_N_ELEMENTS (origins) && is_checksum (entry->checksum) &&
      (entry->replaced == NULL || is_checksum (entry->replaced)))
    return entry;
  cs_ledger_entry_free (entry);
  return NULL;
}

gboolean
cs_ledger_parse (GBytes *text, const char *root, GPtrArray *entries, GError **error)
{
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_ref (text));
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_auto (GStrv) groups = NULL;
  CsText data = cs_text_from_bytes (decoded);
  int version;

  if (!g_key_file_load_from_data (file, data.data, data.len, G_KEY_FILE_NONE, error))
    return FALSE;
  version = g_key_file_get_integer (file, GROUP, "version", NULL);
  if (version != FORMAT_VERSION) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         version > FORMAT_VERSION ? _ ("A later version of Colliderscope wrote it")
                                                  : _ ("It has no version"));
    return FALSE;
  }
  groups = g_key_file_get_groups (file, NULL);
  for (char *const *group = groups; *group != NULL; group++) {
    CsLedgerEntry *entry;

    if (g_str_equal (*group, GROUP))
      continue;
    entry = parse_entry (file, *group, root);
    if (entry == NULL) {
      g_autofree char *shown = cs_text_excerpt (cs_text_from_string (*group));

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Its entry “%s” is damaged"), shown);
      return FALSE;
    }
    g_ptr_array_add (entries, entry);
  }
  return TRUE;
}

GBytes *
cs_ledger_format (const GPtrArray *entries, const char *root)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  char *text;
  gsize len;

  g_key_file_set_integer (file, GROUP, "version", FORMAT_VERSION);
  for (guint i = 0; i < entries->len; i++) {
    const CsLedgerEntry *entry = g_ptr_array_index (entries, i);
    const char *below = entry->path + strlen (root);
    g_autofree char *group = g_uri_escape_string (below + (*below == '/'), "/", FALSE);

    g_key_file_set_string_list (file, group, "parts", (const char *const *) entry->parts->pdata,
                                entry->parts->len);
    g_key_file_set_value (file, group, "origin", origins[entry->written_as]);
    g_key_file_set_uint64 (file, group, "basis", entry->basis);
    g_key_file_set_value (file, group, "checksum", entry->checksum);
    if (entry->replaced != NULL)
      g_key_file_set_value (file, group, "replaced", entry->replaced);
  }
  text = g_key_file_to_data (file, &len, NULL);
  return g_bytes_new_take (text, len);
}
