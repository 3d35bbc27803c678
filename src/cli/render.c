#include "src/cli/command.h"
#include "src/cli/review.h"
#include "src/paint/scene-image.h"
#include "src/paint/section.h"
#include "src/platform/offscreen.h"

#include <glib/gi18n-lib.h>

#define MAX_SIDE 8192

typedef struct {
  const CsRequest *request;
  CsDrawable *drawable;
  GError *error;
} Load;

typedef struct {
  int width;
  int height;
} Size;

static gboolean
parse_size (const char *text, Size *size, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (text, "xX", -1);
  gint64 width, height;

  if (g_strv_length (sides) != 2 || !g_ascii_string_to_signed (sides[0], 10, 1, MAX_SIDE, &width, NULL) ||
      !g_ascii_string_to_signed (sides[1], 10, 1, MAX_SIDE, &height, NULL)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--size must be like 1280x800, with sides from 1 to %d, and not “%s”"), MAX_SIDE, text);
    return FALSE;
  }
  size->width = (int) width;
  size->height = (int) height;
  return TRUE;
}

static gboolean
parse_options (const CsRequest *request, CsViewOptions *view_options, Size *size, GError **error)
{
  if (!cs_name_has_suffix (request->output, ".png")) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("The name “%s” must end in .png"),
                 request->output);
    return FALSE;
  }
  view_options->by_stress = g_strcmp0 (request->view, "stress") == 0;
  if (request->view != NULL && !view_options->by_stress &&
      !cs_view_mode_parse (request->view, &view_options->mode)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--view must be part, collider, overlay, fit, stress or bsp, and not “%s”"),
                 request->view);
    return FALSE;
  }
  return cs_request_get_tolerance (request, &view_options->tolerance, error) &&
         (request->size == NULL || parse_size (request->size, size, error));
}

static gpointer
run_load (gpointer data)
{
  Load *load = data;
  const CsRequest *request = load->request;
  gboolean shows_stress = g_strcmp0 (request->view, "stress") == 0;
  g_autoptr (CsReview) review =
    shows_stress ? cs_request_review (request, CS_DETAIL_FULL, &load->error) : NULL;
  g_autoptr (CsScene) scene = review != NULL  ? cs_scene_ref (review->verdict->build->scene)
                              : !shows_stress ? cs_request_load (request, CS_DETAIL_FULL, &load->error)
                                              : NULL;

  if (shows_stress && g_error_matches (load->error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED)) {
    g_clear_error (&load->error);
    cs_refuse (&load->error, _ ("--view stress needs a model of building parts"));
  }
  if (scene != NULL)
    cs_drawable_init (load->drawable, scene, cs_request_work (load->request, NULL));
  load->drawable->review = g_steal_pointer (&review);
  return NULL;
}

/* Refuses a view that the scene does not have, and measures the fit if that is to be shown. */
static gboolean
prepare_view (CsDrawable *drawable, const CsViewOptions *view_options, GError **error)
{
  const CsViewMode mode = view_options->mode;
  const CsScene *scene = drawable->analysis->scene;

  if (view_options->is_exploded && (mode == CS_VIEW_PART || !cs_scene_has (scene, CS_TRAIT_SINGLE_PART)))
    return cs_refuse (error, _ ("--exploded needs a single part, and a view that has its boxes"));
  if (mode == CS_VIEW_BSP && drawable->surfaces->bsp == NULL)
    return cs_refuse (error, _ ("--view bsp needs an .ase or a .3do that has a tree"));
  if (mode == CS_VIEW_FIT && !cs_scene_can_show_fit (scene))
    return cs_refuse (error, _ ("--view fit needs a single part that has geometry"));
  if (mode == CS_VIEW_FIT)
    drawable->fit =
      cs_fit_map_new (cs_scene_get_actor (scene, 0)->mesh, cs_scene_get_actor (scene, 0)->collider, NULL);
  return TRUE;
}

/* @text is an axis, which may be followed by "=" and a position. */
static gboolean
set_section (CsViewOptions *view_options, const char *text, const CsAnalysis *analysis, GError **error)
{
  int axis = g_ascii_tolower (*text) - 'x';
  CsCamera camera = cs_camera_new (analysis->scene->caps.units.up);
  float position = NAN;
  char *end = NULL;

  if (axis >= 0 && axis < 3 && text[1] == '\0')
    position = cs_vec3_get (cs_aabb_center (analysis->bounds), axis);
  else if (axis >= 0 && axis < 3 && text[1] == '=' && text[2] != '\0')
    position = (float) g_ascii_strtod (text + 2, &end);
  if (!isfinite (position) || (end != NULL && *end != '\0'))
    return cs_refuse (error, _ ("--section must be x, y or z, or like z=-2.5"));
  view_options->has_section = TRUE;
  view_options->section = cs_section_new (axis, position, cs_camera_pose (&camera).axes[2], analysis->bounds);
  return TRUE;
}

static CsExit
report_findings (const CsAnalysis *analysis, const CsViewOptions *view_options)
{
  g_auto (CsDiagnostics) diagnostics = { 0 };
  const CsDiagnostic *missing = cs_diagnostics_find (analysis->health->diagnostics, CS_CODE_COLLIDER_MISSING);

  if (missing != NULL && view_options->mode != CS_VIEW_PART &&
      cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART))
    cs_print_line (stderr, _ ("colliderscope-cli: “%s” has no collider to draw"), missing->actor_name);
  cs_analysis_list_diagnostics (analysis, INFINITY, &diagnostics);
  return cs_print_read_problems (&diagnostics, view_options->connectors);
}

CsExit
cs_command_render (const CsRequest *request, GError **error)
{
  CsViewOptions view_options = { .grid = TRUE,
                                 .connectors = request->connectors,
                                 .is_xray = request->xray,
                                 .is_exploded = request->exploded,
                                 .theme = cs_theme (request->dark) };
  Size size = { 1280, 800 };
  g_autoptr (CsOffscreen) offscreen = NULL;
  g_autoptr (CsRenderer) renderer = NULL;
  g_auto (CsDrawable) drawable = { 0 };
  g_autoptr (CsImage) image = NULL;
  Load load = { request, &drawable, NULL };
  GThread *loading;

  if (!parse_options (request, &view_options, &size, error))
    return CS_EXIT_FAILURE;

  /* Starting the driver takes longer than reading a part, so the two overlap. */
  loading = g_thread_new ("cs-load", run_load, &load);
  offscreen = cs_offscreen_new (CS_GL_ANY, error);
  renderer = offscreen != NULL ? cs_renderer_new (error) : NULL;
  g_thread_join (loading);
  if (load.error != NULL) {
    g_clear_error (error);
    g_propagate_error (error, load.error);
  }
  if (drawable.analysis == NULL || renderer == NULL)
    return CS_EXIT_FAILURE;

  if (request->view == NULL)
    view_options.mode = cs_view_mode_default (drawable.analysis->scene);
  if (prepare_view (&drawable, &view_options, error) &&
      (request->section == NULL || set_section (&view_options, request->section, drawable.analysis, error)))
    image = cs_scene_image_draw (renderer, &drawable, view_options, size.width, size.height, 1, error);
  if (image == NULL || !cs_image_save_png (image, request->output, error))
    return CS_EXIT_FAILURE;
  return report_findings (drawable.analysis, &view_options);
}
