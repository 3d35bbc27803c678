#include "importers/io/problem.h"
#include "importers/io/text.h"
#include "src/library/report-private.h"
#include "src/library/thumbnailer.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

gboolean
cs_report_is_html (const char *path)
{
  return cs_name_has_suffix (path, ".html") || cs_name_has_suffix (path, ".htm");
}

gboolean
cs_report_check_path (const char *path, GError **error)
{
  if (cs_report_is_html (path) || cs_name_has_suffix (path, ".csv"))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME, _ ("The name “%s” must end in .csv or .html"),
               path);
  return FALSE;
}

static CsPartGrade
judge (const CsPart *part, const CsPartReport *report)
{
  gboolean is_bare = part->files[CS_ATTACHMENT_COLLIDER] == NULL && !cs_part_is_game_file (part);

  for (guint i = 0; i < report->diagnostics.len; i++) {
    if (!is_bare || report->diagnostics.items[i]->code != CS_CODE_COLLIDER_MISSING)
      return CS_GRADE_FAULTY;
  }
  return is_bare ? CS_GRADE_NO_COLLIDER : CS_GRADE_SOUND;
}

static float
reach_of (const CsReportRow *row)
{
  return cs_part_report_is_scored (row->report) ? row->report->fit.reach : 1;
}

static int
compare_grades (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return (int) ((const CsReportRow *) a)->grade - (int) ((const CsReportRow *) b)->grade;
}

static int
compare_worst_first (const void *a, const void *b)
{
  const CsReportRow *row_a = a, *row_b = b;

  if (row_a->grade != row_b->grade)
    return compare_grades (a, b, NULL);
  if (row_a->report->health != row_b->report->health)
    return (int) row_b->report->health - (int) row_a->report->health;
  if (reach_of (row_a) != reach_of (row_b))
    return reach_of (row_a) < reach_of (row_b) ? -1 : 1;
  return (row_a->part > row_b->part) - (row_a->part < row_b->part);
}

/* A part that cannot be drawn goes without: its diagnostics say why. */
static void
add_pictures (CsReport *report, const CsCatalog *catalog, CsReportRow *rows, CsProgress *progress)
{
  g_autoptr (CsThumbnailer) thumbnailer = cs_thumbnailer_new ();
  guint n_pictures = MIN (report->max_pictures, report->n_parts);

  cs_progress_start (progress, n_pictures);
  for (guint i = 0; i < n_pictures && report->picture_problem == NULL && !cs_progress_is_cancelled (progress);
       i++) {
    const CsThumbnailStyle style = { .scale = 2, .shows_boxes = TRUE, .options = catalog->options };

    rows[i].png = cs_thumbnailer_get (thumbnailer, catalog->index, rows[i].part->name, style, NULL, NULL);
    report->picture_problem = g_strdup (cs_thumbnailer_get_problem (thumbnailer));
    cs_progress_advance (progress, 1);
  }
}

static GBytes *
compose (CsReport *report, const CsCatalog *catalog, const GArray *parts, const CsPartReport *reports,
         CsProgress *progress)
{
  g_autofree CsReportRow *rows = g_new (CsReportRow, report->n_parts + 1);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < report->n_parts; i++) {
    guint part = parts != NULL ? g_array_index (parts, guint, i) : i;

    rows[i] = (CsReportRow){ &catalog->parts[part], &reports[part],
                             judge (&catalog->parts[part], &reports[part]), NULL };
    report->n_errors += cs_diagnostics_count (&reports[part].diagnostics, CS_SEVERITY_ERROR);
  }
  if (cs_report_is_html (report->path)) {
    if (report->usage == NULL)
      qsort (rows, report->n_parts, sizeof *rows, compare_worst_first);
    else
      g_qsort_with_data (rows, (int) report->n_parts, sizeof *rows, compare_grades, NULL);
    add_pictures (report, catalog, rows, progress);
    cs_report_append_html (text, catalog->index, rows, report->n_parts);
  } else {
    cs_report_append_csv (text, rows, report->n_parts);
  }
  for (guint i = 0; i < report->n_parts; i++)
    g_clear_pointer (&rows[i].png, g_bytes_unref);
  return g_string_free_to_bytes (text);
}

gboolean
cs_report_write (CsReport *report, const CsCatalog *catalog, const GArray *parts, CsWork work, GError **error)
{
  g_autoptr (GBytes) contents = NULL;
  CsPartReport *reports;

  if (!cs_report_check_path (report->path, error))
    return FALSE;
  report->n_parts = parts != NULL ? parts->len : catalog->n_parts;
  report->n_errors = 0;
  reports = cs_check_catalog (catalog, parts, CS_CHECK_FIT, work);
  if (!cs_progress_is_cancelled (work.progress))
    contents = compose (report, catalog, parts, reports, work.progress);
  cs_part_reports_free (reports, catalog->n_parts);

  return !cs_progress_set_error_if_cancelled (work.progress, error) &&
         cs_file_write (report->path, contents, error);
}
