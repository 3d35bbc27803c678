#include "src/document/save.h"

#include "importers/formats.h"
#include "importers/io/file.h"

#include <glib/gi18n-lib.h>

static void
clear_file (gpointer data)
{
  CsSaveFile *file = data;

  g_free (file->name);
  g_free (file->path);
  g_free (file->geometry);
  g_clear_pointer (&file->level, cs_scene_unref);
  g_clear_pointer (&file->contents, g_bytes_unref);
  g_clear_pointer (&file->expected, g_bytes_unref);
}

CsSave *
cs_save_new (CsLibraryIndex *index)
{
  CsSave *save = g_atomic_rc_box_new0 (CsSave);

  save->index = index != NULL ? cs_library_index_ref (index) : NULL;
  save->files = g_array_new (FALSE, FALSE, sizeof (CsSaveFile));
  g_array_set_clear_func (save->files, clear_file);
  save->in_the_way = g_ptr_array_new_with_free_func (g_free);
  return save;
}

CsSave *
cs_save_ref (CsSave *save)
{
  return g_atomic_rc_box_acquire (save);
}

static void
clear_save (gpointer data)
{
  CsSave *save = data;

  g_array_unref (save->files);
  g_clear_pointer (&save->index, cs_library_index_unref);
  g_ptr_array_unref (save->in_the_way);
  g_free (save->custom_parts);
  cs_custom_parts_clear (&save->suggestion);
  g_clear_pointer (&save->write, cs_write_unref);
  g_free (save->failure);
  g_free (save->outranked);
}

void
cs_save_unref (CsSave *save)
{
  g_atomic_rc_box_release_full (save, clear_save);
}

void
cs_save_add (CsSave *save, const char *name, CsAttachmentKind kind, const char *path, GBytes *contents,
             GBytes *expected)
{
  CsSaveFile file = {
    .name = g_strdup (name),
    .kind = kind,
    .path = g_strdup (path),
    .contents = contents != NULL ? g_bytes_ref (contents) : NULL,
    .expected = expected != NULL ? g_bytes_ref (expected) : NULL,
  };

  g_array_append_val (save->files, file);
}

void
cs_save_add_level (CsSave *save, CsScene *level, const char *path, GBytes *expected)
{
  cs_save_add (save, level->name, CS_ATTACHMENT_COLLIDER, path, NULL, expected);
  g_array_index (save->files, CsSaveFile, save->files->len - 1).level = cs_scene_ref (level);
}

/* A chooser has asked about the name that it returns, but not about that name with an extension added. */
void
cs_save_redirect (CsSave *save, const char *path)
{
  CsSaveFile *file = save->needs_path;
  const char *suffix;
  gboolean complete;

  if (file->level == NULL) {
    save->custom_parts = g_strdup (path);
    return;
  }
  suffix = cs_scene_has (file->level, CS_TRAIT_BUILDING_PARTS) ? strrchr (file->level->file, '.')
                                                               : file->level->caps.suffix;
  complete = cs_name_has_suffix (path, suffix);
  g_free (file->path);
  file->path = g_strconcat (path, complete ? "" : suffix, NULL);
  g_clear_pointer (&file->contents, g_bytes_unref);
  save->existing = complete ? CS_OVERWRITE_REPLACE : CS_OVERWRITE_ASK;
}

gboolean
cs_save_prepare (CsSave *save, GError **error)
{
  for (guint i = 0; i < save->files->len; i++) {
    CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);

    if (file->contents != NULL)
      continue;
    save->output = (CsOutput){ .path = file->path };
    file->contents = cs_save_bytes (file->level, &save->output, error);

    /* Saving adds them only to a file that has them, so it is no news. */
    save->output.has_own_types = FALSE;
    if (file->contents == NULL)
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_back (const CsSave *save, GError **error)
{
  for (guint i = 0; i < save->files->len; i++) {
    const CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);

    if (file->level != NULL && !(cs_save_check_path (file->level, file->path, error) &&
                                 cs_save_check_bytes (file->level, file->contents, save->index, error)))
      return FALSE;
  }
  return TRUE;
}

static void
note_rank (CsSave *save, const CsSaveFile *file)
{
  const CsLibrary *own = cs_library_index_get_library (save->index, save->custom_parts);
  const CsAsset *used =
    cs_library_index_find_partner (save->index, file->name, cs_attachment_suffix (file->kind));

  for (guint i = 0;
       own != NULL && used != NULL && save->outranked == NULL && save->index->libraries[i] != own; i++) {
    if (save->index->libraries[i] == used->library)
      save->outranked = g_strdup (used->library->title);
  }
}

/* A user may choose the very folder that the files go to, such as CustomParts/collider. Nothing is written
 * outside the one that they chose. */
static gboolean
find_root (CsSave *save, GError **error)
{
  g_autofree char *chosen = cs_file_resolve (save->custom_parts);
  g_autofree char *root = cs_library_root_of (chosen);
  gboolean takes_all = TRUE;

  for (guint i = 0; i < save->files->len; i++) {
    const CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);

    takes_all &= file->level != NULL ||
                 g_ascii_strcasecmp (cs_path_get_name (chosen), cs_attachment_folder (file->kind)) == 0;
  }
  if (!cs_custom_parts_check_root (takes_all ? root : chosen, error))
    return FALSE;
  save->lacks_ledger |= !g_str_equal (root, chosen) && !cs_ledger_is_kept_in (root);
  g_free (save->custom_parts);
  save->custom_parts = g_steal_pointer (&root);
  return TRUE;
}

static void
find_places (CsSave *save)
{
  g_autoptr (CsLibrary) library =
    save->custom_parts != NULL ? cs_library_open_root (save->custom_parts, NULL) : NULL;

  save->needs_path = NULL;
  for (guint i = 0; i < save->files->len && save->needs_path == NULL; i++) {
    CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);

    if (file->path == NULL && file->geometry != NULL) {
      file->path = cs_loose_part_locate (save->index, file->geometry, file->kind);
      file->placed = file->path != NULL;
    }
    if (file->placed || (file->path != NULL && !cs_path_is_protected (file->path)))
      continue;
    if (save->custom_parts == NULL || file->level != NULL) {
      save->needs_path = file;
      save->has_lost_folder = file->path != NULL && cs_path_has_lost_folder (file->path);
      cs_custom_parts_clear (&save->suggestion);
      save->suggestion = cs_custom_parts_find (save->index);
      continue;
    }
    g_free (file->path);
    file->path = cs_custom_parts_locate (save->custom_parts, library, file->name, file->kind);
    g_clear_pointer (&file->expected, g_bytes_unref);
    save->used_custom_parts = file->placed = TRUE;
    note_rank (save, file);
  }
}

/* Whether writing @file would lose something that the user has not had before them. */
static gboolean
is_in_the_way (const CsSaveFile *file)
{
  g_autoptr (GBytes) present = cs_file_read (file->path, CS_READ_ALL, NULL);

  if (present == NULL)
    return cs_file_test (file->path, G_FILE_TEST_EXISTS);
  if (g_bytes_equal (present, file->contents))
    return FALSE;
  return file->expected != NULL ? !g_bytes_equal (present, file->expected)
                                : cs_text_trim (cs_text_from_bytes (present)).len > 0;
}

gboolean
cs_save_needs_answer (const CsSave *save)
{
  return save->needs_path != NULL || save->in_the_way->len > 0;
}

static gboolean
is_skipped (const CsSave *save, const CsSaveFile *file)
{
  return save->existing == CS_OVERWRITE_SKIP && is_in_the_way (file);
}

static GArray *
write_without_ledger (const GArray *files, const char *root, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) changes = cs_file_changes_new ();

  for (guint i = 0; i < files->len; i++) {
    const CsLedgerFile *file = &g_array_index (files, CsLedgerFile, i);

    if (!cs_file_changes_add (changes, file->path, file->contents, error))
      return NULL;
  }
  return cs_file_changes_apply (changes, root, progress, error) ? g_steal_pointer (&changes) : NULL;
}

/* Writes together the files that have been given a place in CustomParts or, without @in_custom_parts, beside
 * their parts. */
static void
write_placed (CsSave *save, gboolean in_custom_parts, CsProgress *progress)
{
  g_autoptr (GArray) files = cs_ledger_files_new ();
  g_autoptr (GPtrArray) taken = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) changes = NULL;
  g_autofree char *root = NULL;

  for (guint i = 0; i < save->files->len; i++) {
    CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);

    if (!file->placed || is_skipped (save, file) ||
        in_custom_parts != (save->used_custom_parts && cs_file_is_within (file->path, save->custom_parts)))
      continue;
    g_ptr_array_add (taken, file);
    g_array_append_vals (
      files,
      &(CsLedgerFile){ g_strdup (file->name), g_strdup (file->path), g_bytes_ref (file->contents),
                       file->is_generated ? CS_WRITTEN_GENERATED : CS_WRITTEN_EDITED, file->shape },
      1);
  }
  if (files->len == 0)
    return;
  root = in_custom_parts ? g_strdup (save->custom_parts)
                         : g_path_get_dirname (g_array_index (files, CsLedgerFile, 0).path);
  changes = in_custom_parts && !save->lacks_ledger ? cs_ledger_write_all (root, files, progress, &error)
                                                   : write_without_ledger (files, root, progress, &error);
  if (changes == NULL) {
    if (save->failure == NULL)
      save->failure = g_strdup (error->message);
    return;
  }
  for (guint i = 0; i < taken->len; i++)
    ((CsSaveFile *) g_ptr_array_index (taken, i))->written = TRUE;
  save->n_written += taken->len;
  g_clear_pointer (&save->write, cs_write_unref);
  save->write = cs_write_new (root, changes);
}

void
cs_save_run (CsSave *save, CsProgress *progress)
{
  g_autoptr (GError) failure = NULL;

  g_ptr_array_set_size (save->in_the_way, 0);
  if (!cs_save_prepare (save, &failure) || !read_back (save, &failure) ||
      (save->custom_parts != NULL && !find_root (save, &failure))) {
    save->needs_path = NULL;
    save->failure = g_strdup (failure->message);
    return;
  }
  find_places (save);
  for (guint i = 0; i < save->files->len && save->needs_path == NULL && save->existing == CS_OVERWRITE_ASK;
       i++) {
    const CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);

    if (is_in_the_way (file))
      g_ptr_array_add (save->in_the_way, g_strdup (file->path));
  }
  if (cs_save_needs_answer (save))
    return;

  write_placed (save, FALSE, progress);
  write_placed (save, TRUE, progress);
  cs_progress_start (progress, save->files->len);
  for (guint i = 0; i < save->files->len && !cs_progress_is_cancelled (progress); i++) {
    CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);
    g_autofree char *folder = g_path_get_dirname (file->path);
    g_autoptr (GError) error = NULL;

    cs_progress_advance (progress, 1);
    if (file->placed || is_skipped (save, file))
      continue;
    file->written =
      cs_file_make_folder (folder, &error) && cs_file_write_durably (file->path, file->contents, &error);
    save->n_written += file->written != FALSE;
    if (error != NULL && save->failure == NULL)
      save->failure = g_strdup (error->message);
  }
}

static void
run_save (gpointer data, CsWork work)
{
  cs_save_run (data, work.progress);
}

static void
finish_save (gpointer task, CsJob *job, gpointer save)
{
  g_task_return_pointer (task, cs_save_ref (save), (GDestroyNotify) cs_save_unref);
}

void
cs_save_run_async (CsSave *save, GListStore *jobs, GCancellable *cancellable, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  static const CsJobFuncs funcs = { run_save, finish_save, (GDestroyNotify) cs_save_unref };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  /* The files that were written before a cancellation stay written, so there is a result all the same. */
  g_task_set_check_cancellable (task, FALSE);
  cs_job_start_task (jobs, _ ("Saving"), &funcs, task, cs_save_ref (save));
}

CsSave *
cs_save_run_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

gboolean
cs_save_file_is_scene (const CsSaveFile *file)
{
  return file->path != NULL ? !cs_name_is_attachment (file->path) : cs_path_is_game_file (file->name);
}
