#include "src/document/export.h"

#include "importers/io/file.h"
#include "importers/io/problem.h"
#include "src/library/build-report.h"
#include "src/library/report.h"

#include <glib/gi18n-lib.h>

CsExport *
cs_export_new (CsExportFlags flags)
{
  CsExport *export = g_atomic_rc_box_new0 (CsExport);

  export->output.flags = flags;
  export->in_the_way = g_ptr_array_new_with_free_func (g_free);
  export->failures = g_ptr_array_new_with_free_func (g_free);
  return export;
}

CsExport *
cs_export_ref (CsExport *export)
{
  return g_atomic_rc_box_acquire (export);
}

static void
clear_export (gpointer data)
{
  CsExport *export = data;

  g_clear_pointer (&export->analysis, cs_analysis_unref);
  g_clear_pointer (&export->review, cs_review_unref);
  g_clear_pointer (&export->image, cs_image_free);
  g_clear_pointer (&export->index, cs_library_index_unref);
  g_strfreev (export->parts);
  g_free (export->path);
  g_ptr_array_unref (export->in_the_way);
  g_ptr_array_unref (export->failures);
}

void
cs_export_unref (CsExport *export)
{
  g_atomic_rc_box_release_full (export, clear_export);
}

static char *
path_of (const CsExport *export, guint item)
{
  g_autofree char *name =
    export->parts != NULL ? cs_ldraw_preview_name (export->parts[item], export->output.flags) : NULL;

  return cs_path_build (export->path, name, NULL);
}

static gboolean
write_report (CsExport *export, const char *path, CsProgress *progress, GError **error)
{
  const CsWork work = { .progress = progress };
  g_autoptr (CsCatalog) catalog = cs_catalog_new (export->index);
  CsReport report = { .path = path, .max_pictures = CS_DEFAULT_REPORT_PICTURES };
  gboolean written = cs_catalog_describe (catalog, catalog->n_parts, work) &&
                     cs_report_write (&report, catalog, NULL, work, error);

  if (report.picture_problem != NULL)
    g_ptr_array_add (export->failures, report.picture_problem);
  return written;
}

static gboolean
write_build_report (CsExport *export, const char *path, CsProgress *progress, GError **error)
{
  g_autoptr (CsBuildReport) report = cs_build_report_new (path, CS_DEFAULT_REPORT_PICTURES);

  cs_build_report_add (report, export->review, (CsWork){ .progress = progress });
  if (cs_build_report_get_picture_problem (report) != NULL)
    g_ptr_array_add (export->failures, g_strdup (cs_build_report_get_picture_problem (report)));
  return !cs_progress_set_error_if_cancelled (progress, error) && cs_build_report_write (report, error);
}

static gboolean
write_item (CsExport *export, guint item, const char *path, CsProgress *progress, GError **error)
{
  g_autoptr (CsScene) loaded = NULL;
  const CsScene *scene;

  if (export->review != NULL)
    return write_build_report (export, path, progress, error);
  if (export->image != NULL)
    return cs_image_save_png (export->image, path, error);
  if (export->index != NULL && export->parts == NULL)
    return write_report (export, path, progress, error);
  if (export->parts != NULL)
    scene = loaded = cs_import_part ((CsImport){ .index = export->index, .detail = CS_DETAIL_MEASURE },
                                     export->parts[item], error);
  else
    scene = export->analysis->scene;
  export->output.path = path;
  if (scene == NULL || !cs_export_file (scene, &export->output, error))
    return FALSE;
  for (guint i = 0; i < scene->actors.len && !cs_name_has_suffix (path, scene->caps.suffix); i++)
    export->has_unread |= cs_scene_get_actor (scene, i)->collider != NULL &&
                          cs_diagnostics_find (&cs_scene_get_actor (scene, i)->collider->base.problems,
                                               CS_CODE_PARSE_ERROR) != NULL;
  return TRUE;
}

void
cs_export_run (CsExport *export, CsProgress *progress)
{
  guint n_items = export->parts != NULL ? g_strv_length (export->parts) : 1;

  g_ptr_array_set_size (export->in_the_way, 0);
  for (guint i = 0; i < n_items && export->existing == CS_OVERWRITE_ASK; i++) {
    g_autofree char *path = path_of (export, i);

    if (cs_file_test (path, G_FILE_TEST_EXISTS))
      g_ptr_array_add (export->in_the_way, g_steal_pointer (&path));
  }
  if (export->in_the_way->len > 0)
    return;

  cs_progress_start (progress, n_items);
  for (guint i = 0; i < n_items && !cs_progress_is_cancelled (progress); i++) {
    g_autofree char *path = path_of (export, i);
    g_autoptr (GError) error = NULL;

    cs_progress_advance (progress, 1);
    if (export->existing != CS_OVERWRITE_REPLACE && cs_file_test (path, G_FILE_TEST_EXISTS))
      continue;
    if (write_item (export, i, path, progress, &error))
      export->n_written++;
    else if (error != NULL && !cs_progress_is_cancelled (progress))
      g_ptr_array_add (export->failures, g_strdup (error->message));
  }
}

static void
run_export (gpointer data, CsWork work)
{
  cs_export_run (data, work.progress);
}

static void
finish_export (gpointer task, CsJob *job, gpointer export)
{
  g_task_return_pointer (task, cs_export_ref (export), (GDestroyNotify) cs_export_unref);
}

void
cs_export_run_async (CsExport *export, GListStore *jobs, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_export, finish_export, (GDestroyNotify) cs_export_unref };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  /* The files that were written before a cancellation stay written, so there is a result all the same. */
  g_task_set_check_cancellable (task, FALSE);
  cs_job_start_task (jobs, _ ("Exporting"), &funcs, task, cs_export_ref (export));
}

CsExport *
cs_export_run_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
