#include "importers/catalog/install.h"
#include "importers/catalog/uninstall.h"
#include "importers/library/custom-parts.h"
#include "importers/library/library-list.h"
#include "src/cli/command.h"
#include "src/platform/terminal.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const CsRequest *request;
  CsLibraryIndex *index;
  const char *root;
  CsJson json;
  GHashTable
    *sources; /* From the folded name of each part that has been installed to the file that it is from */
  GPtrArray *notes; /* They are printed at the end, each once */
  guint n_installed;
  guint n_failed;
  gboolean has_opened;
} Run;

static char *
find_root (const CsRequest *request, GError **error)
{
  g_auto (CsCustomParts) folder = request->output == NULL
                                    ? cs_custom_parts_find (NULL)
                                    : (CsCustomParts){ cs_file_resolve (request->output), TRUE };

  if (request->operands[0] == NULL)
    cs_refuse (error, _ ("Give at least one PART"));
  else if (!folder.is_studios)
    cs_refuse (error, _ ("Studio was not found. Give its CustomParts folder with --to DIR"));
  else if (cs_custom_parts_check_root (folder.root, error))
    return g_steal_pointer (&folder.root);
  return NULL;
}

static void
print_file (CsJson *json, const char *path, const char *result, const char *label)
{
  if (json == NULL) {
    cs_print_line (stdout, "%-14s %s", label, path);
    return;
  }
  cs_json_begin_object (json, NULL);
  cs_json_string (json, "path", path);
  cs_json_string (json, "result", result);
  cs_json_end_object (json);
}

static gboolean
is_allowed (const char *path)
{
  if (!cs_terminal_is_present ())
    return FALSE;
  cs_print_line (stderr, _ ("“%s” is already there."), path);
  return cs_terminal_confirm (_ ("Replace it? [y/N] "));
}

static gboolean
may_write (const Run *run, const CsInstall *install, GError **error)
{
  for (guint i = 0; i < install->in_the_way->len && !run->request->replace; i++) {
    const char *path = g_ptr_array_index (install->in_the_way, i);

    if (!is_allowed (path)) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("“%s” is already there, and differs. Add --replace to replace it"), path);
      return FALSE;
    }
  }
  return TRUE;
}

/* --replace is about what was there before, and not about an earlier part of the same command. */
static gboolean
check_name (const Run *run, const CsInstall *install, const char *key, GError **error)
{
  const char *earlier = g_hash_table_lookup (run->sources, key);

  if (earlier == NULL || install->in_the_way->len == 0)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("A second “%s” is not installed, since “%s” has that name"), install->name, earlier);
  return FALSE;
}

static void
add_note (Run *run, char *note)
{
  if (g_ptr_array_find_with_equal_func (run->notes, note, g_str_equal, NULL))
    g_free (note);
  else
    g_ptr_array_add (run->notes, note);
}

static void
report (Run *run, const CsInstall *install)
{
  for (guint i = 0; i < install->files->len; i++) {
    const CsLedgerFile *file = &g_array_index (install->files, CsLedgerFile, i);
    CsJson *json = run->request->json ? &run->json : NULL;

    if (cs_install_keeps (install, i)) {
      print_file (json, file->path, "kept", _ ("Already there"));
    } else if (file->written_as == CS_WRITTEN_GENERATED) {
      print_file (json, file->path, "generated", _ ("Generated"));
      add_note (run, g_strdup (_ ("No generated file has been tried in Studio, so check the part there.")));
    } else {
      print_file (json, file->path, "copied", _ ("Copied"));
    }
  }
  for (guint i = 0; i < install->notes->len; i++)
    add_note (run, g_strdup (g_ptr_array_index (install->notes, i)));
  if (install->is_official)
    add_note (run, g_strdup (cs_custom_parts_describe_doubt ()));
}

static gboolean
install_one (Run *run, const char *target, GError **error)
{
  g_autoptr (CsScene) scene = cs_import_target (
    (CsImport){ .index = run->index, .detail = CS_DETAIL_MEASURE, .as_part = TRUE }, target, error);
  g_autoptr (CsInstall) install = NULL;
  g_autoptr (GArray) changes = NULL;
  g_autofree char *key = NULL;

  if (scene == NULL)
    return FALSE;
  if (!cs_scene_has (scene, CS_TRAIT_SINGLE_PART)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("“%s” is not a single part"), scene->name);
    return FALSE;
  }
  run->has_opened = TRUE;
  install = cs_install_new (run->index, cs_scene_get_actor (scene, 0), run->root, NULL, error);
  key = install != NULL ? cs_text_fold_string (install->name) : NULL;
  if (install == NULL || !check_name (run, install, key, error) || !may_write (run, install, error) ||
      (changes = cs_install_run (install, NULL, error)) == NULL)
    return FALSE;
  g_hash_table_insert (run->sources, g_steal_pointer (&key), g_strdup (scene->file));
  report (run, install);
  return TRUE;
}

static void
install_all (Run *run)
{
  if (run->request->json) {
    run->json = cs_json_begin (cs_print_json);
    cs_json_begin_array (&run->json, "files");
  }
  for (char *const *target = run->request->operands; *target != NULL; target++) {
    g_autoptr (GError) error = NULL;

    if (install_one (run, *target, &error)) {
      run->n_installed++;
    } else {
      run->n_failed++;
      cs_print_failure (error->message);
    }
  }
  if (run->request->json) {
    cs_json_end_array (&run->json);
    cs_json_count (&run->json, "installed", run->n_installed);
    cs_json_count (&run->json, "failed", run->n_failed);
    cs_json_finish (&run->json);
  }
  for (guint i = 0; i < run->notes->len; i++)
    cs_print_paragraph (run->request->json ? stderr : stdout, g_ptr_array_index (run->notes, i));
}

CsExit
cs_command_install (const CsRequest *request, GError **error)
{
  g_autofree char *root = find_root (request, error);
  g_autoptr (CsLibraryIndex) listed = root != NULL ? cs_request_open_index (request, error) : NULL;
  g_autoptr (CsLibraryIndex) index = listed != NULL ? cs_install_extend_index (listed) : NULL;
  g_autoptr (GHashTable) sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) unlisted = NULL;
  Run run = { .request = request, .index = index, .root = root, .sources = sources, .notes = notes };

  if (index == NULL)
    return CS_EXIT_FAILURE;
  install_all (&run);
  if (run.n_installed > 0 && request->output == NULL && !cs_library_list_add_first (root, &unlisted))
    cs_print_failure (unlisted->message);
  if (!run.has_opened) {
    cs_refuse (error, _ ("None of the parts could be opened"));
    return CS_EXIT_FAILURE;
  }
  return run.n_failed > 0 ? CS_EXIT_FINDINGS : CS_EXIT_CLEAN;
}

CsExit
cs_command_uninstall (const CsRequest *request, GError **error)
{
  static const char *const results[CS_N_UNINSTALL_RESULTS][2] = {
    [CS_UNINSTALL_REMOVED] = { "removed", N_ ("Removed") },
    [CS_UNINSTALL_RESTORED] = { "restored", N_ ("Restored") },
    [CS_UNINSTALL_KEPT_SHARED] = { "shared", N_ ("Still in use") },
    [CS_UNINSTALL_KEPT_EDITED] = { "edited", N_ ("Edited, so kept") },
  };
  g_autofree char *root = find_root (request, error);
  g_autoptr (CsUninstall) done =
    root != NULL ? cs_uninstall (root, (const char *const *) request->operands,
                                 request->edited ? CS_UNINSTALL_TAKES_EDITED : 0, NULL, error)
                 : NULL;
  CsJson json = { 0 };

  if (done == NULL)
    return CS_EXIT_FAILURE;
  if (request->json) {
    json = cs_json_begin (cs_print_json);
    cs_json_begin_array (&json, "files");
  }
  for (guint i = 0; i < done->files->len; i++) {
    const CsUninstalledFile *file = &g_array_index (done->files, CsUninstalledFile, i);

    print_file (request->json ? &json : NULL, file->path, results[file->result][0],
                _ (results[file->result][1]));
  }
  if (request->json) {
    cs_json_end_array (&json);
    cs_json_count (&json, "uninstalled", done->n_parts);
    cs_json_count (&json, "failed", done->refusals->len);
    cs_json_finish (&json);
  }
  for (guint i = 0; i < done->refusals->len; i++)
    cs_print_failure (g_ptr_array_index (done->refusals, i));
  if (done->counts[CS_UNINSTALL_KEPT_EDITED] > 0)
    cs_print_failure (_ ("Files that you have edited are kept. Add --edited to take those back too"));
  return done->refusals->len + done->counts[CS_UNINSTALL_KEPT_EDITED] > 0 ? CS_EXIT_FINDINGS : CS_EXIT_CLEAN;
}
