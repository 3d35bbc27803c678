#include "src/document/journal-format.h"

#include "importers/io/text.h"
#include "importers/library/layout.h"
#include "importers/parts/attachments.h"

#include <string.h>

#define FORMAT_VERSION 2
#define GROUP "Recovery"

/* A key file holds UTF-8, and neither a path nor a file need be that. */
static void
set_data (GKeyFile *file, const char *group, const char *key, gconstpointer data, gsize len)
{
  g_autofree char *text = g_base64_encode (data, len);

  g_key_file_set_value (file, group, key, text);
}

static GBytes *
get_data (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *text = g_key_file_get_value (file, group, key, NULL);
  gsize len = 0;
  guchar *data = text != NULL ? g_base64_decode (text, &len) : NULL;

  return text != NULL ? g_bytes_new_take (data, len) : NULL;
}

static void
set_name (GKeyFile *file, const char *group, const char *key, const char *name)
{
  g_autofree char *escaped = g_uri_escape_string (name, "/", FALSE);

  g_key_file_set_value (file, group, key, escaped);
}

static char *
get_name (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *escaped = g_key_file_get_value (file, group, key, NULL);

  return escaped != NULL ? g_uri_unescape_string (escaped, NULL) : NULL;
}

/* Each of a reader's options that is on has a key of its own. */
static void
set_options (GKeyFile *file, CsFormatOptions options)
{
  g_auto (GStrv) names = cs_format_options_list (options);

  for (char *const *name = names; *name != NULL; name++)
    g_key_file_set_boolean (file, GROUP, *name, TRUE);
}

static CsFormatOptions
get_options (GKeyFile *file)
{
  static const char *const own_keys[] = { "version", "target", "is-file", "checksum", NULL };
  g_auto (GStrv) keys = g_key_file_get_keys (file, GROUP, NULL, NULL);
  CsFormatOptions options = { 0 };

  for (char *const *key = keys; *key != NULL; key++) {
    if (!g_strv_contains (own_keys, *key))
      options = cs_format_options_with (options, *key, g_key_file_get_boolean (file, GROUP, *key, NULL));
  }
  return options;
}

/* A part's file is its collider unless it says otherwise. */
static CsAttachmentKind
get_kind (GKeyFile *file, const char *group)
{
  g_autofree char *suffix = g_key_file_get_value (file, group, "suffix", NULL);

  for (CsAttachmentKind kind = CS_FIRST_SIDE_FILE; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    if (g_strcmp0 (suffix, cs_attachment_suffix (kind)) == 0)
      return kind;
  }
  return CS_ATTACHMENT_COLLIDER;
}

/* Of every group, key and value in order, apart from the checksum itself. */
static char *
compute_checksum (GKeyFile *file)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);

  for (char *const *group = groups; *group != NULL; group++) {
    g_auto (GStrv) keys = g_key_file_get_keys (file, *group, NULL, NULL);

    for (char *const *key = keys; *key != NULL; key++) {
      g_autofree char *value = g_key_file_get_value (file, *group, *key, NULL);
      g_autofree char *line = g_strdup_printf ("[%s]%s=%s\n", *group, *key, value);

      if (!g_str_equal (*key, "checksum"))
        g_checksum_update (checksum, (const guchar *) line, -1);
    }
  }
  return g_strdup (g_checksum_get_string (checksum));
}

GBytes *
cs_journal_format (const char *target, gboolean is_file, CsFormatOptions options, const CsSave *save)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *checksum = NULL;
  char *text;
  gsize len;

  g_key_file_set_integer (file, GROUP, "version", FORMAT_VERSION);
  set_name (file, GROUP, "target", target);
  g_key_file_set_boolean (file, GROUP, "is-file", is_file);
  set_options (file, options);
  for (guint i = 0; i < save->files->len; i++) {
    const CsSaveFile *saved = &g_array_index (save->files, CsSaveFile, i);
    g_autofree char *group = g_strdup_printf ("File %u", i + 1);

    set_name (file, group, "name", saved->name);
    if (saved->kind != CS_ATTACHMENT_COLLIDER)
      g_key_file_set_value (file, group, "suffix", cs_attachment_suffix (saved->kind));
    if (saved->path != NULL)
      set_name (file, group, "path", saved->path);
    set_data (file, group, "contents", g_bytes_get_data (saved->contents, NULL),
              g_bytes_get_size (saved->contents));
    if (saved->expected != NULL)
      set_data (file, group, "expected", g_bytes_get_data (saved->expected, NULL),
                g_bytes_get_size (saved->expected));
  }
  checksum = compute_checksum (file);
  g_key_file_set_value (file, GROUP, "checksum", checksum);
  text = g_key_file_to_data (file, &len, NULL);
  return g_bytes_new_take (text, len);
}

static gboolean
read_files (GKeyFile *file, CsSave *save)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);

  for (char *const *group = groups; *group != NULL; group++) {
    g_autofree char *name = get_name (file, *group, "name");
    g_autofree char *place = get_name (file, *group, "path");
    g_autoptr (GBytes) contents = get_data (file, *group, "contents");
    g_autoptr (GBytes) expected = get_data (file, *group, "expected");

    if (name != NULL && contents != NULL)
      cs_save_add (save, name, get_kind (file, *group), place, contents, expected);
    else if (!g_str_equal (*group, GROUP))
      return FALSE;
  }
  return save->files->len > 0;
}

CsJournalState
cs_journal_parse (GBytes *contents, CsRecovery *recovery)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  CsText text = cs_text_from_bytes (contents);
  g_autofree char *stated = NULL;
  g_autofree char *actual = NULL;
  int version;

  if (text.len == 0 || !g_key_file_load_from_bytes (file, contents, G_KEY_FILE_NONE, NULL))
    return CS_JOURNAL_DAMAGED;
  version = g_key_file_get_integer (file, GROUP, "version", NULL);
  if (version > FORMAT_VERSION)
    return CS_JOURNAL_TOO_NEW;
  recovery->target = get_name (file, GROUP, "target");
  if (version < 1 || recovery->target == NULL || !read_files (file, recovery->save))
    return CS_JOURNAL_DAMAGED;
  recovery->is_file = g_key_file_get_boolean (file, GROUP, "is-file", NULL);
  recovery->options = get_options (file);

  /* Version 1 has no checksum, but nearly all of it is long lines, so a cut shows as a line without its end.
   */
  if (version == 1)
    return text.data[text.len - 1] == '\n' ? CS_JOURNAL_WHOLE : CS_JOURNAL_DAMAGED;
  stated = g_key_file_get_value (file, GROUP, "checksum", NULL);
  actual = compute_checksum (file);
  return g_strcmp0 (stated, actual) == 0 ? CS_JOURNAL_WHOLE : CS_JOURNAL_DAMAGED;
}
