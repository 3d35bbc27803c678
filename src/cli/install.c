#include "importers/catalog/install.h"
#include "importers/io/file.h"
#include "importers/library/custom-parts.h"
#include "src/cli/command.h"
#include "src/platform/terminal.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const CsRequest *request;
  CsLibraryIndex *index;
  const char *root;
  CsJson json;
  guint n_installed;
  guint n_failed;
  gboolean has_opened;
  gboolean has_generated;
} Run;

static gboolean
is_there (const CsInstallFile *file)
{
  g_autoptr (GBytes) present = cs_file_read (file->path, CS_READ_ALL, NULL);

  return present != NULL && g_bytes_equal (present, file->contents);
}

static gboolean
is_allowed (const char *path)
{
  if (!cs_terminal_is_present ())
    return FALSE;
  cs_print_line (stderr, _ ("“%s” is already there."), path);
  return cs_terminal_confirm (_ ("Replace it? [y/N] "));
}

/* A refusal must not leave half a part behind, so every question comes before the first file is written. */
static gboolean
may_write (const Run *run, const GArray *files, GError **error)
{
  for (guint i = 0; i < files->len && !run->request->replace; i++) {
    const CsInstallFile *file = &g_array_index (files, CsInstallFile, i);
    g_autoptr (GBytes) head = cs_file_read (file->path, 1, NULL);

    gboolean is_empty = head != NULL && g_bytes_get_size (head) == 0;

    if (cs_file_test (file->path, G_FILE_TEST_EXISTS) && !is_empty && !is_there (file) &&
        !is_allowed (file->path)) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("“%s” is already there, and differs. Add --replace to replace it"), file->path);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
write_file (Run *run, const CsInstallFile *file, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file->path);
  gboolean is_kept = is_there (file);

  if (!is_kept &&
      !(cs_file_make_folder (folder, error) && cs_file_write_durably (file->path, file->contents, error)))
    return FALSE;
  run->has_generated |= file->is_generated;
  if (!run->request->json) {
    cs_print_line (stdout, "%-14s %s",
                   is_kept              ? _ ("Already there")
                   : file->is_generated ? _ ("Generated")
                                        : _ ("Copied"),
                   file->path);
    return TRUE;
  }
  cs_json_begin_object (&run->json, NULL);
  cs_json_string (&run->json, "path", file->path);
  cs_json_string (&run->json, "result", is_kept ? "kept" : file->is_generated ? "generated" : "copied");
  cs_json_end_object (&run->json);
  return TRUE;
}

static gboolean
install (Run *run, const char *target, GError **error)
{
  g_autoptr (CsScene) scene = cs_import_target (
    (CsImport){ .index = run->index, .detail = CS_DETAIL_FACES, .as_part = TRUE }, target, error);
  g_autoptr (GArray) files = NULL;
  const CsActor *part;

  if (scene == NULL)
    return FALSE;
  if (!cs_scene_has (scene, CS_TRAIT_SINGLE_PART)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("“%s” is not a single part"), scene->name);
    return FALSE;
  }
  run->has_opened = TRUE;
  part = cs_scene_get_actor (scene, 0);
  files = cs_install_list_files (run->index, part, run->root, NULL, error);
  if (files == NULL || !may_write (run, files, error))
    return FALSE;
  for (CsAttachmentKind kind = 0; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    const CsAttachment *attachment = cs_actor_get_attachment (part, kind);

    for (guint i = 0; attachment != NULL && i < attachment->problems.len; i++)
      cs_print_diagnostic (stderr, attachment->problems.items[i]);
  }
  for (guint i = 0; i < files->len; i++) {
    if (!write_file (run, &g_array_index (files, CsInstallFile, i), error))
      return FALSE;
  }
  return TRUE;
}

static CsExit
install_all (Run *run, GError **failure)
{
  if (run->request->json) {
    run->json = cs_json_begin ();
    cs_json_begin_array (&run->json, "files");
  }
  for (char *const *target = run->request->operands; *target != NULL; target++) {
    g_autoptr (GError) error = NULL;

    if (install (run, *target, &error)) {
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
  } else if (run->has_generated) {
    cs_print_line (stdout, "%s", _ ("No generated file has been tried in Studio, so check the part there."));
  }
  if (!run->has_opened) {
    cs_refuse (failure, _ ("None of the parts could be opened"));
    return CS_EXIT_FAILURE;
  }
  return run->n_failed > 0 ? CS_EXIT_FINDINGS : CS_EXIT_CLEAN;
}

CsExit
cs_command_install (const CsRequest *request, GError **error)
{
  g_autofree char *folder =
    request->output != NULL ? cs_file_resolve (request->output) : cs_custom_parts_find_studios ();
  g_autofree char *root = folder != NULL ? cs_library_root_of (folder) : NULL;
  g_autoptr (CsLibraryIndex) index = NULL;

  if (request->operands[0] == NULL)
    cs_refuse (error, _ ("Give the parts to install"));
  else if (root == NULL)
    cs_refuse (error, _ ("Studio's CustomParts folder was not found. Give it with --to DIR"));
  else
    index = cs_request_open_index (request, error);
  return index != NULL ? install_all (&(Run){ .request = request, .index = index, .root = root }, error)
                       : CS_EXIT_FAILURE;
}
