#include "src/library/thumbnailer.h"

#include "collision/base/hash.h"
#include "importers/formats.h"
#include "importers/io/cache.h"
#include "importers/io/problem.h"
#include "src/paint/scene-image.h"
#include "src/platform/offscreen.h"

#include <stdlib.h>
#include <string.h>

struct CsThumbnailer {
  /* The driver is started for the first picture that the cache lacks. */
  CsOffscreen *offscreen;
  CsRenderer *renderer;
  char *problem; /* Why the driver could not be started */
};

CsThumbnailer *
cs_thumbnailer_new (void)
{
  return g_new0 (CsThumbnailer, 1);
}

static gpointer
stop_driver (gpointer data)
{
  CsThumbnailer *thumbnailer = data;

  cs_offscreen_enter (thumbnailer->offscreen);
  g_clear_pointer (&thumbnailer->renderer, cs_renderer_free);
  cs_offscreen_free (thumbnailer->offscreen);
  return NULL;
}

/* The renderer is freed on another thread, since the caller's may have the window's OpenGL context. */
void
cs_thumbnailer_free (CsThumbnailer *thumbnailer)
{
  if (thumbnailer->offscreen != NULL)
    g_thread_join (g_thread_new ("cs-thumbnailer", stop_driver, thumbnailer));
  g_free (thumbnailer->problem);
  g_free (thumbnailer);
}

/* A member of a zip changes with the zip. A file that is compiled in has only its path. */
static void
append_source (GString *recipe, const char *path)
{
  static const char attributes[] = G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_ETAG_VALUE;
  g_autoptr (GFile) file = g_path_is_absolute (path) ? g_file_new_for_path (path) : NULL;
  g_autoptr (GFileInfo) info = NULL;

  while (file != NULL && (info = g_file_query_info (file, attributes, 0, NULL, NULL)) == NULL) {
    g_autoptr (GFile) below = file;

    file = g_file_get_parent (below);
  }
  g_string_append_printf (recipe, "\n%s", path);
  if (info != NULL)
    g_string_append_printf (recipe, " %" G_GOFFSET_FORMAT " %s", g_file_info_get_size (info),
                            g_file_info_get_etag (info));
}

/* It changes with any of the files that the scene was read from, down to the primitives. */
static guint64
make_key (const CsScene *scene, CsThumbnailStyle style)
{
  g_autoptr (GString) recipe = g_string_new (NULL);
  g_autoptr (GList) sources = g_list_sort (g_hash_table_get_keys (scene->sources), (GCompareFunc) strcmp);

  g_string_printf (recipe, "%s %d %d %d %s", PACKAGE_VERSION, style.scale, style.dark, style.shows_boxes,
                   cs_format_options_to_string (style.options));
  append_source (recipe, scene->file);
  for (const GList *source = sources; source != NULL; source = source->next)
    append_source (recipe, source->data);
  return cs_hash_bytes (0, recipe->str, recipe->len);
}

static void
start_driver (CsThumbnailer *thumbnailer)
{
  g_autoptr (GError) error = NULL;

  thumbnailer->offscreen = cs_offscreen_new (CS_GL_ANY, &error);
  if (thumbnailer->offscreen != NULL) {
    thumbnailer->renderer = cs_renderer_new (&error);
    cs_offscreen_leave (thumbnailer->offscreen);
  }
  if (error != NULL)
    thumbnailer->problem = g_strdup (error->message);
}

/* With no collider inside it, a see-through part would only be harder to make out. */
static GBytes *
draw (CsThumbnailer *thumbnailer, const CsDrawable *drawable, CsThumbnailStyle style, GError **error)
{
  const CsScene *scene = drawable->analysis->scene;
  CsViewOptions view_options = {
    .mode = cs_scene_count_shapes (scene) > 0 &&
                (style.shows_boxes || !cs_scene_has (scene, CS_TRAIT_SINGLE_PART) ||
                 cs_scene_get_actor (scene, 0)->mesh->n_faces == 0)
              ? CS_VIEW_OVERLAY
              : CS_VIEW_PART,
    .theme = cs_theme (style.dark),
  };
  g_autoptr (CsImage) image = NULL;

  if (thumbnailer->renderer == NULL && thumbnailer->problem == NULL)
    start_driver (thumbnailer);
  if (thumbnailer->problem != NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, thumbnailer->problem);
    return NULL;
  }
  cs_offscreen_enter (thumbnailer->offscreen);
  image =
    cs_scene_image_draw (thumbnailer->renderer, drawable, view_options, CS_THUMBNAIL_WIDTH * style.scale,
                         CS_THUMBNAIL_HEIGHT * style.scale, 0.6f * (float) style.scale, error);
  cs_offscreen_leave (thumbnailer->offscreen);
  return image != NULL ? cs_image_encode_png (image, error) : NULL;
}

GBytes *
cs_thumbnailer_get (CsThumbnailer *thumbnailer, CsLibraryIndex *index, const char *name,
                    CsThumbnailStyle style, CsProgress *progress, GError **error)
{
  const CsWork work = { 1, progress };
  const CsImport import = {
    .index = index, .detail = CS_DETAIL_FULL, .work = work, .options = style.options
  };
  g_autoptr (CsScene) scene = cs_import_part (import, name, error);
  guint64 key = scene != NULL ? make_key (scene, style) : 0;
  GBytes *png = scene != NULL ? cs_cache_look_up (CS_CACHE_THUMBNAILS, key) : NULL;
  g_auto (CsDrawable) drawable = { 0 };

  if (scene == NULL || png != NULL)
    return png;
  cs_drawable_init (&drawable, scene, work);
  if (cs_progress_set_error_if_cancelled (progress, error) || drawable.surfaces == NULL)
    return NULL;
  png = draw (thumbnailer, &drawable, style, error);
  if (png != NULL)
    cs_cache_store (CS_CACHE_THUMBNAILS, key, png);
  return png;
}

const char *
cs_thumbnailer_get_problem (const CsThumbnailer *thumbnailer)
{
  return thumbnailer->problem;
}
