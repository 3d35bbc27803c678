#include "src/library/build-report.h"

#include "collision/statics/statics.h"
#include "importers/io/file.h"
#include "src/library/build-report-private.h"
#include "src/library/html.h"
#include "src/library/report.h"
#include "src/paint/scene-image.h"
#include "src/platform/offscreen.h"

#include <glib/gi18n-lib.h>

struct CsBuildReport {
  char *path;
  guint max_pictures;
  GString *text;

  /* The driver is started for the first picture. */
  CsOffscreen *offscreen;
  CsRenderer *renderer;
  GError *picture_problem;
};

CsBuildReport *
cs_build_report_new (const char *path, guint max_pictures)
{
  CsBuildReport *report = g_new0 (CsBuildReport, 1);

  report->path = g_strdup (path);
  report->max_pictures = max_pictures;
  report->text = g_string_new (NULL);
  if (cs_report_is_html (path))
    cs_html_begin (report->text, _ ("Build Check"));
  else
    cs_build_csv_begin (report->text);
  return report;
}

void
cs_build_report_free (CsBuildReport *report)
{
  g_clear_pointer (&report->renderer, cs_renderer_free);
  g_clear_pointer (&report->offscreen, cs_offscreen_free);
  g_clear_error (&report->picture_problem);
  g_string_free (report->text, TRUE);
  g_free (report->path);
  g_free (report);
}

gboolean
cs_build_report_has_pictures (const CsBuildReport *report)
{
  return cs_report_is_html (report->path) && report->max_pictures > 0 && report->picture_problem == NULL;
}

/* For a @finding of CS_NO_INDEX, it is the stress view. */
static GBytes *
draw (CsBuildReport *report, const CsDrawable *drawable, guint finding)
{
  GError **error = &report->picture_problem;
  g_autoptr (CsImage) image = NULL;

  if (report->offscreen == NULL) {
    report->offscreen = cs_offscreen_new (CS_GL_ANY, error);
    report->renderer = report->offscreen != NULL ? cs_renderer_new (error) : NULL;
  }
  if (report->renderer != NULL && finding == CS_NO_INDEX)
    image = cs_scene_image_draw (report->renderer, drawable,
                                 (CsViewOptions){ .by_stress = TRUE, .theme = cs_theme (FALSE) },
                                 CS_STRESS_PICTURE_WIDTH, CS_STRESS_PICTURE_HEIGHT, 1, error);
  else if (report->renderer != NULL)
    image = cs_finding_image_draw (report->renderer, drawable, finding, CS_FINDING_PICTURE_WIDTH * 3 / 2,
                                   CS_FINDING_PICTURE_HEIGHT * 3 / 2, 1, error);
  return image != NULL ? cs_image_encode_png (image, error) : NULL;
}

static void
add_page (CsBuildReport *report, CsReview *review, CsWork work)
{
  guint n_findings = review->verdict->findings->len, n_pictures = MIN (n_findings, report->max_pictures);
  g_autofree GBytes **pictures = g_new0 (GBytes *, n_findings + 1);
  g_auto (CsDrawable) drawable = { 0 };
  g_autoptr (GBytes) stress = NULL;

  if (n_pictures > 0 && cs_drawable_init (&drawable, review->verdict->build->scene, work)) {
    drawable.review = cs_review_ref (review);
    cs_progress_start (work.progress, n_pictures);
    for (guint i = 0;
         i < n_pictures && report->picture_problem == NULL && !cs_progress_is_cancelled (work.progress);
         i++) {
      pictures[i] = draw (report, &drawable, i);
      cs_progress_advance (work.progress, 1);
    }
    if (report->picture_problem == NULL && review->verdict->statics->utilisation >= CS_WEAK_UTILISATION)
      stress = draw (report, &drawable, CS_NO_INDEX);
  }
  cs_build_html_append (report->text, review, pictures, stress);
  for (guint i = 0; i < n_pictures; i++)
    g_clear_pointer (&pictures[i], g_bytes_unref);
}

void
cs_build_report_add (CsBuildReport *report, CsReview *review, CsWork work)
{
  if (cs_report_is_html (report->path))
    add_page (report, review, work);
  else
    cs_build_csv_append (report->text, review);
}

void
cs_build_report_add_failure (CsBuildReport *report, const char *model, const char *message)
{
  (cs_report_is_html (report->path) ? cs_build_html_append_failure
                                    : cs_build_csv_append_failure) (report->text, model, message);
}

gboolean
cs_build_report_write (CsBuildReport *report, GError **error)
{
  g_autoptr (GBytes) contents = NULL;

  if (cs_report_is_html (report->path))
    cs_html_end (report->text);
  contents = g_bytes_new_static (report->text->str, report->text->len);
  return cs_file_write (report->path, contents, error);
}

const char *
cs_build_report_get_picture_problem (const CsBuildReport *report)
{
  return report->picture_problem != NULL ? report->picture_problem->message : NULL;
}
